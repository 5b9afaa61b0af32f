//! Points as small numbers, and sets of them as bits.

use std::ops::{BitAnd, BitOr, BitXor, Index, IndexMut};

use crate::board::{Axis, Point};
use crate::gomoku::SIDES;

/// Every board is numbered as if it were the widest, so a step is the same on all of them.
pub const STRIDE: usize = *SIDES.end() as usize;
const CAPACITY: usize = (STRIDE * STRIDE).next_power_of_two();
const WORDS: usize = CAPACITY / 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    pub const COUNT: usize = CAPACITY;

    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub const fn to_bits(self) -> u16 {
        self.0
    }

    pub const fn at(point: Point) -> Self {
        Self(point.y as u16 * STRIDE as u16 + point.x as u16)
    }

    pub const fn point(self) -> Point {
        Point::new((self.0 % STRIDE as u16) as u8, (self.0 / STRIDE as u16) as u8)
    }

    /// The cell `distance` steps along `axis`, which the caller knows to be on the board.
    pub const fn along(self, axis: Axis, distance: i32) -> Self {
        let (dx, dy) = axis.step();
        Self((self.0 as i32 + (dy * STRIDE as i32 + dx) * distance) as u16)
    }

    /// Whether one five could hold both cells.
    pub fn is_in_line_with(self, other: Self) -> bool {
        let (here, there) = (self.point(), other.point());
        let (dx, dy) = (here.x.abs_diff(there.x), here.y.abs_diff(there.y));
        dx.max(dy) < 5 && (dx == 0 || dy == 0 || dx == dy)
    }

    // The remainder changes nothing, but spares every look-up its bounds check.
    const fn index(self) -> usize {
        self.0 as usize % CAPACITY
    }
}

/// One value for each cell.
#[derive(Clone)]
pub struct ByCell<T>([T; CAPACITY]);

impl<T: Copy> ByCell<T> {
    pub fn filled(value: T) -> Self {
        Self([value; CAPACITY])
    }
}

impl<T> Index<Cell> for ByCell<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for ByCell<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] & 1 << (cell.index() % 64) != 0
    }

    pub const fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub const fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for CellSet {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        let filled = (0..WORDS).fold(0, |mask, word| mask | u32::from(self.0[word] != 0) << word);
        Cells { words: self.0, filled }
    }
}

pub struct Cells {
    words: [u64; WORDS],
    /// One bit for each word that still holds a cell, since most sets are nearly empty.
    filled: u32,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let index = self.filled.trailing_zeros();
        let word = self.words.get_mut(index as usize)?;
        let cell = Cell((index * 64 + word.trailing_zeros()) as u16);
        *word &= *word - 1;
        self.filled ^= u32::from(*word == 0) << index;
        Some(cell)
    }
}
