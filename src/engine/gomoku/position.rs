//! The board of the search, which keeps its patterns up to date as stones come and go.

use super::Problem;
use super::cell::{Cell, CellSet};
use super::lines::Lines;
use super::outlook::{Checkpoint, Outlook};
use super::pattern::{Patterns, Shapes, Threat};
use crate::board::{ByStone, Grid, Stone};
use crate::gomoku::{Rule, is_forbidden};

pub struct Position {
    rule: Rule,
    turn: Stone,
    hash: u64,
    /// The stones as the referee reads them.
    grid: Grid,
    lines: Lines,
    empty: CellSet,
    outlooks: ByStone<Outlook>,
}

/// What [`Position::undo`] needs to take a move back.
#[must_use]
pub struct Played {
    cell: Cell,
    checkpoints: ByStone<Checkpoint>,
}

impl Position {
    pub fn new(&Problem { grid, rule, stone }: &Problem) -> Self {
        let size = grid.size();
        let mut lines = Lines::new(size);
        // Rule and size are hashed too, so one table can serve every game without clearing.
        let mut hash = key([SETUP, rule as u8, size.width(), size.height()]);
        for (point, stone) in grid.stones() {
            lines.toggle(Cell::at(point), stone);
            hash ^= stone_key(Cell::at(point), stone);
        }
        let empty = grid.empty_points().map(Cell::at).collect();
        let outlooks =
            ByStone::from_fn(|side| Outlook::survey(Patterns::of(rule, side), &lines, empty));
        Self { rule, turn: stone, hash, grid: grid.clone(), lines, empty, outlooks }
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn hash(&self) -> u64 {
        self.hash ^ key([TURN, self.turn as u8, 0, 0])
    }

    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    pub const fn empty(&self) -> CellSet {
        self.empty
    }

    /// The outlook of the side to move.
    pub fn ours(&self) -> &Outlook {
        &self.outlooks[self.turn]
    }

    pub fn theirs(&self) -> &Outlook {
        &self.outlooks[self.turn.other()]
    }

    /// Whether the side to move may play on this empty cell.
    pub fn is_legal(&self, cell: Cell) -> bool {
        self.ours().at(cell).threat != Threat::Foul || !is_forbidden(&self.grid, cell.point())
    }

    /// Whether neither side has room left for a five.
    pub fn is_dead(&self) -> bool {
        let dead = |outlook: &Outlook, cell| outlook.at(cell).shapes == Shapes::DEAD;
        self.empty.into_iter().all(|cell| dead(self.ours(), cell) && dead(self.theirs(), cell))
    }

    /// The moves after which the opponent's threat on `target` is a lesser one.
    pub fn spoilers(&self, target: Cell) -> CellSet {
        self.theirs().spoilers(&self.lines, target, self.turn)
    }

    pub fn play(&mut self, cell: Cell) -> Played {
        self.grid[cell.point()] = Some(self.turn);
        self.toggle(cell);
        let checkpoints = ByStone::from_fn(|side| self.outlooks[side].notice(&self.lines, cell));
        self.pass();
        Played { cell, checkpoints }
    }

    pub fn undo(&mut self, Played { cell, checkpoints }: Played) {
        self.pass();
        self.grid[cell.point()] = None;
        self.toggle(cell);
        for side in Stone::BOTH {
            self.outlooks[side].rewind(checkpoints[side]);
        }
    }

    /// Hands the turn over. A second pass takes the first back.
    pub const fn pass(&mut self) {
        self.turn = self.turn.other();
    }

    fn toggle(&mut self, cell: Cell) {
        self.hash ^= stone_key(cell, self.turn);
        self.lines.toggle(cell, self.turn);
        self.empty.toggle(cell);
    }
}

/// The kinds of fact that a hash is made of.
const SETUP: u8 = 1;
const TURN: u8 = 2;
const STONE: u8 = 3;

const fn stone_key(cell: Cell, stone: Stone) -> u64 {
    let [low, high] = cell.to_bits().to_le_bytes();
    key([STONE, stone as u8, low, high])
}

/// A Zobrist key, scrambled from its fact by SplitMix64 instead of being kept in a table.
const fn key(fact: [u8; 4]) -> u64 {
    let mut bits = (u32::from_le_bytes(fact) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests;
