//! The board of the search, which keeps its patterns up to date as stones come and go.

use super::cell::{Cell, CellSet};
use super::lines::Lines;
use super::pattern::{Shapes, Threat};
use super::prospects::{Checkpoint, Outlook, Prospects};
use super::{SearchInput, Variant};
use crate::board::{Grid, Stone, zobrist_key};
use crate::gomoku::is_forbidden;

#[derive(Clone)]
pub struct Position {
    variant: Variant,
    turn: Stone,
    hash: u64,
    /// The stones as the referee reads them.
    grid: Grid,
    lines: Lines,
    empty: CellSet,
    prospects: Prospects,
    steps: Vec<Step>,
    stones_played: u64,
}

/// A move that has not been taken back.
#[derive(Clone, Copy)]
pub struct Step {
    pub cell: Cell,
    /// A number unique to this step, even among those taken back.
    pub serial: u64,
    pub checkpoint: Checkpoint,
}

impl Position {
    pub fn new(&SearchInput { grid, variant, stone, dead }: &SearchInput) -> Self {
        let size = grid.size();
        let board = size.points().filter(|point| !dead.contains(point));
        let mut empty: CellSet = board.map(Cell::at).collect();
        let mut lines = Lines::new(empty);
        let mut grid = grid.clone();
        // Rule and size are hashed too, so one table can serve every game without clearing.
        let mut hash = key([SETUP, variant.index() as u8, size.width(), size.height()]);
        for &point in dead {
            // A dead point blocks Black's lines like a white stone, which suffices for fouls.
            grid[point] = Some(Stone::White);
            hash ^= key([DEAD, point.x, point.y, 0]);
        }
        for (point, stone) in grid.stones().filter(|(point, _)| !dead.contains(point)) {
            let cell = Cell::at(point);
            lines.toggle(cell, stone);
            empty.remove(cell);
            hash ^= stone_key(cell, stone);
        }
        let prospects = Prospects::survey(variant, &lines, empty);
        let steps = Vec::new();
        Self { variant, turn: stone, hash, grid, lines, empty, prospects, steps, stones_played: 0 }
    }

    /// The same stones, with no history and no dead points.
    pub fn afresh(&self) -> Self {
        Self::new(&SearchInput::new(&self.grid, self.variant, self.turn))
    }

    /// The position after a move, with no history, as a search or a proof requires.
    pub fn afresh_after(&self, cell: Cell) -> Self {
        let mut next = self.clone();
        next.play(cell);
        next.afresh()
    }

    pub const fn variant(&self) -> Variant {
        self.variant
    }

    pub const fn turn(&self) -> Stone {
        self.turn
    }

    pub const fn hash(&self) -> u64 {
        self.hash ^ turn_key(self.turn)
    }

    pub const fn hash_after(&self, cell: Cell) -> u64 {
        self.hash ^ stone_key(cell, self.turn) ^ turn_key(self.turn.other())
    }

    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    pub const fn empty(&self) -> CellSet {
        self.empty
    }

    pub const fn prospects(&self) -> &Prospects {
        &self.prospects
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The outlook of the side to move.
    pub const fn ours(&self) -> Outlook<'_> {
        self.prospects.of(self.turn)
    }

    pub const fn theirs(&self) -> Outlook<'_> {
        self.prospects.of(self.turn.other())
    }

    /// Whether the side to move may play on this empty cell.
    pub fn is_legal(&self, cell: Cell) -> bool {
        self.ours().threat(cell) != Threat::Foul || !is_forbidden(&self.grid, cell.point())
    }

    /// Whether neither side has room left for a five.
    pub fn is_dead(&self) -> bool {
        let sides = [self.ours(), self.theirs()];
        self.empty.into_iter().all(|cell| sides.iter().all(|it| it.shapes(cell) == Shapes::DEAD))
    }

    /// The moves after which the opponent's threat on `target` is a lesser one.
    pub fn spoilers(&self, target: Cell) -> CellSet {
        self.theirs().spoilers(&self.lines, target)
    }

    pub fn play(&mut self, cell: Cell) {
        self.grid[cell.point()] = Some(self.turn);
        self.toggle(cell);
        let checkpoint = self.prospects.notice(&self.lines, cell);
        self.stones_played += 1;
        self.steps.push(Step { cell, serial: self.stones_played, checkpoint });
        self.turn = self.turn.other();
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        let Some(Step { cell, checkpoint, .. }) = self.steps.pop() else { return };
        self.turn = self.turn.other();
        self.grid[cell.point()] = None;
        self.toggle(cell);
        self.prospects.rewind(checkpoint);
    }

    fn toggle(&mut self, cell: Cell) {
        self.hash ^= stone_key(cell, self.turn);
        self.lines.toggle(cell, self.turn);
        self.empty.toggle(cell);
    }
}

/// Tags for the kinds of Zobrist key.
const SETUP: u8 = 1;
const TURN: u8 = 2;
const STONE: u8 = 3;
const DEAD: u8 = 4;

const fn turn_key(turn: Stone) -> u64 {
    key([TURN, turn as u8, 0, 0])
}

const fn stone_key(cell: Cell, stone: Stone) -> u64 {
    let [low, high] = cell.to_bits().to_le_bytes();
    key([STONE, stone as u8, low, high])
}

const fn key(fact: [u8; 4]) -> u64 {
    zobrist_key(u32::from_le_bytes(fact) as u64)
}

#[cfg(test)]
pub mod tests;
