use std::array::from_fn;

use super::{Block, Vectors};
use crate::engine::processor::Portable;

impl Vectors for Portable {
    type Floats = Block;

    const SUMS: usize = 2;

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
    fn add_scaled(self, sum: Block, factor: f32, floats: Block) -> Block {
        Block(from_fn(|lane| sum.0[lane] + factor * floats.0[lane]))
    }
}
