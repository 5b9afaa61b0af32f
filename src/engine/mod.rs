//! The computer's play, and the thread that keeps it away from the window.

mod builtin;
pub mod gomoku;
mod worker;

use std::sync::atomic::AtomicBool;

pub use builtin::{Builtin, LONGEST_THOUGHT};
pub use worker::{Reply, Worker};

use crate::game::{Action, Request};

/// Anything that can take a seat in place of a person. The table referees its answers too.
pub trait Opponent: Send {
    /// Once `stop` is set, it answers at once with the best that it has.
    fn answer(&mut self, request: &Request, stop: &AtomicBool) -> Action;
}
