//! The board of the search, which keeps its patterns up to date as stones come and go.

use super::Problem;
use super::cell::{Cell, CellSet};
use super::lines::Lines;
use super::outlook::Outlook;
use super::pattern::{Patterns, Prospect, Shape, Threat};
use crate::board::{Axis, ByStone, Grid, Stone};
use crate::gomoku::{Rule, is_forbidden};

pub struct Position {
    rule: Rule,
    turn: Stone,
    hash: u64,
    /// The stones as the referee reads them.
    grid: Grid,
    lines: Lines,
    empty: CellSet,
    patterns: &'static ByStone<Patterns>,
    outlooks: ByStone<Outlook>,
    /// The prospects that moves have overwritten, oldest first.
    journal: Vec<(Cell, Stone, Prospect)>,
}

/// What [`Position::undo`] needs to take a move back.
#[must_use]
pub struct Played {
    cell: Cell,
    journal_len: usize,
}

impl Position {
    pub fn new(&Problem { grid, rule, stone }: &Problem) -> Self {
        let size = grid.size();
        let mut position = Self {
            rule,
            turn: stone,
            // Rule and size are hashed too, so one table can serve every game without clearing.
            hash: key([SETUP, rule as u8, size.width(), size.height()]),
            grid: grid.clone(),
            lines: Lines::new(size),
            empty: size.points().map(Cell::at).collect(),
            patterns: Patterns::of(rule),
            outlooks: ByStone::from_fn(|_| Outlook::new()),
            journal: Vec::new(),
        };
        grid.stones().for_each(|(point, stone)| position.toggle(Cell::at(point), stone));
        position.empty.into_iter().for_each(|cell| position.survey(cell));
        position
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn turn(&self) -> Stone {
        self.turn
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
        let dead = |outlook: &Outlook, cell| outlook.at(cell).shapes == [Shape::Dead; 4];
        self.empty.into_iter().all(|cell| dead(self.ours(), cell) && dead(self.theirs(), cell))
    }

    /// The moves after which the opponent's threat on `target` is a lesser one.
    pub fn spoilers(&self, target: Cell) -> CellSet {
        let patterns = &self.patterns[self.turn.other()];
        let prospect = self.theirs().at(target);
        let mut spoilers = CellSet::from_iter([target]);
        for axis in Axis::ALL.into_iter().filter(|&at| prospect.shapes[at as usize] >= Shape::Four)
        {
            let window = self.lines.through(target, axis);
            for distance in window.gaps() {
                let mut shapes = prospect.shapes;
                shapes[axis as usize] = patterns.shape(window.with(distance, self.turn));
                if patterns.prospect(shapes).threat < prospect.threat {
                    spoilers.insert(target.along(axis, distance));
                }
            }
        }
        spoilers
    }

    pub fn play(&mut self, cell: Cell) -> Played {
        let played = Played { cell, journal_len: self.journal.len() };
        self.grid[cell.point()] = Some(self.turn);
        self.toggle(cell, self.turn);
        for stone in Stone::BOTH {
            self.overwrite(cell, stone, Prospect::default());
        }
        for axis in Axis::ALL {
            self.refresh_line(cell, axis);
        }
        self.pass();
        played
    }

    pub fn undo(&mut self, Played { cell, journal_len }: Played) {
        self.pass();
        self.grid[cell.point()] = None;
        self.toggle(cell, self.turn);
        for (cell, stone, prospect) in self.journal.drain(journal_len..).rev() {
            self.outlooks[stone].replace(cell, prospect);
        }
    }

    /// Hands the turn over. A second pass takes the first back.
    pub const fn pass(&mut self) {
        self.turn = self.turn.other();
    }

    fn toggle(&mut self, cell: Cell, stone: Stone) {
        let [low, high] = cell.to_bits().to_le_bytes();
        self.hash ^= key([STONE, stone as u8, low, high]);
        self.lines.toggle(cell, stone);
        self.empty.toggle(cell);
    }

    /// Works out a cell's prospects from nothing.
    fn survey(&mut self, cell: Cell) {
        for stone in Stone::BOTH {
            let patterns = &self.patterns[stone];
            let shapes = Axis::ALL.map(|axis| patterns.shape(self.lines.through(cell, axis)));
            self.outlooks[stone].replace(cell, patterns.prospect(shapes));
        }
    }

    /// Updates the empty cells that see a new stone on `centre` along `axis`.
    fn refresh_line(&mut self, centre: Cell, axis: Axis) {
        let window = self.lines.through(centre, axis);
        for distance in window.gaps() {
            let cell = centre.along(axis, distance);
            for stone in Stone::BOTH {
                let shape = self.patterns[stone].shape(window.moved(distance));
                let mut shapes = self.outlooks[stone].at(cell).shapes;
                if shapes[axis as usize] != shape {
                    shapes[axis as usize] = shape;
                    self.overwrite(cell, stone, self.patterns[stone].prospect(shapes));
                }
            }
        }
    }

    fn overwrite(&mut self, cell: Cell, stone: Stone, prospect: Prospect) {
        let old = self.outlooks[stone].replace(cell, prospect);
        self.journal.push((cell, stone, old));
    }
}

/// The kinds of fact that a hash is made of.
const SETUP: u8 = 1;
const TURN: u8 = 2;
const STONE: u8 = 3;

/// A Zobrist key, scrambled from its fact by SplitMix64 instead of being kept in a table.
const fn key(fact: [u8; 4]) -> u64 {
    let mut bits = (u32::from_le_bytes(fact) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests;
