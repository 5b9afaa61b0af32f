use std::array::from_fn;

use super::{Block, Integers, Pairs, Vectors, Words};
use crate::engine::go::network::LANES;
use crate::engine::processor::Portable;

impl Vectors for Portable {
    type Floats = Block;
    type Integers = Self;

    const SUMS: usize = 2;

    #[inline(always)]
    fn integers(self) -> Self {
        self
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Block {
        *block
    }

    #[inline(always)]
    fn store(self, floats: Block) -> Block {
        floats
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Block {
        Block([value; _])
    }

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        Block(from_fn(|lane| a.0[lane] + b.0[lane]))
    }

    #[inline(always)]
    fn sub(self, a: Block, b: Block) -> Block {
        Block(from_fn(|lane| a.0[lane] - b.0[lane]))
    }

    #[inline(always)]
    fn mul(self, a: Block, b: Block) -> Block {
        Block(from_fn(|lane| a.0[lane] * b.0[lane]))
    }

    #[inline(always)]
    fn add_scaled(self, sum: Block, factor: f32, floats: Block) -> Block {
        Block(from_fn(|lane| sum.0[lane] + factor * floats.0[lane]))
    }
}

impl Integers for Portable {
    type Sums = [i32; LANES];

    fn round(self, block: Block) -> Words {
        block.0.map(|value| value.round_ties_even() as i16)
    }

    fn zero(self) -> Self::Sums {
        [0; _]
    }

    fn add_products(self, sums: Self::Sums, pair: [i16; 2], weights: &Pairs) -> Self::Sums {
        let product = |lane: usize, of: usize| i32::from(pair[of]) * i32::from(weights.0[lane][of]);
        from_fn(|lane| sums[lane] + product(lane, 0) + product(lane, 1))
    }

    fn to_floats(self, sums: Self::Sums) -> Block {
        Block(sums.map(|sum| sum as f32))
    }
}
