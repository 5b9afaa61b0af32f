//! The transposition table: what any thread's searches found, by the hash of the position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::query::Depth;
use crate::engine::gomoku::cell::Cell;
use crate::engine::gomoku::network::prefetch;
use crate::engine::gomoku::score::{Ply, Score, delayed};

const MIN_SLOTS: u64 = 1 << 12;
const BUCKET: usize = 4;
/// Stored depths are in units of `1 / GRAIN` ply.
const GRAIN: Depth = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The best move. After a hash collision it may be occupied or illegal.
    pub best: Option<Cell>,
    pub score: Score,
    pub depth: Depth,
    pub bound: Bound,
}

impl Entry {
    /// Whether the entry allows a cut-off in this window.
    pub const fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
            Bound::Exact => true,
        }
    }
}

/// An entry is one word, so threads need no locks and never see half of one.
#[derive(Default)]
pub struct Table {
    slots: Vec<AtomicU64>,
    /// The search generation, so that entries from old searches are replaced first.
    age: u64,
}

/// Where each field starts in a slot. The top bits of the hash fill the rest.
const SCORE: u32 = 0;
const DEPTH: u32 = 16;
const BEST: u32 = 24;
const BOUND: u32 = 33;
const AGE: u32 = 35;
const CHECK: u32 = 39;

const AGES: u64 = 1 << (CHECK - AGE);
const NO_CELL: u64 = (1 << (BOUND - BEST)) - 1;

const fn field(slot: u64, start: u32, end: u32) -> u64 {
    (slot % (1 << end)) >> start
}

impl Table {
    /// Sizes the table for `nodes` nodes, within `bytes`. Must be called before each search.
    pub fn prepare(&mut self, nodes: u64, bytes: u64) {
        let most = 1 << (bytes / size_of::<u64>() as u64).max(MIN_SLOTS).ilog2();
        let wanted = nodes.clamp(MIN_SLOTS, most).next_power_of_two() as usize;
        if !(wanted..=most as usize).contains(&self.slots.len()) {
            self.slots = Vec::new();
            // Zeroed memory is allocated at once, and becomes resident only when used.
            self.slots = vec![0; wanted].into_iter().map(AtomicU64::new).collect();
        }
        self.age = (self.age + 1) % AGES;
    }

    pub fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    pub fn get(&self, hash: u64, ply: Ply) -> Option<Entry> {
        let mut slots = self.bucket(hash).iter().map(|slot| slot.load(Relaxed));
        let slot = slots.find(|slot| slot >> CHECK == hash >> CHECK)?;
        let best = field(slot, BEST, BOUND);
        Some(Entry {
            best: (best != NO_CELL).then_some(Cell::from_bits(best as u16)),
            score: delayed((field(slot, SCORE, DEPTH) as i16).into(), ply),
            depth: field(slot, DEPTH, BEST) as Depth / GRAIN,
            bound: match field(slot, BOUND, AGE) {
                0 => return None,
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
        })
    }

    /// A forced result is kept as a distance from its own position, which may recur at any ply.
    pub fn put(&self, hash: u64, ply: Ply, entry: Entry) {
        let priority = |slot: &&AtomicU64| {
            let slot = slot.load(Relaxed);
            let searches_ago = (AGES + self.age - field(slot, AGE, CHECK)) % AGES;
            let priority = field(slot, DEPTH, BEST) as i64 - 12 * searches_ago as i64;
            if slot >> CHECK == hash >> CHECK || slot == 0 { i64::MIN } else { priority }
        };
        let Some(slot) = self.bucket(hash).iter().min_by_key(priority) else { return };
        let word = u64::from(delayed(entry.score, -ply) as u16) << SCORE
            | u64::from((entry.depth * GRAIN + 0.5) as u8) << DEPTH
            | entry.best.map_or(NO_CELL, |best| best.to_bits().into()) << BEST
            | (entry.bound as u64) << BOUND
            | self.age << AGE
            | hash >> CHECK << CHECK;
        slot.store(word, Relaxed);
    }

    fn bucket(&self, hash: u64) -> &[AtomicU64; BUCKET] {
        let buckets = self.slots.as_chunks().0;
        &buckets[hash as usize & (buckets.len() - 1)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Point;
    use crate::engine::gomoku::score::loss_at;

    #[test]
    fn a_forced_result_keeps_its_distance_when_met_at_another_ply() {
        let (hash, best) = (0xFEDC_BA98_7654_3210, Some(Cell::at(Point::new(21, 21))));
        let entry = Entry { best, score: loss_at(9), depth: 50.25, bound: Bound::Upper };
        let mut table = Table::default();
        table.prepare(1, 0);
        table.put(hash, 5, entry);
        assert_eq!(table.get(hash, 1), Some(Entry { score: loss_at(5), ..entry }));
        assert_eq!(table.get(hash ^ 1 << 63, 1), None);
        assert_eq!(table.get(0, 1), None);
    }

    #[test]
    fn it_stays_within_its_memory_even_when_that_shrinks() {
        let mut table = Table::default();
        for bytes in [3_000_000, 100_000] {
            table.prepare(u64::MAX, bytes);
            assert!((bytes / 2..=bytes).contains(&(size_of_val(&*table.slots) as u64)));
        }
    }
}
