//! What an engine thinks of a position, in terms that serve both games.

use std::sync::{Arc, Mutex, PoisonError};

use super::go::network::Network;
use super::gomoku::{Findings, OpeningFindings, SearchInput, SearchResult};
use super::{EngineError, Restriction, StopSignal, go, gomoku};
use crate::board::Stone;
use crate::game::{Move, Position, Rules};
use crate::gomoku::opening::{Choice, Opening};

/// The Gomoku nodes that take about as long as one Go network evaluation of a large board.
pub(super) const NODES_PER_WORK: u64 = 750;

/// How a position stands for one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// The win rate, from 0 to 1. A draw counts half.
    pub chances: f32,
    /// The lead in points, for Go.
    pub lead: Option<f32>,
    /// Where the result of Gomoku or Capture Go is forced, how many more stones the winner needs.
    pub five: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The move, and those that are expected to follow. It is never empty.
    pub line: Vec<Move>,
    pub evaluation: Evaluation,
    pub extent: Option<SearchExtent>,
}

/// How much search lies behind a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchExtent {
    Depth(u32),
    Visits(u32),
}

/// The analysis of a position, from the view of the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub evaluation: Evaluation,
    /// The candidate moves, best first. Empty once the game is over.
    pub candidates: Vec<Candidate>,
    /// Whether the first candidate is a win that holds against every defence.
    pub is_proved: bool,
    /// Roughly how much of a Go board could still go either way.
    pub open_points: f32,
    /// The nodes or visits that this call added, or zero if the engine does not tell.
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// The search budget, in units of a millisecond or two on one core.
    pub work: u32,
    /// How many candidates are wanted.
    pub breadth: usize,
    pub threads: usize,
}

pub trait Analyst: Send {
    /// Analyses `position`. A second call for the same position may continue the first search.
    fn analyse(
        &mut self,
        position: &Position,
        effort: Effort,
        restriction: &Restriction,
        signal: &StopSignal,
    ) -> Result<Analysis, EngineError>;
}

impl Evaluation {
    pub const EVEN: Self = Self { chances: 0.5, lead: None, five: None };

    /// The same evaluation from the other side's view.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { chances: 1.0 - self.chances, lead: self.lead.map(|lead| -lead), ..self }
    }

    /// Converts an evaluation from `stone`'s view to Black's.
    #[must_use]
    pub fn for_black(self, stone: Stone) -> Self {
        if stone == Stone::Black { self } else { self.reversed() }
    }

    /// Compares by lead where both have one, and else by win rate.
    pub fn beats(self, other: Self) -> bool {
        self.lead.zip(other.lead).map_or(self.chances > other.chances, |(own, other)| own > other)
    }

    pub fn is_forced_win(self) -> bool {
        self.five.is_some() && self.chances > 0.5
    }

    pub fn is_forced_loss(self) -> bool {
        self.reversed().is_forced_win()
    }
}

impl Candidate {
    /// Cuts the line to ten moves, since its far end is guesswork. A forced line is kept whole.
    pub fn new(line: impl IntoIterator<Item = Move>, evaluation: Evaluation) -> Self {
        let most = if evaluation.five.is_some() { usize::MAX } else { 10 };
        Self { line: line.into_iter().take(most).collect(), evaluation, extent: None }
    }

    pub fn at(&self) -> Move {
        self.line[0]
    }
}

impl Analysis {
    pub const fn bare(evaluation: Evaluation) -> Self {
        Self { evaluation, candidates: Vec::new(), is_proved: false, open_points: 0.0, nodes: 0 }
    }

    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.first()
    }

    pub fn proved_win(&self) -> Option<&Candidate> {
        self.best().filter(|_| self.is_proved)
    }
}

/// Analysis by Tengen's own engines. Deterministic for a new analyst on one thread.
pub struct BuiltinAnalyst {
    gomoku: gomoku::Engine,
    go: go::Engine,
    /// The last search, if it was restricted. Its graph serves no other.
    restricted: Option<(Restriction, Position)>,
}

/// Analysis for several threads at once.
#[derive(Default)]
pub enum Analysts {
    #[default]
    Builtin,
    /// Tengen with another Go network.
    Network(Arc<Network>),
    /// Another program, at which the threads take turns.
    External(Mutex<Box<dyn Analyst>>),
}

impl Default for BuiltinAnalyst {
    fn default() -> Self {
        Self { gomoku: gomoku::Engine::new(0), go: go::Engine::new(None, 0), restricted: None }
    }
}

impl BuiltinAnalyst {
    pub fn with_network(network: Arc<Network>) -> Self {
        Self { go: go::Engine::new(Some(network), 0), ..Self::default() }
    }

    pub fn look(&mut self, position: &Position, effort: Effort, signal: &StopSignal) -> Analysis {
        self.look_among(position, effort, Restriction::NONE, signal)
    }

