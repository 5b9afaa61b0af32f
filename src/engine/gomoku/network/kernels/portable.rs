use std::array::from_fn;

use super::{Block, LANES, SHIFT, Vectors};
use crate::engine::processor::Portable;

// These also define what the other instruction sets must compute.
impl Vectors for Portable {
    type Words = Block;
    type Sums = [i32; LANES / 2];

    fn load(self, block: &Block) -> Block {
        *block
    }

    fn store(self, words: Block) -> Block {
        words
    }

    fn repeat(self, pair: [i16; 2]) -> Block {
        from_fn(|lane| pair[lane % 2])
    }

    fn add(self, a: Block, b: Block) -> Block {
        from_fn(|lane| a[lane].wrapping_add(b[lane]))
    }

    fn sub(self, a: Block, b: Block) -> Block {
        from_fn(|lane| a[lane].wrapping_sub(b[lane]))
    }

    fn add_saturating(self, a: Block, b: Block) -> Block {
        from_fn(|lane| a[lane].saturating_add(b[lane]))
    }

    fn min(self, a: Block, b: Block) -> Block {
        from_fn(|lane| a[lane].min(b[lane]))
    }

    fn scale(self, a: Block, b: Block) -> Block {
        from_fn(|lane| ((i32::from(a[lane]) * i32::from(b[lane]) + (1 << 14)) >> 15) as i16)
    }

    fn relu(self, words: Block) -> Block {
        words.map(|word| word.max(0))
    }

    fn zero(self) -> Self::Sums {
        [0; _]
    }

    fn add_products(self, sums: Self::Sums, a: Block, b: Block) -> Self::Sums {
        let product = |lane: usize| i32::from(a[lane]) * i32::from(b[lane]);
        from_fn(|pair| {
            sums[pair].wrapping_add(product(2 * pair).wrapping_add(product(2 * pair + 1)))
        })
    }

    fn narrow(self, low: Self::Sums, high: Self::Sums) -> Block {
        let sums = [low, high];
        let shifted = |lane: usize| sums.as_flattened()[lane] >> SHIFT;
        from_fn(|lane| shifted(lane).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    fn total(self, sums: Self::Sums) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}
