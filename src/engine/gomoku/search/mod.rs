//! Iterative-deepening alpha-beta, with a search for wins by continuous fours at its leaves.

mod alpha_beta;
mod budget;
mod fours;
mod parameters;
mod root;
pub mod score;
mod table;

pub use budget::Budget;
use budget::Exhausted;
use parameters::{DEEPEST_PLY, TEMPO};
use score::{LARGEST_ESTIMATE, Ply, Score, loss_at, win_at};
pub use table::Table;

use super::cell::Cell;
use super::pattern::Threat;
use super::position::Position;

/// How much work a search does.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The last iteration, in moves.
    pub depth: i32,
    pub nodes: u64,
    /// The longest chain of fours that is read out past the depth.
    pub fours: u32,
    /// The largest random bonus of a move at the root, which makes games differ.
    pub whim: Score,
}

impl Effort {
    pub const FULL: Self = Self { depth: 60, nodes: u64::MAX, fours: 20, whim: 12 };
}

type Searched = Result<Score, Exhausted>;

pub struct Search<'a> {
    position: Position,
    table: &'a mut Table,
    effort: Effort,
    budget: Budget<'a>,
    ply: Ply,
    /// The move that last caused a cut-off at each ply.
    killers: [Option<Cell>; DEEPEST_PLY as usize],
}

impl<'a> Search<'a> {
    pub fn new(
        position: Position,
        table: &'a mut Table,
        effort: Effort,
        mut budget: Budget<'a>,
    ) -> Self {
        budget.tighten(effort.nodes);
        table.prepare(effort.nodes);
        Self { position, table, effort, budget, ply: 0, killers: [None; _] }
    }

    pub const fn nodes(&self) -> u64 {
        self.budget.nodes()
    }

    /// Runs `search` with `cell` played, and gives the score for the side that played it.
    fn after(&mut self, cell: Cell, search: impl FnOnce(&mut Self) -> Searched) -> Searched {
        self.budget.spend()?;
        let played = self.position.play(cell);
        self.ply += 1;
        let score = search(self);
        self.ply -= 1;
        self.position.undo(played);
        Ok(-score?)
    }

    /// The result, if the threats on the board leave no doubt of it.
    fn foregone(&self) -> Option<Score> {
        let position = &self.position;
        if position.ours().has(Threat::Five) {
            Some(win_at(self.ply + 1))
        } else if position.theirs().has(Threat::Five) {
            let blockable = position.blocks().into_iter().any(|cell| position.is_legal(cell));
            (!blockable).then(|| loss_at(self.ply + 2))
        } else {
            position.ours().has(Threat::OpenFour).then(|| win_at(self.ply + 3))
        }
    }

    fn evaluate(&self) -> Score {
        let balance = self.position.ours().worth_moving() - self.position.theirs().worth_waiting();
        (balance + TEMPO).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }
}
