//! The network's heavy arithmetic, written once over whichever vectors the processor has.

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::engine::processor::{Portable, Processor};

use super::blocks::{Block, Pairs, Words};

/// SIMD operations. A value of an implementing type proves that the processor supports them.
pub trait Vectors: Copy {
    /// A [`Block`] in registers.
    type Floats: Copy;
    type Integers: Integers;

    /// How many running sums the registers hold beside the operands.
    const SUMS: usize;

    fn integers(self) -> Self::Integers;
    fn load(self, block: &Block) -> Self::Floats;
    fn store(self, floats: Self::Floats) -> Block;
    fn splat(self, value: f32) -> Self::Floats;
    fn add(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sub(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn mul(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// `sum + factor * floats`
    fn add_scaled(self, sum: Self::Floats, factor: f32, floats: Self::Floats) -> Self::Floats;

    /// Starts to fetch a value into the cache, and does not wait for it.
    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}
}

/// SIMD operations on 16-bit integers, for a quantised network.
pub trait Integers: Copy {
    /// Sixteen 32-bit numbers.
    type Sums: Copy;

    /// The nearest integers, clamped to 16 bits.
    fn round(self, block: Block) -> Words;
    fn zero(self) -> Self::Sums;
    /// Adds the dot product of `pair` with each of the `weights` to its sum.
    fn add_products(self, sums: Self::Sums, pair: [i16; 2], weights: &Pairs) -> Self::Sums;
    fn to_floats(self, sums: Self::Sums) -> Block;
}

/// Work to be compiled for each instruction set. `run` and all that it calls must be inlined.
pub trait Kernel: Sized {
    type Output;

    fn run<V: Vectors>(self, vectors: V) -> Self::Output;

    fn run_on(self, processor: Processor) -> Self::Output {
        match processor {
            #[cfg(target_arch = "x86_64")]
            Processor::Avx512Vnni(vnni, avx512, _) => vnni.enable(
                #[inline(always)]
                || self.run(avx512),
            ),
            #[cfg(target_arch = "x86_64")]
            Processor::Avx512(avx512, _) => avx512.enable(
                #[inline(always)]
                || self.run(avx512),
            ),
            #[cfg(target_arch = "x86_64")]
            Processor::AvxVnni(vnni, avx2) => vnni.enable(
                #[inline(always)]
                || self.run(avx2),
            ),
            #[cfg(target_arch = "x86_64")]
            Processor::Avx2(avx2) => avx2.enable(
                #[inline(always)]
                || self.run(avx2),
            ),
            #[cfg(target_arch = "aarch64")]
            Processor::Neon(neon) => neon.enable(
                #[inline(always)]
                || self.run(neon),
            ),
            Processor::Portable => self.run(Portable),
        }
    }
}
