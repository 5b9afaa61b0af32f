//! Hints, reviews, puzzles and lessons, as plain data and blocking calls. `docs/reference/coach.md`
//! has the rules.

mod advice;
pub mod course;
mod demonstration;
pub mod explain;
mod fingerprint;
pub mod hint;
pub mod proved;
pub mod puzzle;
pub mod review;
mod theme;

use tr::tr;

pub use self::advice::Advice;
pub use self::demonstration::Demonstration;
pub use self::theme::Theme;
use crate::board::Stone;
use crate::game::{Move, Position};

pub fn move_name(position: &Position, at: Move) -> String {
    at.point().map_or_else(|| tr!("Pass"), |point| position.name(point))
}

pub fn colour_name(stone: Stone) -> String {
    match stone {
        Stone::Black => tr!("Black"),
        Stone::White => tr!("White"),
    }
}

/// The moves of a line, each with the side that makes it.
pub fn in_turn(first: Stone, line: &[Move]) -> impl Iterator<Item = (Stone, Move)> {
    [first, first.other()].into_iter().cycle().zip(line.iter().copied())
}
