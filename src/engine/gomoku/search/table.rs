//! The transposition table: what earlier searches found, by the hash of the position.

use super::parameters::Depth;
use super::score::{Ply, Score, delayed};
use crate::engine::gomoku::cell::Cell;

/// A table grows with the searches it serves, from 32 KiB to 16 MiB.
const FEWEST_SLOTS: u64 = 1 << 12;
const MOST_SLOTS: u64 = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Cell,
    pub score: Score,
    pub depth: Depth,
    pub bound: Bound,
}

impl Entry {
    /// Whether the score answers a search with this window.
    pub const fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
            Bound::Exact => true,
        }
    }
}

/// Slots are plain words because zeroed memory is had at once, and is resident only once used.
#[derive(Default)]
pub struct Table(Vec<u64>);

/// Where each field starts in a slot. The top bits of the hash fill the rest.
const SCORE: u32 = 0;
const DEPTH: u32 = 16;
const BEST: u32 = 24;
const BOUND: u32 = 33;
const CHECK: u32 = 35;

impl Table {
    /// Makes room for a search of so many nodes. It must come before any other use.
    pub fn prepare(&mut self, nodes: u64) {
        let slots = nodes.clamp(FEWEST_SLOTS, MOST_SLOTS).next_power_of_two() as usize;
        if slots > self.0.len() {
            self.0 = vec![0; slots];
        }
    }

    pub fn get(&self, hash: u64, ply: Ply) -> Option<Entry> {
        let slot = self.0[self.index(hash)];
        if slot >> CHECK != hash >> CHECK {
            return None;
        }
        let field = |start: u32, end: u32| (slot % (1 << end)) >> start;
        let bounds = [Bound::Lower, Bound::Upper, Bound::Exact];
        Some(Entry {
            best: Cell::from_bits(field(BEST, BOUND) as u16),
            score: delayed((field(SCORE, DEPTH) as i16).into(), ply),
            depth: field(DEPTH, BEST) as Depth,
            bound: bounds.into_iter().find(|&bound| bound as u64 == field(BOUND, CHECK))?,
        })
    }

    /// A forced result is kept as a distance from its own position, which may recur at any ply.
    pub fn put(&mut self, hash: u64, ply: Ply, entry: Entry) {
        let index = self.index(hash);
        self.0[index] = u64::from(delayed(entry.score, -ply) as u16) << SCORE
            | (entry.depth.clamp(0, u8::MAX.into()) as u64) << DEPTH
            | u64::from(entry.best.to_bits()) << BEST
            | (entry.bound as u64) << BOUND
            | hash >> CHECK << CHECK;
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::super::score::loss_at;
    use super::*;
    use crate::board::Point;

    #[test]
    fn a_forced_result_keeps_its_distance_when_met_at_another_ply() {
        let (hash, best) = (0xFEDC_BA98_7654_3210, Cell::at(Point::new(21, 21)));
        let entry = Entry { best, score: loss_at(9), depth: 200, bound: Bound::Upper };
        let mut table = Table::default();
        table.prepare(1);
        table.put(hash, 5, entry);
        assert_eq!(table.get(hash, 1), Some(Entry { score: loss_at(5), ..entry }));
        assert_eq!(table.get(hash ^ 1 << 63, 1), None);
        assert_eq!(table.get(0, 1), None);
    }
}
