//! The inner loop of every layer: rows of inputs, times the weights of one block of outputs.

use super::blocks::{Block, Pairs};
use super::kernels::{Integers, Vectors};

/// The weights from all inputs to one block of outputs.
pub trait Panel: Copy {
    type Input: Copy;

    fn multiply<V: Vectors, const ROWS: usize>(
        self,
        vectors: V,
        rows: [&[Self::Input]; ROWS],
    ) -> [V::Floats; ROWS];
}

/// A block for each input.
impl Panel for &[Block] {
    type Input = f32;

    #[inline(always)]
    fn multiply<V: Vectors, const ROWS: usize>(
        self,
        vectors: V,
        rows: [&[f32]; ROWS],
    ) -> [V::Floats; ROWS] {
        let (rows, mut sums) = (cut(rows, self.len()), [vectors.splat(0.0); ROWS]);
        for input in 0..self.len() {
            let weights = vectors.load(&self[input]);
            for row in 0..ROWS {
                sums[row] = vectors.add_scaled(sums[row], rows[row][input], weights);
            }
        }
        sums
    }
}

/// Integer weights for each two inputs, and what one unit is worth at each output.
#[derive(Clone, Copy)]
pub struct QuantisedPanel<'a> {
    pub weights: &'a [Pairs],
    pub units: &'a Block,
}

impl Panel for QuantisedPanel<'_> {
    type Input = [i16; 2];

    #[inline(always)]
    fn multiply<V: Vectors, const ROWS: usize>(
        self,
        vectors: V,
        rows: [&[[i16; 2]]; ROWS],
    ) -> [V::Floats; ROWS] {
        let (Self { weights, units }, integers) = (self, vectors.integers());
        let (rows, mut sums) = (cut(rows, weights.len()), [integers.zero(); ROWS]);
        for pair in 0..weights.len() {
            for row in 0..ROWS {
                sums[row] = integers.add_products(sums[row], rows[row][pair], &weights[pair]);
            }
        }
        let mut floats = [vectors.load(units); ROWS];
        for row in 0..ROWS {
            floats[row] = vectors.mul(floats[row], vectors.load(&integers.to_floats(sums[row])));
        }
        floats
    }
}

/// Rows of one known length need no bounds checks in the loop.
#[inline(always)]
fn cut<T, const ROWS: usize>(mut rows: [&[T]; ROWS], length: usize) -> [&[T]; ROWS] {
    for row in &mut rows {
        *row = &row[..length];
    }
    rows
}

/// So many rows of inputs, and a block of outputs for each.
pub struct Product<'a, T> {
    pub rows: usize,
    pub inputs: &'a [T],
    pub outputs: &'a mut [Block],
    /// The distance from one row to the next, among the inputs and among the outputs.
    pub strides: (usize, usize),
}

impl<T: Copy> Product<'_, T> {
    /// Meanwhile it prefetches the `upcoming` weights, a few at a time.
    #[inline(always)]
    pub fn compute<V: Vectors, U>(mut self, v: V, panel: impl Panel<Input = T>, upcoming: &[U]) {
        let (mut done, mut upcoming) = (0, upcoming.iter());
        let share = (V::SUMS * upcoming.len()).div_ceil(self.rows);
        while done < self.rows {
            upcoming.by_ref().take(share).for_each(|weights| v.prefetch(weights));
            // Fewer than four sums at a time would leave the multipliers waiting on each other.
            done += match (self.rows - done, V::SUMS) {
                (8.., 8..) => self.band::<V, 8>(v, panel, done),
                (6 | 9.., 6..) => self.band::<V, 6>(v, panel, done),
                (4.., 4..) => self.band::<V, 4>(v, panel, done),
                (3, 3..) => self.band::<V, 3>(v, panel, done),
                (2.., _) => self.band::<V, 2>(v, panel, done),
                _ => self.band::<V, 1>(v, panel, done),
            };
        }
    }

    /// Computes `ROWS` rows after the first `done`, and returns that number.
    #[inline(always)]
    fn band<V: Vectors, const ROWS: usize>(
        &mut self,
        vectors: V,
        panel: impl Panel<Input = T>,
        done: usize,
    ) -> usize {
        let mut rows = [&[][..]; ROWS];
        for (row, inputs) in rows.iter_mut().enumerate() {
            *inputs = &self.inputs[(done + row) * self.strides.0..];
        }
        // An array's iterator would move the sums from their registers to the stack.
        let sums = panel.multiply(vectors, rows);
        for (row, &sum) in sums.iter().enumerate() {
            self.outputs[(done + row) * self.strides.1] = vectors.store(sum);
        }
        ROWS
    }
}
