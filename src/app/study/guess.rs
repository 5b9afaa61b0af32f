//! Training a record's lines by guessing their moves.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use crate::board::Orientation;
use crate::game::{Move, NodeId, Study};

pub struct Guessing {
    /// How many moves have been found, and how many of them at the first try.
    found: u32,
    found_at_once: u32,
    has_missed: bool,
    rng: StdRng,
}

impl Guessing {
    pub fn new(seed: u64) -> Self {
        Self { found: 0, found_at_once: 0, has_missed: false, rng: StdRng::seed_from_u64(seed) }
    }

    /// The moves that were found at the first try, and all that were found.
    pub const fn score(&self) -> (u32, u32) {
        (self.found_at_once, self.found)
    }

    /// The node to go to if the record has the move or a mirror image of it: that of one of its
    /// replies, or else its own.
    pub fn guess(&mut self, at: Move, study: &Study) -> Option<NodeId> {
        let (record, position) = (study.record(), study.position());
        let image = |by: Orientation| {
            at.point().map_or(at, |it| Move::Place(by.point(it, position.size())))
        };
        let mut images = Orientation::symmetries(position.grid()).map(image);
        let Some(node) = images.find_map(|at| study.recorded(at)) else {
            self.has_missed |= study.next_move().is_some();
            return None;
        };
        self.found += 1;
        self.found_at_once += u32::from(!std::mem::take(&mut self.has_missed));
        let replies = record.continuations(node).filter(|&it| study.played(it).is_some());
        Some(replies.choose(&mut self.rng).unwrap_or(node))
    }
}
