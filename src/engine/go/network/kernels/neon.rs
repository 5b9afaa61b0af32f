//! Each `unsafe` here rests on one of two facts: a [`Neon`] exists only where the processor has
//! those instructions, and vectors and a block of the same size may hold any bits.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "argued above")]

use std::arch::aarch64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::{Block, Vectors};
use crate::engine::processor::{Neon, Portable};

impl Vectors for Neon {
    type Floats = [float32x4_t; 4];
    type Integers = Portable;

    const SUMS: usize = 6;

    #[inline(always)]
    fn integers(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Floats {
        unsafe { transmute(*block) }
    }

    #[inline(always)]
    fn store(self, floats: Self::Floats) -> Block {
        unsafe { transmute(floats) }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Floats {
        unsafe { [vdupq_n_f32(value); 4] }
    }

    #[inline(always)]
    fn add(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        from_fn(|part| unsafe { vaddq_f32(a[part], b[part]) })
    }

    #[inline(always)]
    fn sub(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        from_fn(|part| unsafe { vsubq_f32(a[part], b[part]) })
    }

    #[inline(always)]
    fn mul(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        from_fn(|part| unsafe { vmulq_f32(a[part], b[part]) })
    }

    #[inline(always)]
    fn add_scaled(self, sum: Self::Floats, factor: f32, floats: Self::Floats) -> Self::Floats {
        from_fn(|part| unsafe { vfmaq_n_f32(sum[part], floats[part], factor) })
    }
}
