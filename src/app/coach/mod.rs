//! The coach at the window. Whatever it has to think about is an errand.

mod drill;
mod hints;
mod live;
mod review;

pub use self::drill::lesson_id;
use self::hints::Hinting;
pub use self::live::Live;
pub use self::review::Reviewing;
use super::errand::Errand;
use super::session::Session;
use super::state::App;
use crate::board::{Point, Stone};
use crate::engine::analysis::Candidate;
use crate::game::Move;
use crate::store::Progress;

pub struct Coach {
    pub progress: Progress,
    pub live: Option<Live>,
    pub reviewing: Option<Reviewing>,
    hinting: Option<Hinting>,
    /// A ruling on a puzzle's move, or a search of a file for problems.
    errand: Option<Errand>,
}

/// The moves that the board shows as good.
pub struct Suggestions<'a> {
    pub turn: Stone,
    pub candidates: Vec<&'a Candidate>,
}

impl Coach {
    pub const fn new(progress: Progress) -> Self {
        Self { progress, live: None, reviewing: None, hinting: None, errand: None }
    }

    pub fn forget_game(&mut self) {
        (self.live, self.reviewing, self.hinting, self.errand) = (None, None, None, None);
    }

    /// For the next move while analysing, and else in place of a reviewed error.
    pub fn suggestions(&self, session: &Session) -> Option<Suggestions<'_>> {
        match &self.live {
            Some(live) => Some(Suggestions {
                turn: session.shown().turn(),
                candidates: live.current(session)?.candidates.iter().collect(),
            }),
            None => self.reviewing.as_ref()?.alternatives(session.study()?),
        }
    }
}

impl<'a> Suggestions<'a> {
    pub fn at(&self, point: Point) -> Option<&'a Candidate> {
        self.candidates.iter().copied().find(|candidate| candidate.at() == Move::Place(point))
    }
}

impl App {
    /// Starts, stops or finishes whatever the board now calls for.
    pub fn tend_coach(&mut self) {
        self.coach.hinting.take_if(|hinting| hinting.revision != self.session.revision());
        self.tend_review();
        self.tend_analysis();
    }

    pub fn is_candidate(&self, point: Point) -> bool {
        self.coach.suggestions(&self.session).is_some_and(|it| it.at(point).is_some())
    }
}
