//! The course, puzzles, a teacher's problems and the player's own mistakes.

mod drill;
mod mistakes;
mod problem_sets;
mod scoring;
mod selection;
mod topics;

pub use self::drill::Drill;
pub use self::mistakes::remember_mistakes;
pub use self::problem_sets::{ProblemSets, find_problem_sets};
pub use self::selection::Selection;
pub use self::topics::{TopicProgress, topics};
