use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, pod_align_to, pod_align_to_mut};

pub const LANES: usize = 16;

/// Sixteen numbers in one cache line, which a few instructions can take at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [f32; LANES]);

/// Short-lived blocks, aligned within an ordinary allocation. glibc cannot reuse a freed
/// `Vec<Block>` between search nodes for another of its size, so the heap would grow at each visit.
#[derive(Debug, Default)]
pub struct Blocks(Vec<f32>);

impl Blocks {
    pub fn zeros(count: usize) -> Self {
        Self(vec![0.0; (count + 1) * LANES - 1])
    }
}

impl Deref for Blocks {
    type Target = [Block];

    #[inline(always)]
    fn deref(&self) -> &[Block] {
        pod_align_to(&self.0).1
    }
}

impl DerefMut for Blocks {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Block] {
        pod_align_to_mut(&mut self.0).1
    }
}

impl Clone for Blocks {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl PartialEq for Blocks {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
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
        assert_eq!(all.clone(), all);
        assert!(Blocks::default().is_empty());
    }
}
