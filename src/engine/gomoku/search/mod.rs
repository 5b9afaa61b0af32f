//! Iterative-deepening alpha-beta, with a VCF search at its leaves.

mod cache;
mod fours;
mod node;
mod order;
mod parameters;
mod query;
mod root;
mod table;
mod team;

use cache::EvalCache;
use order::History;
use parameters::DEEPEST_PLY;
pub use parameters::Parameters;
pub use root::Ranking;
pub use table::Table;

use super::budget::{Budget, Exhausted};
use super::cell::Cell;
use super::network::Network;
use super::position::Position;
use super::score::{Ply, Score, delayed};
use crate::board::ByStone;

/// How much work a search does.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The first and the last iteration, in moves.
    pub first_depth: i32,
    pub depth: i32,
    pub nodes: u64,
    /// The longest VCF, in fours, that is read out past the depth.
    pub fours: u32,
    /// The largest random bonus of a move at the root, which makes games differ.
    pub noise: Score,
    /// Whether time that is not used now will be there for later moves.
    pub saves_time: bool,
    /// Whether the prover looks for a win first.
    pub proves: bool,
}

impl Effort {
    pub const FULL: Self = Self {
        first_depth: 1,
        depth: 60,
        nodes: u64::MAX,
        fours: 20,
        noise: 0,
        saves_time: false,
        proves: true,
    };
}

type Searched = Result<Score, Exhausted>;

/// One thread's search.
pub struct Search<'a> {
    position: Position,
    network: Network,
    cache: EvalCache,
    table: &'a Table,
    parameters: &'a Parameters,
    effort: Effort,
    budget: Budget<'a>,
    iteration: i32,
    history: ByStone<History>,
    /// The static evaluation at each ply of the current line.
    values: [Option<Score>; DEEPEST_PLY as usize],
}

impl<'a> Search<'a> {
    pub fn new(
        position: Position,
        table: &'a Table,
        parameters: &'a Parameters,
        effort: Effort,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            network: Network::new(&position),
            cache: EvalCache::for_nodes(budget.nodes_left()),
            position,
            table,
            parameters,
            effort,
            budget,
            iteration: 0,
            history: ByStone::from_fn(|_| History::new()),
            values: [None; _],
        }
    }

    pub const fn nodes(&self) -> u64 {
        self.budget.nodes()
    }

    /// The principal variation from `first`, as far as the transposition table has it.
    pub fn line_from(&mut self, first: Cell) -> Vec<Cell> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(cell) = next {
            line.push(cell);
            if self.position.wins_with(cell) {
                break;
            }
            self.position.play(cell);
            let known = self.table.get(self.position.hash(), 0).and_then(|entry| entry.best);
            next = self.position.obvious_move().or(known);
            next =
                next.filter(|&it| self.position.empty().contains(it) && self.position.is_legal(it));
        }
        (0..self.ply()).for_each(|_| self.position.undo());
        line
    }

    fn value(&mut self) -> Score {
        self.cache.get_or_insert_with(self.position.hash(), || self.network.value(&self.position))
    }

    fn ply(&self) -> Ply {
        self.position.steps().len() as Ply
    }

    /// Runs `search` with `cell` played, and gives the score for the side that played it.
    fn after(&mut self, cell: Cell, search: impl FnOnce(&mut Self) -> Searched) -> Searched {
        self.table.prefetch(self.position.hash_after(cell));
        self.budget.spend()?;
        self.position.play(cell);
        let score = search(self);
        self.position.undo();
        Ok(-score?)
    }

    fn foregone(&self) -> Option<Score> {
        Some(delayed(self.position.foregone()?, self.ply()))
    }
}
