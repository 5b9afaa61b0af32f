use super::kernels::{Kernel, Vectors};
use super::{Block, LANES, Matrix};
use crate::engine::Processor;

/// A matrix of weights, laid out in the order in which a product reads it.
#[derive(Clone, Debug)]
pub struct Linear {
    inputs: usize,
    outputs: usize,
    /// For each block of outputs, a block for each input.
    panels: Vec<Block>,
}

/// Every `step`th row of a matrix, from `first`.
#[derive(Clone, Copy)]
struct Rows {
    first: usize,
    step: usize,
}

impl Linear {
    /// `weights` has a row for each input.
    pub fn new(weights: &Matrix) -> Self {
        let mut linear = Self::zeros(weights.rows(), weights.columns());
        for (input, row) in weights.blocks().chunks_exact(weights.width()).enumerate() {
            for (panel, &block) in row.iter().enumerate() {
                *linear.block_mut(input, panel) = block;
            }
        }
        linear
    }

    pub fn zeros(inputs: usize, outputs: usize) -> Self {
        Self { inputs, outputs, panels: vec![Block::default(); inputs * outputs.div_ceil(LANES)] }
    }

    pub const fn inputs(&self) -> usize {
        self.inputs
    }

    pub const fn outputs(&self) -> usize {
        self.outputs
    }

    #[inline]
    pub(super) fn block_mut(&mut self, input: usize, panel: usize) -> &mut Block {
        &mut self.panels[panel * self.inputs + input]
    }

    pub fn apply(&self, processor: Processor, input: &Matrix) -> Matrix {
        let mut output = Matrix::zeros(input.rows(), self.outputs);
        let rows = Rows { first: 0, step: 1 };
        Product { weights: self, input, rows, output: &mut output, upcoming: &[] }
            .run_on(processor);
        output
    }

    /// Multiplies row `i` of `input` by matrix `i % matrices.len()`, into row `i` of `output`.
    pub fn apply_in_turn(
        matrices: &[Self],
        processor: Processor,
        input: &Matrix,
        output: &mut Matrix,
    ) {
        for (first, weights) in matrices.iter().enumerate() {
            let rows = Rows { first, step: matrices.len() };
            let upcoming = matrices.get(first + 1).map_or(&[][..], |next| &next.panels);
            Product { weights, input, rows, output, upcoming }.run_on(processor);
        }
    }
}

struct Product<'a> {
    weights: &'a Linear,
    input: &'a Matrix,
    rows: Rows,
    output: &'a mut Matrix,
    /// The next product's weights, prefetched a few at a time during this one.
    upcoming: &'a [Block],
}

impl Kernel for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(mut self, vectors: V) {
        let count = self.input.rows() / self.rows.step;
        let mut done = 0;
        while done < count {
            // Fewer than four sums at a time would leave the multipliers waiting on each other.
            done += match (count - done, V::SUMS) {
                (8.., 8..) => self.band::<V, 8>(vectors, done),
                (6 | 9.., 6..) => self.band::<V, 6>(vectors, done),
                (4.., 4..) => self.band::<V, 4>(vectors, done),
                (3, 3..) => self.band::<V, 3>(vectors, done),
                (2.., _) => self.band::<V, 2>(vectors, done),
                _ => self.band::<V, 1>(vectors, done),
            };
        }
    }
}

impl Product<'_> {
    /// Computes `HEIGHT` rows after the first `done`, and returns that height.
    #[inline(always)]
    fn band<V: Vectors, const HEIGHT: usize>(&mut self, vectors: V, done: usize) -> usize {
        let (inputs, width) = (self.weights.inputs, self.output.width());
        let Rows { first, step } = self.rows;
        let place = |row: usize| first + (done + row) * step;
        let mut rows = [&[][..]; HEIGHT];
        for (row, values) in rows.iter_mut().enumerate() {
            *values = &self.input.row(place(row))[..inputs];
        }
        let output = self.output.blocks_mut();
        let to_fetch = (inputs * HEIGHT).div_ceil(self.input.rows() / step);
        for panel in 0..width {
            let (now, later) = self.upcoming.split_at(to_fetch.min(self.upcoming.len()));
            now.iter().for_each(|block| vectors.prefetch(block));
            self.upcoming = later;
            let weights = &self.weights.panels[panel * inputs..][..inputs];
            let mut sums = [vectors.splat(0.0); HEIGHT];
            for input in 0..inputs {
                let block = vectors.load(&weights[input]);
                for row in 0..HEIGHT {
                    sums[row] = vectors.add_scaled(sums[row], rows[row][input], block);
                }
            }
            for (row, sum) in sums.into_iter().enumerate() {
                output[place(row) * width + panel] = vectors.store(sum);
            }
        }
        HEIGHT
    }
}
