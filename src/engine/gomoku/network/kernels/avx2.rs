//! Each `unsafe` here rests on one of two facts: an [`Avx2`] exists only where the processor has
//! those instructions, and a vector and an array of the same size may hold any bits.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "argued above")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Block, SHIFT, Vectors};
use crate::engine::processor::Avx2;

/// Every x86-64 processor has this instruction, which reads nothing that the program can see.
#[inline]
pub fn prefetch<T>(value: &T) {
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}

impl Vectors for Avx2 {
    type Words = __m256i;
    type Sums = __m256i;

    #[inline(always)]
    fn load(self, block: &Block) -> __m256i {
        unsafe { transmute(*block) }
    }

    #[inline(always)]
    fn store(self, words: __m256i) -> Block {
        unsafe { transmute(words) }
    }

    #[inline(always)]
    fn repeat(self, [low, high]: [i16; 2]) -> __m256i {
        unsafe { _mm256_set1_epi32(i32::from(low as u16) | i32::from(high) << 16) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_add_epi16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn add_saturating(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_adds_epi16(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_min_epi16(a, b) }
    }

    #[inline(always)]
    fn scale(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_mulhrs_epi16(a, b) }
    }

    #[inline(always)]
    fn relu(self, words: __m256i) -> __m256i {
        unsafe { _mm256_max_epi16(words, self.zero()) }
    }

    #[inline(always)]
    fn zero(self) -> __m256i {
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn narrow(self, low: __m256i, high: __m256i) -> __m256i {
        unsafe {
            let (low, high) = (_mm256_srai_epi32::<SHIFT>(low), _mm256_srai_epi32::<SHIFT>(high));
            // Packing interleaves the halves of its operands.
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high))
        }
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> i32 {
        unsafe {
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}
