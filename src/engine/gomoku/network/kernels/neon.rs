//! Each `unsafe` here rests on one of two facts: a [`Neon`] exists only where the processor has
//! those instructions, and vectors and an array of the same size may hold any bits.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "argued above")]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Block, SHIFT, Vectors};
use crate::engine::processor::Neon;

impl Vectors for Neon {
    type Words = [int16x8_t; 2];
    type Sums = [int32x4_t; 2];

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Words {
        unsafe { transmute(*block) }
    }

    #[inline(always)]
    fn store(self, words: Self::Words) -> Block {
        unsafe { transmute(words) }
    }

    #[inline(always)]
    fn repeat(self, [low, high]: [i16; 2]) -> Self::Words {
        let pair = i32::from(low as u16) | i32::from(high) << 16;
        unsafe { [vreinterpretq_s16_s32(vdupq_n_s32(pair)); 2] }
    }

    #[inline(always)]
    fn add(self, a: Self::Words, b: Self::Words) -> Self::Words {
        unsafe { [vaddq_s16(a[0], b[0]), vaddq_s16(a[1], b[1])] }
    }

    #[inline(always)]
    fn sub(self, a: Self::Words, b: Self::Words) -> Self::Words {
        unsafe { [vsubq_s16(a[0], b[0]), vsubq_s16(a[1], b[1])] }
    }

    #[inline(always)]
    fn add_saturating(self, a: Self::Words, b: Self::Words) -> Self::Words {
        unsafe { [vqaddq_s16(a[0], b[0]), vqaddq_s16(a[1], b[1])] }
    }

    #[inline(always)]
    fn min(self, a: Self::Words, b: Self::Words) -> Self::Words {
        unsafe { [vminq_s16(a[0], b[0]), vminq_s16(a[1], b[1])] }
    }

    #[inline(always)]
    fn scale(self, a: Self::Words, b: Self::Words) -> Self::Words {
        unsafe { [vqrdmulhq_s16(a[0], b[0]), vqrdmulhq_s16(a[1], b[1])] }
    }

    #[inline(always)]
    fn relu(self, words: Self::Words) -> Self::Words {
        unsafe { [vmaxq_s16(words[0], vdupq_n_s16(0)), vmaxq_s16(words[1], vdupq_n_s16(0))] }
    }

    #[inline(always)]
    fn zero(self) -> Self::Sums {
        unsafe { [vdupq_n_s32(0); 2] }
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Sums, a: Self::Words, b: Self::Words) -> Self::Sums {
        let half = |sums, a, b| unsafe {
            let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
            vaddq_s32(sums, vpaddq_s32(low, vmull_high_s16(a, b)))
        };
        [half(sums[0], a[0], b[0]), half(sums[1], a[1], b[1])]
    }

    #[inline(always)]
    fn narrow(self, low: Self::Sums, high: Self::Sums) -> Self::Words {
        let half = |[first, second]: Self::Sums| unsafe {
            vqshrn_high_n_s32::<SHIFT>(vqshrn_n_s32::<SHIFT>(first), second)
        };
        [half(low), half(high)]
    }

    #[inline(always)]
    fn total(self, sums: Self::Sums) -> i32 {
        unsafe { vaddvq_s32(vaddq_s32(sums[0], sums[1])) }
    }
}
