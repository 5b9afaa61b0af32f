//! Help with the position on the board: hints, live analysis and an estimate of the score.

mod estimate;
mod hints;
mod live;

use self::estimate::Estimator;
use self::hints::Hinter;
use self::live::LiveAnalysis;
use super::context::Context;
use super::mode::Mode;
use super::request::Request;
use crate::board::{Point, Stone};
use crate::engine::analysis::{Candidate, Evaluation};
use crate::engine::go::Estimate;
use crate::game::Move;

#[derive(Default)]
pub struct Coach {
    hinter: Option<Hinter>,
    live: Option<LiveAnalysis>,
    estimator: Option<Estimator>,
}

/// The moves that the board shows as good.
pub struct Suggestions<'a> {
    pub turn: Stone,
    pub candidates: &'a [Candidate],
}

impl Coach {
    pub const fn is_analysing(&self) -> bool {
        self.live.is_some()
    }

    pub const fn is_estimating(&self) -> bool {
        self.estimator.is_some()
    }

    pub const fn has_begun_hint(&self) -> bool {
        self.hinter.is_some()
    }

    pub fn estimate(&self) -> Option<&Estimate> {
        self.estimator.as_ref()?.estimate()
    }

    /// How the game stands for Black, while it is being analysed.
    pub fn standing(&self) -> Option<Evaluation> {
        self.live.as_ref()?.standing()
    }

    /// Candidates for the next move, while analysing.
    pub fn suggestions(&self, mode: &Mode) -> Option<Suggestions<'_>> {
        let candidates = &self.live.as_ref()?.analysis()?.candidates;
        Some(Suggestions { turn: mode.shown().turn(), candidates })
    }

    pub fn suggests(&self, point: Point, mode: &Mode) -> bool {
        self.suggestions(mode).is_some_and(|suggestions| suggestions.at(point).is_some())
    }

    /// The first call gives a clue, and the second the move. Tells whether the move was shown.
    pub fn give_hint(&mut self, mode: &Mode, cx: &mut Context) -> bool {
        self.hinter.get_or_insert_with(|| Hinter::start(mode, cx)).give_answer(mode, cx)
    }

    pub fn set_analysing(&mut self, is_on: bool) {
        self.live = is_on.then(LiveAnalysis::default);
    }

    pub fn set_estimating(&mut self, is_on: bool) {
        self.estimator = is_on.then(Estimator::default);
    }

    /// Starts, stops or collects the coach's jobs. Live analysis pauses while the board is hidden.
    pub fn poll(&mut self, mode: &Mode, is_hidden: bool, cx: &mut Context) -> Option<Request> {
        self.hinter.take_if(|hinter| !hinter.is_current(cx));
        let is_barred = cx.settings().enforces_fair_play() && mode.has_open_game_of_people();
        self.estimator.take_if(|_| is_barred || !mode.can_estimate());
        self.live.take_if(|_| is_barred || mode.drill().is_some());
        if let Some(hinter) = &mut self.hinter {
            hinter.poll(mode, cx);
        }
        if let Some(estimator) = &mut self.estimator {
            estimator.poll(mode, cx);
        }
        match self.live.as_mut()?.poll(mode, is_hidden, cx) {
            Ok(has_result) => has_result.then_some(Request::NoteHelp),
            Err(problem) => {
                cx.notices.problem(problem);
                self.live = None;
                None
            }
        }
    }
}

impl<'a> Suggestions<'a> {
    pub fn at(&self, point: Point) -> Option<&'a Candidate> {
        self.candidates.iter().find(|candidate| candidate.at() == Move::Place(point))
    }
}
