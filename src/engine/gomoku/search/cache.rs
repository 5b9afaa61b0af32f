//! Static evaluations by the hash of the position. Each iteration meets many of the last one's.

use crate::engine::gomoku::score::Score;

/// More would not stay in the processor's cache.
const MAX_SLOTS: u64 = 1 << 15;

/// Each slot has the top bits of a hash, and a score.
pub struct EvalCache(Vec<(u16, i16)>);

impl EvalCache {
    pub fn for_nodes(nodes: u64) -> Self {
        Self(vec![(0, 0); nodes.min(MAX_SLOTS).next_power_of_two() as usize])
    }

    pub fn get_or_insert_with(&mut self, hash: u64, evaluate: impl FnOnce() -> Score) -> Score {
        // The check is never zero, which marks an empty slot.
        let (index, check) = (hash as usize & (self.0.len() - 1), ((hash >> 48) as u16).max(1));
        if self.0[index].0 != check {
            self.0[index] = (check, evaluate() as i16);
        }
        self.0[index].1.into()
    }
}
