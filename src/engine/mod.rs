//! The computer's play, and the thread that keeps it away from the window.

pub mod analysis;
mod builtin;
mod engine_error;
pub mod go;
pub mod gomoku;
mod processor;
mod program;
pub mod query;
mod restriction;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub use builtin::Builtin;
pub use engine_error::{Cause, EngineError, Fallback};
pub use processor::Processor;
pub use program::{Program, join_arguments, split_arguments};
pub use restriction::Restriction;
pub use worker::{Reply, Worker};

use crate::game::{Action, Level, Request};
use crate::gomoku::opening::{Opening, Task};

/// Anything that can take a seat in place of a person. The table referees its answers too.
pub trait Opponent: Send {
    /// Comes before each answer, and off the clock: the time to load a network or start a program.
    fn prepare(
        &mut self,
        _request: &Request,
        _signal: &StopSignal,
    ) -> Result<Option<Fallback>, EngineError> {
        Ok(None)
    }

    fn answer(&mut self, request: &Request, signal: &StopSignal) -> Result<Action, EngineError>;

    /// Called when no request will come for a while, so that external engines can exit.
    fn rest(&mut self) {}
}

/// How another thread cuts a search short.
#[derive(Debug, Default)]
pub struct StopSignal {
    hurried: AtomicBool,
    cancelled: AtomicBool,
}

impl StopSignal {
    /// The best answer so far is wanted, as soon as it can be had.
    pub fn hurry(&self) {
        self.hurried.store(true, Relaxed);
    }

    /// No answer is wanted any more.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
        self.hurry();
    }

    pub fn is_hurried(&self) -> bool {
        self.hurried.load(Relaxed)
    }

    /// The flag that a search polls. Both `hurry` and `cancel` set it.
    pub const fn flag(&self) -> &AtomicBool {
        &self.hurried
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// What an opponent may spend on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchLimits {
    pub time: Duration,
    pub nodes: Option<u64>,
    pub threads: usize,
    /// Whether somebody waits, so that an early answer is welcome.
    pub is_awaited: bool,
}

impl SearchLimits {
    /// Leaves room under two seconds for the answer to reach the board.
    pub const DEFAULT_TIME: Duration = Duration::from_millis(1800);

    /// Below the top level, a person waits no more than a second, even on a slow machine.
    const LIMITED_TIME: Duration = Duration::from_millis(950);

    /// The limits for play against a person.
    pub fn usual() -> Self {
        Self { time: Self::DEFAULT_TIME, nodes: None, threads: cores(), is_awaited: true }
    }

    pub fn time_for(self, request: &Request) -> Duration {
        let is_limited = request.player.level().is_some_and(|level| level != Level::STRONGEST);
        let patience = if self.is_awaited && is_limited { Self::LIMITED_TIME } else { self.time };
        share_for_answer(request).min(self.time).min(patience)
    }
}

/// An opening rule may ask for many steps in one turn, and they share the time of one move.
fn share_for_answer(request: &Request) -> Duration {
    request.share_of_clock() / request.opening.as_ref().map_or(1, steps_left_in_turn)
}

/// The steps left in this turn, counting the stone that follows a pick or a choice.
fn steps_left_in_turn(opening: &Opening) -> u32 {
    let steps = match opening.task() {
        Some((_, Task::Offer)) => {
            usize::from(opening.offers_wanted()).saturating_sub(opening.offers().len())
        }
        Some((_, Task::Pick | Task::Choose { .. })) => 2,
        Some((holder, _)) => 1 + opening.later_tasks().take_while(|it| it.0 == holder).count(),
        None => 1,
    };
    steps.max(1) as u32
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
