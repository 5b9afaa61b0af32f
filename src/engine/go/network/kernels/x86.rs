//! Each `unsafe` here rests on one of two facts: an [`Avx2`] or an [`Avx512`] exists only where the
//! processor has those instructions, and vectors and a block of the same size may hold any bits.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "argued above")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Block, Integers, Pairs, Vectors, Words};
use crate::engine::processor::{Avx2, Avx512};

impl Vectors for Avx2 {
    type Floats = [__m256; 2];
    type Integers = Self;

    const SUMS: usize = 6;

    #[inline(always)]
    fn integers(self) -> Self {
        self
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(value).cast()) }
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
    fn mul(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        unsafe { [_mm256_mul_ps(a[0], b[0]), _mm256_mul_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn add_scaled(self, sum: Self::Floats, factor: f32, floats: Self::Floats) -> Self::Floats {
        unsafe {
            let factor = _mm256_set1_ps(factor);
            [_mm256_fmadd_ps(factor, floats[0], sum[0]), _mm256_fmadd_ps(factor, floats[1], sum[1])]
        }
    }
}

impl Integers for Avx2 {
    type Sums = [__m256i; 2];

    #[inline(always)]
    fn round(self, block: Block) -> Words {
        let [low, high] = self.load(&block);
        unsafe {
            let words = _mm256_packs_epi32(_mm256_cvtps_epi32(low), _mm256_cvtps_epi32(high));
            // Packing interleaves the halves of its operands.
            transmute(_mm256_permute4x64_epi64::<0b11_01_10_00>(words))
        }
    }

    #[inline(always)]
    fn zero(self) -> Self::Sums {
        unsafe { [_mm256_setzero_si256(); 2] }
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Sums, pair: [i16; 2], weights: &Pairs) -> Self::Sums {
        unsafe {
            let pair = _mm256_set1_epi32(bytemuck::cast(pair));
            let [low, high] = transmute::<Pairs, [__m256i; 2]>(*weights);
            let (low, high) = (_mm256_madd_epi16(pair, low), _mm256_madd_epi16(pair, high));
            [_mm256_add_epi32(sums[0], low), _mm256_add_epi32(sums[1], high)]
        }
    }

    #[inline(always)]
    fn to_floats(self, [low, high]: Self::Sums) -> Block {
        self.store(unsafe { [_mm256_cvtepi32_ps(low), _mm256_cvtepi32_ps(high)] })
    }
}

impl Vectors for Avx512 {
    type Floats = __m512;
    type Integers = Self;

    const SUMS: usize = 8;

    #[inline(always)]
    fn integers(self) -> Self {
        self
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(value).cast()) }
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
    fn mul(self, a: __m512, b: __m512) -> __m512 {
        unsafe { _mm512_mul_ps(a, b) }
    }

    #[inline(always)]
    fn add_scaled(self, sum: __m512, factor: f32, floats: __m512) -> __m512 {
        unsafe { _mm512_fmadd_ps(_mm512_set1_ps(factor), floats, sum) }
    }
}

impl Integers for Avx512 {
    type Sums = __m512i;

    #[inline(always)]
    fn round(self, block: Block) -> Words {
        unsafe { transmute(_mm512_cvtsepi32_epi16(_mm512_cvtps_epi32(self.load(&block)))) }
    }

    #[inline(always)]
    fn zero(self) -> __m512i {
        unsafe { _mm512_setzero_si512() }
    }

    #[inline(always)]
    fn add_products(self, sums: __m512i, pair: [i16; 2], weights: &Pairs) -> __m512i {
        unsafe {
            let pair = _mm512_set1_epi32(bytemuck::cast(pair));
            _mm512_add_epi32(sums, _mm512_madd_epi16(pair, transmute::<Pairs, __m512i>(*weights)))
        }
    }

    #[inline(always)]
    fn to_floats(self, sums: __m512i) -> Block {
        self.store(unsafe { _mm512_cvtepi32_ps(sums) })
    }
}
