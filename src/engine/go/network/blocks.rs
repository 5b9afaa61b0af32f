use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, pod_align_to, pod_align_to_mut};

pub const LANES: usize = 16;

/// Sixteen numbers in one cache line, which a few instructions can take at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [f32; LANES]);

/// A block, rounded to 16 bits.
pub type Words = [i16; LANES];

/// The weights from two inputs to each of a block of outputs, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Pairs(pub [[i16; 2]; LANES]);

thread_local! {
    /// Scratch space that this thread has finished with, the latest last.
    static SPARE: RefCell<Vec<Vec<f32>>> = RefCell::default();
}

/// Blocks aligned within an ordinary allocation. glibc cannot reuse a freed `Vec<Block>` between
/// search nodes for another of its size, so the heap would grow at each visit.
#[derive(Debug)]
pub struct Blocks {
    floats: Vec<f32>,
    count: usize,
    is_scratch: bool,
}

impl Blocks {
    pub fn zeros(count: usize) -> Self {
        Self { floats: vec![0.0; (count + 1) * LANES], count, is_scratch: false }
    }

    /// Blocks with arbitrary contents. They cost no clearing, and are likely to be in the cache.
    pub fn scratch(count: usize) -> Self {
        let mut floats = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        floats.resize(floats.len().max((count + 1) * LANES), 0.0);
        Self { floats, count, is_scratch: true }
    }
}

impl Drop for Blocks {
    fn drop(&mut self) {
        if self.is_scratch {
            SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.floats)));
        }
    }
}

impl Deref for Blocks {
    type Target = [Block];

    #[inline(always)]
    fn deref(&self) -> &[Block] {
        &pod_align_to(&self.floats).1[..self.count]
    }
}

impl DerefMut for Blocks {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Block] {
        &mut pod_align_to_mut(&mut self.floats).1[..self.count]
    }
}

impl Clone for Blocks {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wherever_they_land_there_are_as_many_as_asked_for_and_a_copy_is_equal() {
        let numbered = |count| {
            let mut blocks = Blocks::zeros(count);
            blocks.iter_mut().zip(1_u8..).for_each(|(block, number)| block.0.fill(number.into()));
            blocks
        };
        let all: Vec<_> = (0..50).map(numbered).collect();
        assert!(all.iter().map(|blocks| blocks.len()).eq(0..50));
        assert!(all.iter().all(|blocks| blocks.clone()[..] == blocks[..]));
    }

    #[test]
    fn scratch_space_is_used_again_at_any_size() {
        let first = Blocks::scratch(9).as_ptr();
        assert_eq!(Blocks::scratch(3).as_ptr(), first);
        assert_eq!([3, 90].map(|count| Blocks::scratch(count).len()), [3, 90]);
    }
}
