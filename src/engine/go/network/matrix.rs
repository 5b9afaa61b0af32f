use bytemuck::{cast_slice, cast_slice_mut};

use super::blocks::{Block, Blocks, LANES};
use super::kernels::{Kernel, Vectors};
use crate::engine::Processor;

/// Rows of numbers, each padded to whole blocks. As a layer's output it has a column for each
/// channel, and a row for each point of each board, or one for each board.
#[derive(Clone, Debug)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    blocks: Blocks,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, blocks: Blocks::zeros(rows * columns.div_ceil(LANES)) }
    }

    /// A matrix for a layer to overwrite, padding included.
    pub fn scratch(rows: usize, columns: usize) -> Self {
        Self { rows, columns, blocks: Blocks::scratch(rows * columns.div_ceil(LANES)) }
    }

    pub fn from_fn(rows: usize, columns: usize, mut at: impl FnMut(usize, usize) -> f32) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for (row, values) in matrix.iter_mut().enumerate() {
            values.iter_mut().enumerate().for_each(|(column, value)| *value = at(row, column));
        }
        matrix
    }

    pub const fn rows(&self) -> usize {
        self.rows
    }

    pub const fn columns(&self) -> usize {
        self.columns
    }

    /// The blocks in a row.
    pub const fn width(&self) -> usize {
        self.columns.div_ceil(LANES)
    }

    #[inline]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    #[inline]
    pub fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks
    }

    /// Every number, and the padding.
    pub fn values(&self) -> &[f32] {
        cast_slice(self.blocks())
    }

    fn values_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(self.blocks_mut())
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &cast_slice(&self.blocks)[row * self.width() * LANES..][..self.columns]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values().chunks_exact(self.width() * LANES).map(|row| &row[..self.columns])
    }

    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [f32]> {
        let (padded, columns) = (self.width() * LANES, self.columns);
        self.values_mut().chunks_exact_mut(padded).map(move |row| &mut row[..columns])
    }

    /// Adds a matrix with as many columns. If it has a row for each board, that is added to each of
    /// the board's points.
    pub fn add(&mut self, processor: Processor, other: &Self) {
        Addition(self, other).run_on(processor);
    }
}

struct Addition<'a>(&'a mut Matrix, &'a Matrix);

impl Kernel for Addition<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let Self(sums, other) = self;
        let (width, share) = (sums.width(), sums.rows / other.rows);
        let mut rows = sums.blocks_mut().chunks_exact_mut(width);
        for values in other.blocks().chunks_exact(width) {
            for row in rows.by_ref().take(share) {
                for (sum, value) in row.iter_mut().zip(values) {
                    *sum = vectors.store(vectors.add(vectors.load(sum), vectors.load(value)));
                }
            }
        }
    }
}
