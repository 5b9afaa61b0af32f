//! What an engine thinks of a position, in terms that serve both games.

use std::sync::Arc;

use super::go::network::Network;
use super::gomoku::{Findings, OpeningFindings, Problem, Thought};
use super::{Breakdown, Urge, go, gomoku};
use crate::board::Stone;
use crate::game::{Move, Position, Rules};
use crate::gomoku::opening::{Choice, Opening};

/// A Gomoku search makes about so many nodes while the Go network looks once at a large board.
const NODES_PER_WORK: u64 = 1000;

/// How a position stands for one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    /// Of winning, from 0 to 1. A draw counts half.
    pub chances: f32,
    /// In points, for Go.
    pub lead: Option<f32>,
    /// Where Gomoku's result is forced, how many more stones the winner needs.
    pub five: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The move, and those that are expected to follow. It is never empty.
    pub line: Vec<Move>,
    pub worth: Worth,
}

/// For the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub worth: Worth,
    /// The best first. There are none once the game is over.
    pub candidates: Vec<Candidate>,
    /// Whether the first is a win that holds against every defence.
    pub is_proved: bool,
    /// Roughly how much of a Go board could still go either way.
    pub open_points: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// In about a millisecond or two of one core each.
    pub work: u32,
    /// How many candidates are wanted.
    pub breadth: usize,
    pub threads: usize,
}

pub trait Analyst: Send {
    /// A second look at the same position may go on from the first.
    fn analyse(
        &mut self,
        position: &Position,
        effort: Effort,
        urge: &Urge,
    ) -> Result<Analysis, Breakdown>;
}

impl Worth {
    pub const EVEN: Self = Self { chances: 0.5, lead: None, five: None };

    /// For the other side.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { chances: 1.0 - self.chances, lead: self.lead.map(|lead| -lead), ..self }
    }

    /// For Black, if this is for `stone`.
    #[must_use]
    pub fn for_black(self, stone: Stone) -> Self {
        if stone == Stone::Black { self } else { self.reversed() }
    }

    /// By points where both have them, and else by chances.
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
    /// A forced win is kept whole. The far end of any other line is guesswork.
    pub fn new(line: impl IntoIterator<Item = Move>, worth: Worth) -> Self {
        let most = if worth.five.is_some() { usize::MAX } else { 10 };
        Self { line: line.into_iter().take(most).collect(), worth }
    }

    pub fn at(&self) -> Move {
        self.line[0]
    }
}

impl Analysis {
    pub const fn bare(worth: Worth) -> Self {
        Self { worth, candidates: Vec::new(), is_proved: false, open_points: 0.0 }
    }

    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.first()
    }

    pub fn proved_win(&self) -> Option<&Candidate> {
        self.best().filter(|_| self.is_proved)
    }
}

/// Tengen's own engines. A new one on one thread always finds the same.
#[derive(Default)]
pub struct BuiltinAnalyst {
    gomoku: Option<gomoku::Engine>,
    go: Option<go::Engine>,
}

impl BuiltinAnalyst {
    pub fn with_network(network: Arc<Network>) -> Self {
        Self { gomoku: None, go: Some(go::Engine::new(network, 0)) }
    }

    pub fn look(&mut self, position: &Position, effort: Effort, urge: &Urge) -> Analysis {
        if let Some(outcome) = position.outcome() {
            let chances = |winner| f32::from(winner == position.turn());
            let won = |winner| Worth { chances: chances(winner), lead: None, five: Some(0) };
            return Analysis::bare(outcome.winner.map_or(Worth::EVEN, won));
        }
        match (position.rules(), go::Position::of(position)) {
            (Rules::Gomoku(rules), _) => {
                let problem = Problem::new(position.grid(), rules.rule, position.turn());
                let engine = self.gomoku.get_or_insert_with(|| gomoku::Engine::new(0));
                let nodes = u64::from(effort.work) * NODES_PER_WORK;
                engine.analyse(&problem, nodes, effort.breadth, urge.flag()).into()
            }
            (_, Some(position)) => {
                let engine = self.go.get_or_insert_with(|| go::Engine::new(Network::built_in(), 0));
                engine.analyse(&position, effort, urge.flag())
            }
            (_, None) => Analysis::bare(Worth::EVEN),
        }
    }
}

/// Like [`BuiltinAnalyst::look`], while an opening rule lasts. The candidates are the points that its
/// task allows, and their worth is for the player who has that task. A choice has none.
pub fn analyse_opening(
    position: &Position,
    opening: &Opening,
    effort: Effort,
    urge: &Urge,
) -> (Analysis, Option<Choice>) {
    let nothing = (Analysis::bare(Worth::EVEN), None);
    let Rules::Gomoku(rules) = position.rules() else { return nothing };
    let problem = Problem::new(position.grid(), rules.rule, position.turn());
    let (mut engine, nodes) = (gomoku::Engine::new(0), u64::from(effort.work) * NODES_PER_WORK);
    let found = engine.analyse_opening(&problem, opening, nodes, effort.breadth, urge.flag());
    let Some(OpeningFindings { thoughts, choice, chances }) = found else { return nothing };
    let worth = Worth { chances: chances as f32, ..Worth::EVEN };
    (Analysis { worth, ..Findings { thoughts, is_proved: false }.into() }, choice)
}

impl Analyst for BuiltinAnalyst {
    fn analyse(
        &mut self,
        position: &Position,
        effort: Effort,
        urge: &Urge,
    ) -> Result<Analysis, Breakdown> {
        Ok(self.look(position, effort, urge))
    }
}

impl From<Findings> for Analysis {
    fn from(Findings { thoughts, is_proved }: Findings) -> Self {
        let candidate = |thought: Thought| {
            let five = thought.plies_to_five().map(|plies| ((plies + 1) / 2) as u8);
            let worth =
                Worth { chances: thought.chances().unwrap_or(0.5) as f32, lead: None, five };
            Candidate::new(thought.line.into_iter().map(Move::Place), worth)
        };
        let candidates: Vec<_> = thoughts.into_iter().map(candidate).collect();
        let worth = candidates.first().map_or(Worth::EVEN, |best| best.worth);
        Self { candidates, is_proved, ..Self::bare(worth) }
    }
}
