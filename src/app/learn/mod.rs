//! Lessons, puzzles and the player's own mistakes.

mod drill;
mod selection;

pub use self::drill::Drill;
pub use self::selection::{Selection, first_unsolved, lesson_id, remember_mistakes};
