//! The network's arithmetic, written once over whichever vectors the processor has.
//!
//! All of it is on integers, so every instruction set gives the very same numbers.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use crate::engine::processor::{Portable, Processor};

pub const LANES: usize = 16;
/// Sixteen numbers, which an instruction or two can take at once.
pub type Block = [i16; LANES];

/// SIMD operations. A value of an implementing type proves that the processor supports them.
pub trait Vectors: Copy {
    type Words: Copy;
    /// Eight 32-bit numbers.
    type Sums: Copy;

    fn load(self, block: &Block) -> Self::Words;
    fn store(self, words: Self::Words) -> Block;
    /// `pair` eight times over.
    fn repeat(self, pair: [i16; 2]) -> Self::Words;
    fn add(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn add_saturating(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn sub(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn min(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// `words * factors / 2^15`, rounded. No factor may be `i16::MIN`.
    fn scale(self, words: Self::Words, factors: Self::Words) -> Self::Words;
    fn relu(self, words: Self::Words) -> Self::Words;
    fn zero(self) -> Self::Sums;
    /// Multiplies lane by lane, and adds each two neighbouring products to one of `sums`.
    fn add_products(self, sums: Self::Sums, a: Self::Words, b: Self::Words) -> Self::Sums;
    /// Shifts each number right by [`SHIFT`], and clamps it to 16 bits.
    fn narrow(self, low: Self::Sums, high: Self::Sums) -> Self::Words;
    fn total(self, sums: Self::Sums) -> i32;
}

/// The fractional bits of a layer's fixed-point weights.
pub const SHIFT: i32 = 12;

/// Work to be compiled for each instruction set. `run` must be inlined for that.
pub trait Kernel: Sized {
    type Output;

    fn run<V: Vectors>(self, vectors: V) -> Self::Output;

    fn run_on(self, processor: Processor) -> Self::Output {
        match processor {
            #[cfg(target_arch = "x86_64")]
            Processor::Avx512Vnni(.., avx2)
            | Processor::Avx512(_, avx2)
            | Processor::AvxVnni(_, avx2)
            | Processor::Avx2(avx2) => avx2.enable(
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

/// Starts to fetch `value` into the cache, and does not wait for it.
#[inline]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    avx2::prefetch(value);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
