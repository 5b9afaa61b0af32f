//! Each `unsafe` here rests on one of two facts: an [`Avx2`] or an [`Avx512`] exists only where the
//! processor has those instructions, and vectors and a block of the same size may hold any bits.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "argued above")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Block, Vectors};
use crate::engine::processor::{Avx2, Avx512};

impl Vectors for Avx2 {
    type Floats = [__m256; 2];

    const SUMS: usize = 6;

    #[inline(always)]
    fn prefetch(self, block: &Block) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(block).cast()) }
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
        unsafe { [_mm256_set1_ps(value); 2] }
    }

    #[inline(always)]
    fn add(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        unsafe { [_mm256_add_ps(a[0], b[0]), _mm256_add_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn sub(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        unsafe { [_mm256_sub_ps(a[0], b[0]), _mm256_sub_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn add_scaled(self, sum: Self::Floats, factor: f32, floats: Self::Floats) -> Self::Floats {
        unsafe {
            let factor = _mm256_set1_ps(factor);
            [_mm256_fmadd_ps(factor, floats[0], sum[0]), _mm256_fmadd_ps(factor, floats[1], sum[1])]
        }
    }
}

impl Vectors for Avx512 {
    type Floats = __m512;

    const SUMS: usize = 8;

    #[inline(always)]
    fn prefetch(self, block: &Block) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(block).cast()) }
    }

    #[inline(always)]
    fn load(self, block: &Block) -> __m512 {
        unsafe { transmute(*block) }
    }

    #[inline(always)]
    fn store(self, floats: __m512) -> Block {
        unsafe { transmute(floats) }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> __m512 {
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    fn add(self, a: __m512, b: __m512) -> __m512 {
        unsafe { _mm512_add_ps(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512, b: __m512) -> __m512 {
        unsafe { _mm512_sub_ps(a, b) }
    }

    #[inline(always)]
    fn add_scaled(self, sum: __m512, factor: f32, floats: __m512) -> __m512 {
        unsafe { _mm512_fmadd_ps(_mm512_set1_ps(factor), floats, sum) }
    }
}
