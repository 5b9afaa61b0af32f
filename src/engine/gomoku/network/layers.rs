//! The pieces that the network is made of.

use std::array::from_fn;

use super::kernels::{Block, LANES, Vectors};

/// So many blocks of numbers, starting on a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Vector<const BLOCKS: usize>(pub [Block; BLOCKS]);

impl<const BLOCKS: usize> Vector<BLOCKS> {
    pub const ZERO: Self = Self([[0; LANES]; BLOCKS]);

    pub fn read(numbers: &mut impl Iterator<Item = i16>) -> Self {
        Self(from_fn(|_| from_fn(|_| numbers.next().unwrap_or(0))))
    }

    #[inline(always)]
    pub fn relu<V: Vectors>(mut self, vectors: V) -> Self {
        for block in &mut self.0 {
            *block = vectors.store(vectors.relu(vectors.load(block)));
        }
        self
    }

    /// The dot product of `weights` with the ReLU of `self`.
    #[inline(always)]
    pub fn relu_dot<V: Vectors>(&self, vectors: V, weights: &Self) -> i32 {
        let mut sums = vectors.zero();
        for (own, weights) in self.0.iter().zip(&weights.0) {
            sums =
                vectors.add_products(sums, vectors.relu(vectors.load(own)), vectors.load(weights));
        }
        vectors.total(sums)
    }
}

/// A fully connected layer with `OUT` blocks of outputs.
pub struct Dense<const OUT: usize> {
    bias: Vector<OUT>,
    /// For each two inputs, their weights side by side, output by output.
    weights: Vec<[[Block; 2]; OUT]>,
}

impl<const OUT: usize> Dense<OUT> {
    /// Reads the biases, and then each input's weights.
    pub fn read(inputs: usize, numbers: &mut impl Iterator<Item = i16>) -> Self {
        let bias = Vector::read(numbers);
        let pair = |_| {
            let inputs: [Vector<OUT>; 2] = from_fn(|_| Vector::read(numbers));
            let weight = |block: usize, place: usize| inputs[place % 2].0[block][place / 2];
            from_fn(|block| from_fn(|half| from_fn(|lane| weight(block, half * LANES + lane))))
        };
        Self { bias, weights: (0..inputs / 2).map(pair).collect() }
    }

    #[inline(always)]
    pub fn apply<V: Vectors, const IN: usize>(
        &self,
        vectors: V,
        input: &Vector<IN>,
    ) -> Vector<OUT> {
        let mut sums = [[vectors.zero(); 2]; OUT];
        for (&pair, weights) in input.0.as_flattened().as_chunks().0.iter().zip(&self.weights) {
            let pair = vectors.repeat(pair);
            for (sums, [low, high]) in sums.iter_mut().zip(weights) {
                sums[0] = vectors.add_products(sums[0], pair, vectors.load(low));
                sums[1] = vectors.add_products(sums[1], pair, vectors.load(high));
            }
        }
        let mut output = self.bias;
        for (block, [low, high]) in output.0.iter_mut().zip(sums) {
            *block = vectors.store(vectors.add(vectors.load(block), vectors.narrow(low, high)));
        }
        output
    }
}