    fn look_among(
        &mut self,
        position: &Position,
        effort: Effort,
        restriction: &Restriction,
        signal: &StopSignal,
    ) -> Analysis {
        if let Some(outcome) = position.outcome() {
            let chances = |winner| f32::from(winner == position.turn());
            let won = |winner| Evaluation { chances: chances(winner), lead: None, five: Some(0) };
            return Analysis::bare(outcome.winner.map_or(Evaluation::EVEN, won));
        }
        let restricted = (!restriction.is_none()).then(|| (restriction.clone(), position.clone()));
        let has_stale_graph = self.restricted != restricted;
        self.restricted = restricted;
        match (position.rules(), go::Position::of(position)) {
            (Rules::Gomoku(rules), _) => {
                let input = SearchInput::new(position.grid(), rules.rule, position.turn());
                let nodes = u64::from(effort.work) * NODES_PER_WORK;
                let is_allowed = |point| restriction.allows(Move::Place(point));
                self.gomoku.analyse(&input, nodes, effort.breadth, is_allowed, signal.flag()).into()
            }
            (_, Some(position)) => {
                if has_stale_graph {
                    self.go.forget();
                }
                self.go.analyse(&position, effort, |at| restriction.allows(at), signal.flag())
            }
            (_, None) => Analysis::bare(Evaluation::EVEN),
        }
    }
}

impl Analysts {
    /// Tengen's own searches each start afresh, so that their order does not matter.
    pub fn look(
        &self,
        position: &Position,
        effort: Effort,
        signal: &StopSignal,
    ) -> Result<Analysis, EngineError> {
        let builtin = |effort| BuiltinAnalyst::default().look(position, effort, signal);
        Ok(match self {
            Self::Builtin => builtin(effort),
            Self::Network(network) => {
                BuiltinAnalyst::with_network(Arc::clone(network)).look(position, effort, signal)
            }
            Self::External(analyst) => {
                let open_points = builtin(Effort { work: 1, ..effort }).open_points;
                let mut analyst = analyst.lock().unwrap_or_else(PoisonError::into_inner);
                let found = analyst.analyse(position, effort, Restriction::NONE, signal)?;
                Analysis { open_points, ..found }
            }
        })
    }

    /// One analyst, which keeps what it has found from one call to the next.
    pub fn into_one(self) -> Box<dyn Analyst> {
        match self {
            Self::Builtin => Box::new(BuiltinAnalyst::default()),
            Self::Network(network) => Box::new(BuiltinAnalyst::with_network(network)),
            Self::External(analyst) => analyst.into_inner().unwrap_or_else(PoisonError::into_inner),
        }
    }
}

/// Like [`BuiltinAnalyst::look`], during an opening rule. The candidates are the points that the
/// task allows, evaluated for the player who has the task. A choice has no candidates.
pub fn analyse_opening(
    position: &Position,
    opening: &Opening,
    effort: Effort,
    signal: &StopSignal,
) -> (Analysis, Option<Choice>) {
    let nothing = (Analysis::bare(Evaluation::EVEN), None);
    let Rules::Gomoku(rules) = position.rules() else { return nothing };
    let input = SearchInput::new(position.grid(), rules.rule, position.turn());
    let (mut engine, nodes) = (gomoku::Engine::new(0), u64::from(effort.work) * NODES_PER_WORK);
    let found = engine.analyse_opening(&input, opening, nodes, effort.breadth, signal.flag());
    let Some(OpeningFindings { results, choice, chances }) = found else { return nothing };
    let evaluation = Evaluation { chances: chances as f32, ..Evaluation::EVEN };
    (Analysis { evaluation, ..Findings::of(results).into() }, choice)
}

impl Analyst for BuiltinAnalyst {
    fn analyse(
        &mut self,
        position: &Position,
        effort: Effort,
        restriction: &Restriction,
        signal: &StopSignal,
    ) -> Result<Analysis, EngineError> {
        Ok(self.look_among(position, effort, restriction, signal))
    }
}

impl From<Findings> for Analysis {
    fn from(Findings { results, is_proved, nodes }: Findings) -> Self {
        let candidate = |result: SearchResult| {
            let five = result.plies_to_five().map(|plies| ((plies + 1) / 2) as u8);
            let evaluation =
                Evaluation { chances: result.chances().unwrap_or(0.5) as f32, lead: None, five };
            let extent =
                (result.depth > 0).then_some(SearchExtent::Depth(result.depth.unsigned_abs()));
            let line = result.line.into_iter().map(Move::Place);
            Candidate { extent, ..Candidate::new(line, evaluation) }
        };
        let candidates: Vec<_> = results.into_iter().map(candidate).collect();
        let evaluation = candidates.first().map_or(Evaluation::EVEN, |best| best.evaluation);
        Self { candidates, is_proved, nodes, ..Self::bare(evaluation) }
    }
}
