//! Where fixed handicap stones go: the placement of the Go Text Protocol, on any board.

use crate::board::{Point, Size};

/// Stones beyond the four corners need a middle line each way, and room beside it.
pub fn max_fixed_handicap(size: Size) -> u8 {
    let has_centre = size.width() % 2 == 1 && size.height() % 2 == 1;
    match shorter_side(size) {
        ..7 => 0,
        9.. if has_centre => 9,
        _ => 4,
    }
}

/// `None` for fewer than two stones, or more than [`max_fixed_handicap`].
pub fn fixed_handicap(size: Size, stones: u8) -> Option<Vec<Point>> {
    if !(2..=max_fixed_handicap(size)).contains(&stones) {
        return None;
    }
    let inset = if shorter_side(size) >= 12 { 3 } else { 2 };
    let (left, right) = (inset, size.width() - 1 - inset);
    let (top, bottom) = (inset, size.height() - 1 - inset);
    let centre = size.centre();
    let corners = [(right, top), (left, bottom), (left, top), (right, bottom)];
    let sides = [(left, centre.y), (right, centre.y), (centre.x, top), (centre.x, bottom)];

    // The sides fill in pairs, and the centre takes the stone left over.
    let odd_one = (stones > 4 && stones % 2 == 1).then_some(centre);
    let ring = corners.into_iter().chain(sides).map(|(x, y)| Point::new(x, y));
    Some(odd_one.into_iter().chain(ring).take(stones.into()).collect())
}

fn shorter_side(size: Size) -> u8 {
    size.width().min(size.height())
}
