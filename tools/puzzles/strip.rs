//! Takes away the stones that do not matter.

use std::cmp::Reverse;

use tengen::board::{Point, Stone};
use tengen::game::Position;
use tengen::go::chain;

use crate::proof::Proof;

/// Removes stones for as long as the puzzle `holds`: the furthest from the answer first, and
/// several at a time before single ones. The stones that are fought over stay.
pub fn strip(position: &Position, proof: &Proof, holds: impl Fn(&Position) -> bool) -> Position {
    let grid = position.grid();
    let kept = proof.goal.target().map(|it| chain(grid, it)).unwrap_or_default();
    let mut spare: Vec<Point> =
        grid.stones().map(|it| it.0).filter(|it| !kept.contains(it)).collect();
    let focus = || proof.answers.iter().chain(&kept);
    spare.sort_by_key(|&point| Reverse(focus().map(|it| it.distance(point)).min()));
    let mut position = position.clone();
    for batch in [8, 3, 1] {
        for points in spare.chunks(batch) {
            let fewer = without(&position, points);
            if fewer.grid() != position.grid() && holds(&fewer) {
                position = fewer;
            }
        }
        spare.retain(|&it| position.grid()[it].is_some());
    }
    position
}

/// The position as if it had been set up, less these stones.
pub fn without(position: &Position, points: &[Point]) -> Position {
    let mut fresh = Position::new(position.size(), position.rules());
    for stone in Stone::BOTH {
        let own = position.grid().stones().filter(|it| it.1 == stone && !points.contains(&it.0));
        fresh.set_up(own.map(|it| it.0), Some(stone));
    }
    fresh.set_turn(position.turn());
    fresh
}
