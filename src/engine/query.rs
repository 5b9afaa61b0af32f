//! What can be asked of a Gomoku position, besides its best moves.

use std::time::Duration;

use super::StopSignal;
use super::analysis::{Analysis, Candidate, Effort, Evaluation, NODES_PER_WORK, analyse_opening};
use super::gomoku::{self, Attack, Findings, SearchInput, Threats};
use crate::board::Stone;
use crate::game::{Move, Position, Rules};
use crate::gomoku::opening::Opening;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// That side's proved win. On the defender's turn it is how long each reply lasts.
    Win(Stone, Threats),
    /// Every move that is not proved to lose.
    Defences,
    /// Black's best moves, without mirror images of each other.
    FifthMoves,
    /// The moves that leave the game most even.
    Balance,
}

pub struct Answer {
    pub analysis: Analysis,
    /// Whether more effort would change nothing.
    pub is_final: bool,
}

impl Query {
    /// Whether the candidates have no chances, but only win, lose or hold.
    pub const fn is_proof(self) -> bool {
        matches!(self, Self::Win(..) | Self::Defences)
    }

    pub fn fits(self, position: &Position) -> bool {
        let is_fifth = position.grid().stones().count() == 4 && position.turn() == Stone::Black;
        matches!(position.rules(), Rules::Gomoku(_)) && (self != Self::FifthMoves || is_fifth)
    }

    pub fn answer(self, position: &Position, effort: Effort, signal: &StopSignal) -> Answer {
        let nothing = Analysis::bare(Evaluation::EVEN);
        let (Rules::Gomoku(rules), None) = (position.rules(), position.outcome()) else {
            return Answer { analysis: nothing, is_final: true };
        };
        let input = SearchInput::new(position.grid(), rules.rule, position.turn());
        let (nodes, stop) = (u64::from(effort.work) * NODES_PER_WORK, signal.flag());
        match self {
            Self::Win(attacker, threats) => {
                let Attack { results, is_complete } =
                    gomoku::attack(&input, attacker, threats, nodes, stop);
                Answer { analysis: Findings::of(results).into(), is_final: is_complete }
            }
            Self::Defences => {
                let time = Duration::from_millis(effort.work.into());
                let found = gomoku::defences(&input, time, stop);
                let holding = |point| Candidate::new([Move::Place(point)], Evaluation::EVEN);
                let candidates = found.moves.into_iter().map(holding).collect();
                Answer { analysis: Analysis { candidates, ..nothing }, is_final: found.is_complete }
            }
            Self::FifthMoves => {
                let (analysis, _) =
                    analyse_opening(position, &Opening::offering(1), effort, signal);
                Answer { analysis, is_final: false }
            }
            Self::Balance => {
                let results = gomoku::Engine::new(0).most_even(&input, nodes, effort.breadth, stop);
                Answer { analysis: Findings::of(results).into(), is_final: false }
            }
        }
    }
}
