//! The spectra of a layer's filters, as floats or as 16-bit integers.

use std::array::from_fn;

use bytemuck::Pod;

use super::transforms::{GROWTH, filter_transform};
use super::{PATCH, TERMS};
use crate::engine::go::network::Matrix;
use crate::engine::go::network::blocks::{Block, LANES, Pairs, Words};
use crate::engine::go::network::kernels::{Integers, Kernel, Vectors};
use crate::engine::go::network::panel::{Panel, QuantisedPanel};

/// For each block of outputs, a panel for each term.
pub trait Filters {
    /// How a block of a tile's spectrum is kept.
    type Spectrum: Pod;
    type Input: Pod;

    /// The factor that makes the spectra of these values fill the range of their type.
    fn gain(board: &[Block]) -> f32;
    fn keep<V: Vectors>(vectors: V, term: V::Floats, gain: f32) -> Self::Spectrum;
    fn panel(&self, index: usize) -> impl Panel<Input = Self::Input>;
    /// A panel's cache lines, for prefetching. There are none past the last panel.
    fn lines(&self, index: usize) -> &[impl Sized];
}

#[derive(Clone, Debug)]
pub struct Floats {
    inputs: usize,
    weights: Vec<Block>,
}

impl Filters for Floats {
    type Spectrum = Block;
    type Input = f32;

    #[inline(always)]
    fn gain(_: &[Block]) -> f32 {
        1.0
    }

    #[inline(always)]
    fn keep<V: Vectors>(vectors: V, term: V::Floats, _: f32) -> Block {
        vectors.store(term)
    }

    #[inline(always)]
    fn panel(&self, index: usize) -> impl Panel<Input = f32> {
        &self.weights[index * self.inputs..][..self.inputs]
    }

    #[inline(always)]
    fn lines(&self, index: usize) -> &[impl Sized] {
        self.weights.get(index * self.inputs..(index + 1) * self.inputs).unwrap_or_default()
    }
}

/// Each term has its own unit for each output, and each board its own gain. So it takes no
/// calibration, and a board's result does not depend on the others in its batch.
#[derive(Clone, Debug)]
pub struct Quantised {
    /// The length of a panel.
    pairs: usize,
    weights: Vec<Pairs>,
    units: Vec<Block>,
}

impl Quantised {
    /// While the sizes of an output's weights add up to no more, no inputs can overflow 32 bits.
    const TOTAL: f32 = u16::MAX as f32;

    pub fn of(floats: &Floats) -> Self {
        let (mut weights, mut units) = (Vec::with_capacity(floats.weights.len() / 2), Vec::new());
        for panel in floats.weights.chunks_exact(floats.inputs) {
            let unit: [f32; LANES] = from_fn(|lane| {
                let sizes = || panel.iter().map(|block| block.0[lane].abs());
                // Rounding adds up to a half to each weight.
                let by_total = sizes().sum::<f32>() / (Self::TOTAL - panel.len() as f32);
                let by_largest = sizes().fold(0.0, f32::max) / f32::from(i16::MAX);
                by_total.max(by_largest).max(f32::MIN_POSITIVE)
            });
            weights.extend(panel.chunks(2).map(|pair| {
                let weight = |lane: usize, input: usize| {
                    pair.get(input).map_or(0, |it| (it.0[lane] / unit[lane]).round() as i16)
                };
                Pairs(from_fn(|lane| [weight(lane, 0), weight(lane, 1)]))
            }));
            units.push(Block(unit));
        }
        Self { pairs: floats.inputs.div_ceil(2), weights, units }
    }
}

impl Filters for Quantised {
    type Spectrum = Words;
    type Input = [i16; 2];

    #[inline(always)]
    fn gain(board: &[Block]) -> f32 {
        // The bits of positive floats are in order, and integers are compared a vector at a time.
        let bits = bytemuck::cast_slice::<_, i32>(board).iter().copied();
        let largest = f32::from_bits(bits.fold(0, i32::max) as u32).max(1e-6);
        // A ReLU gives no negative values, so only the half of the weights with one sign add up.
        f32::from(i16::MAX) / (largest * GROWTH * GROWTH / 2.0)
    }

    #[inline(always)]
    fn keep<V: Vectors>(vectors: V, term: V::Floats, gain: f32) -> Words {
        vectors.integers().round(vectors.store(vectors.mul(term, vectors.splat(gain))))
    }

    #[inline(always)]
    fn panel(&self, index: usize) -> impl Panel<Input = [i16; 2]> {
        let weights = &self.weights[index * self.pairs..][..self.pairs];
        QuantisedPanel { weights, units: &self.units[index] }
    }

    #[inline(always)]
    fn lines(&self, index: usize) -> &[impl Sized] {
        self.weights.get(index * self.pairs..(index + 1) * self.pairs).unwrap_or_default()
    }
}

/// Transforms weights that have a row for each input under each tap, the taps row by row.
pub struct Transformation<'a>(pub &'a Matrix);

impl Kernel for Transformation<'_> {
    type Output = Floats;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Floats {
        let (inputs, width, taps) = (self.0.rows() / 9, self.0.width(), self.0.blocks());
        let mut weights = vec![Block::default(); width * TERMS * inputs];
        let (transform, zero) = (filter_transform(), vectors.splat(0.0));
        for (block, panels) in weights.chunks_exact_mut(TERMS * inputs).enumerate() {
            for input in 0..inputs {
                for (y, down) in transform.iter().enumerate() {
                    let mut line = [zero; 3];
                    for tap in 0..9 {
                        let weight = vectors.load(&taps[(tap * inputs + input) * width + block]);
                        line[tap % 3] = vectors.add_scaled(line[tap % 3], down[tap / 3], weight);
                    }
                    for (x, along) in transform.iter().enumerate() {
                        let mut term = zero;
                        for tap in 0..3 {
                            term = vectors.add_scaled(term, along[tap], line[tap]);
                        }
                        panels[(y * PATCH + x) * inputs + input] = vectors.store(term);
                    }
                }
            }
        }
        Floats { inputs, weights }
    }
}
