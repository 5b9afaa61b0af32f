//! Help with the position on the board: hints, live analysis and an estimate of the score.

mod estimate;
mod hints;
mod live;
mod scope;
mod trend;

use tr::tr;

use self::estimate::Estimator;
use self::hints::Hinter;
pub use self::live::{LiveAnalysis, Round};
pub use self::scope::AnalysisScope;
use self::trend::Trend;
use super::context::Context;
use super::mode::Mode;
use super::request::Request;
use crate::board::Point;
use crate::engine::analysis::{Candidate, Evaluation};
use crate::engine::go::Estimate;
use crate::engine::query::Query;
use crate::game::{Move, Study};

#[derive(Default)]
pub struct Coach {
    hinter: Option<Hinter>,
    live: Option<LiveAnalysis>,
    scope: AnalysisScope,
    /// The board's revision that the scope and the pointed move belong to.
    revision: u64,
    /// The candidate whose row in the table the player points at.
    pointed: Option<usize>,
    trend: Trend,
    estimator: Option<Estimator>,
}

/// From the table of candidates, each with the index of its row.
#[derive(Clone, Copy, Debug)]
pub enum CandidateInput {
    PointAt(usize, bool),
    AddLine(usize),
    Exclude(usize),
}

/// The moves that the board shows as good.
pub struct Suggestions<'a> {
    pub candidates: &'a [Candidate],
    /// Whether they have no chances, but only win, lose or hold.
    pub is_proof: bool,
    /// Whether more time would change nothing.
    pub is_final: bool,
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

    /// The estimate, unless the analysis gives a score, with which its own would disagree.
    pub fn estimate_to_tell(&self) -> Option<&Estimate> {
        self.estimate().filter(|_| self.standing().is_none_or(|it| it.lead.is_none()))
    }

    /// How the game stands for Black, while it is being analysed.
    pub fn standing(&self) -> Option<Evaluation> {
        self.live.as_ref()?.standing()
    }

    /// Candidates for the next move, while analysing.
    pub fn suggestions(&self) -> Option<Suggestions<'_>> {
        let Round { analysis, is_final, .. } = self.live.as_ref()?.found()?;
        let is_proof = self.scope.query.is_some_and(Query::is_proof);
        Some(Suggestions { candidates: &analysis.candidates, is_proof, is_final: *is_final })
    }

    pub const fn live(&self) -> Option<&LiveAnalysis> {
        self.live.as_ref()
    }

    pub const fn scope(&self) -> &AnalysisScope {
        &self.scope
    }

    pub fn pointed(&self) -> Option<&Candidate> {
        self.candidate(self.pointed?)
    }

    /// Black's chances at each depth of the study's line that has been analysed.
    pub fn trend<'a>(&'a self, study: &'a Study) -> impl Iterator<Item = (usize, f32)> {
        self.trend.along(study)
    }

    pub fn update(&mut self, input: CandidateInput) -> Option<Request> {
        match input {
            CandidateInput::PointAt(row, true) => self.pointed = Some(row),
            CandidateInput::PointAt(row, false) => _ = self.pointed.take_if(|it| *it == row),
            CandidateInput::AddLine(row) => {
                return Some(Request::AddLine(self.candidate(row)?.line.clone()));
            }
            CandidateInput::Exclude(row) => {
                self.scope.exclude(self.candidate(row)?.at());
                self.pointed = None;
            }
        }
        None
    }

    pub fn toggle_query(&mut self, query: Query) {
        self.live.get_or_insert_default();
        self.scope.toggle_query(query);
    }

    pub fn choose_area(&mut self, cx: &mut Context) {
        self.live.get_or_insert_default();
        self.scope.choose_area();
        cx.announce(tr!("Choose two opposite corners"));
    }

    /// Tells whether the point was taken as a corner of the area.
    pub fn take_corner(&mut self, point: Point) -> bool {
        self.scope.take_corner(point)
    }

    pub fn reset_scope(&mut self) {
        self.scope = AnalysisScope::default();
    }

    pub fn suggests(&self, point: Point) -> bool {
        self.suggestions().is_some_and(|suggestions| suggestions.at(point).is_some())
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
        self.poll_analysis(mode, is_hidden, cx)
    }

    fn poll_analysis(&mut self, mode: &Mode, is_hidden: bool, cx: &mut Context) -> Option<Request> {
        if self.live.is_none() || mode.study().is_none_or(|it| it.reviewing().is_some()) {
            self.reset_scope();
        }
        if std::mem::replace(&mut self.revision, cx.board_revision()) != self.revision {
            self.scope.move_on(mode.shown());
            self.pointed = None;
        }
        let live = self.live.as_mut()?;
        match live.poll(mode, &self.scope, is_hidden, cx) {
            Ok(false) => None,
            Ok(true) => {
                let study = mode.study().filter(|it| it.demonstration().is_none());
                if let Some((study, standing)) = study.zip(live.standing()) {
                    self.trend.note(study.study(), standing.chances);
                }
                Some(Request::NoteHelp)
            }
            Err(error) => {
                cx.report_analyst(&live.analyst().unwrap_or_default(), &error);
                self.live = None;
                None
            }
        }
    }

    fn candidate(&self, row: usize) -> Option<&Candidate> {
        self.live.as_ref()?.found()?.analysis.candidates.get(row)
    }
}

impl<'a> Suggestions<'a> {
    pub fn at(&self, point: Point) -> Option<&'a Candidate> {
        self.candidates.iter().find(|candidate| candidate.at() == Move::Place(point))
    }
}
