//! The board as its rows, columns and diagonals, each packed into one word.

use super::cell::{Cell, CellSet, STRIDE};
use crate::board::{Axis, Stone};

/// A five through a point ends at most four steps away; the fifth tells it from six.
pub const REACH: i32 = 5;

/// Each point takes two bits. The widest line, with [`REACH`] walls at each end, fills a word.
pub const EMPTY: u64 = 0b00;
pub const WALL: u64 = 0b11;

pub const fn mark(stone: Stone) -> u64 {
    match stone {
        Stone::Black => 0b01,
        Stone::White => 0b10,
    }
}

#[derive(Clone)]
pub struct Lines([[u64; 2 * STRIDE]; 4]);

impl Lines {
    /// Empty lines on which every cell outside `board` is a wall.
    pub fn new(board: CellSet) -> Self {
        let mut lines = Self([[u64::MAX; 2 * STRIDE]; 4]);
        board.into_iter().for_each(|cell| lines.flip(cell, WALL));
        lines
    }

    /// Puts `stone` on an empty cell, or takes it off again.
    pub fn toggle(&mut self, cell: Cell, stone: Stone) {
        self.flip(cell, mark(stone));
    }

    pub fn through(&self, cell: Cell, axis: Axis) -> Window {
        let (line, offset) = locate(cell, axis);
        Window { line: self.0[axis as usize][line], offset }
    }

    fn flip(&mut self, cell: Cell, bits: u64) {
        for axis in Axis::ALL {
            let (line, offset) = locate(cell, axis);
            self.0[axis as usize][line] ^= bits << (2 * (offset + REACH));
        }
    }
}

/// Which line of `axis` holds `cell`, and how far along it.
fn locate(cell: Cell, axis: Axis) -> (usize, i32) {
    let point = cell.point();
    let (x, y) = (usize::from(point.x), usize::from(point.y));
    match axis {
        Axis::Row => (y, point.x.into()),
        Axis::Column => (x, point.y.into()),
        Axis::Falling => (STRIDE + x - y, point.x.into()),
        Axis::Rising => (x + y, point.x.into()),
    }
}

/// A line as seen from one of its points, [`REACH`] steps each way.
#[derive(Clone, Copy)]
pub struct Window {
    line: u64,
    offset: i32,
}

impl Window {
    /// How many values each side of a window can take.
    pub const SIDES: usize = 1 << (2 * REACH);

    /// The points behind the centre, with the nearest in the highest bits.
    pub const fn behind(self) -> usize {
        self.bits() as usize % Self::SIDES
    }

    /// The points ahead of the centre, with the nearest in the lowest bits.
    pub const fn ahead(self) -> usize {
        (self.bits() >> (2 * (REACH + 1))) as usize % Self::SIDES
    }

    /// The same line as seen from `distance` steps further on.
    pub const fn moved(self, distance: i32) -> Self {
        Self { offset: self.offset + distance, ..self }
    }

    /// The window as it would be with `stone` on the empty point at `distance`.
    pub const fn with(self, distance: i32, stone: Stone) -> Self {
        Self { line: self.line | mark(stone) << (2 * (self.offset + distance + REACH)), ..self }
    }

    /// The distance to each empty point within `reach`, other than the centre.
    pub fn gaps(self, reach: i32) -> impl Iterator<Item = i32> {
        const NEIGHBOURS: u64 = 0b01_01_01_01_01_00_01_01_01_01_01;
        let beyond = 2 * (REACH - reach);
        let near = NEIGHBOURS & u64::MAX << beyond & ((1 << (4 * REACH + 2 - beyond)) - 1);
        let mut gaps = !(self.bits() | self.bits() >> 1) & near;
        std::iter::from_fn(move || {
            (gaps != 0).then(|| {
                let distance = gaps.trailing_zeros() as i32 / 2 - REACH;
                gaps &= gaps - 1;
                distance
            })
        })
    }

    const fn bits(self) -> u64 {
        self.line >> (2 * self.offset)
    }
}
