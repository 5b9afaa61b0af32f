use super::board::{round_corners, tint};
use super::{Canvas, Colour, coverage, wood};
use crate::board::{Grid, Stone};

/// The wood's darkest shade, on which a white stone of a few pixels still stands out.
const GROUND: Colour = wood::DARKEST;
const BLACK: Colour = Colour([22, 23, 26]);

/// A small picture of the stones, for a list. A board that is not square is centred on `behind`.
pub fn thumbnail(canvas: &mut Canvas, grid: &Grid, behind: Colour) {
    canvas.as_chunks_mut().0.fill(behind.0);
    let side = canvas.width().min(canvas.height());
    if side == 0 {
        return;
    }
    let size = grid.size();
    let rim = side / 40;
    let pitch = (side - 2 * rim) as f32 / f32::from(size.width().max(size.height()));
    // Stones start on whole pixels, since a blurred one this small is no longer black or white.
    let diameter = (pitch.round() as u32).max(1);
    let start = |line: u8| {
        rim + ((f32::from(line) + 0.5) * pitch - diameter as f32 / 2.0).round().max(0.0) as u32
    };
    let extent = |lines: u8| ((f32::from(lines) * pitch).round() as u32 + 2 * rim).clamp(1, side);
    let (width, height) = (extent(size.width()), extent(size.height()));

    let mut pixels = GROUND.0.repeat((width * height) as usize);
    let Some(mut board) = Canvas::from_raw(width, height, &mut pixels) else { return };
    // Close lines are faint, or they would drown the stones.
    let ink = GROUND.mix(Colour::BLACK, (pitch * 0.04).min(0.45));
    let middle = |line: u8| start(line) + diameter / 2;
    for column in (0..size.width()).map(middle) {
        (middle(0)..=middle(size.height() - 1)).for_each(|y| put(&mut board, column, y, ink));
    }
    for row in (0..size.height()).map(middle) {
        (middle(0)..=middle(size.width() - 1)).for_each(|x| put(&mut board, x, row, ink));
    }
    round_corners(&mut board, side / 16, behind);

    let disc = disc(diameter);
    for (point, stone) in grid.stones() {
        let colour = if stone == Stone::Black { BLACK } else { Colour::WHITE };
        let (left, top) = (start(point.x), start(point.y));
        for &(x, y, share) in &disc {
            if share < 1.0 {
                tint(&mut board, left + x, top + y, colour, share);
            } else {
                put(&mut board, left + x, top + y, colour);
            }
        }
    }

    let stride = canvas.width() as usize * 3;
    let (left, top) = ((canvas.width() - width) / 2, (canvas.height() - height) / 2);
    let rows = canvas.chunks_exact_mut(stride).skip(top as usize);
    for (row, painted) in rows.zip(pixels.chunks_exact(width as usize * 3)) {
        row[left as usize * 3..][..painted.len()].copy_from_slice(painted);
    }
}

/// The pixels that a stone touches, and how much of each it covers.
fn disc(diameter: u32) -> Vec<(u32, u32, f32)> {
    let radius = diameter as f32 / 2.0;
    let offset = |at: u32| at as f32 + 0.5 - radius;
    // A stone of four pixels has no edge to smooth, and would only turn grey.
    let reach = radius.max(1.25);
    (0..diameter)
        .flat_map(|y| (0..diameter).map(move |x| (x, y)))
        .map(|(x, y)| (x, y, coverage(reach - offset(x).hypot(offset(y)))))
        .filter(|&(.., share)| share > 0.0)
        .collect()
}

fn put(canvas: &mut Canvas, x: u32, y: u32, colour: Colour) {
    if let Some(pixel) = canvas.get_pixel_mut_checked(x, y) {
        pixel.0 = colour.0;
    }
}
