//! Move ordering, by the network's policy and the history heuristic.

use std::f32::consts::LN_2;

use smallvec::SmallVec;

use super::Search;
use super::query::Depth;
use crate::engine::gomoku::cell::{ByCell, Cell, CellSet};
use crate::engine::gomoku::network::{Logit, NAT};

/// How often each cell has caused a cut-off for one side, and not merely been tried.
pub struct History(ByCell<i16>);

impl History {
    const LIMIT: i32 = 1 << 13;

    pub fn new() -> Self {
        Self(ByCell::filled(0))
    }

    pub fn note_cut_off(&mut self, best: Cell, failed: &[Cell], depth: Depth) {
        let bonus = (120.0 * depth).clamp(0.0, 1500.0) as i32;
        for (cell, bonus) in failed.iter().map(|&cell| (cell, -bonus)).chain([(best, bonus)]) {
            // History gravity: the nearer the limit, the smaller the step towards it.
            let old = i32::from(self.0[cell]);
            self.0[cell] = (old + bonus - old * bonus.abs() / Self::LIMIT) as i16;
        }
    }

    fn logit(&self, cell: Cell, most: Logit) -> Logit {
        i32::from(self.0[cell]) * most / Self::LIMIT
    }
}

/// Moves from best to worst, each with its doubt. It sorts only as far as it is read, since most
/// nodes cut off early.
pub struct BestFirst {
    /// Each move's logit in the high 16 bits, and its cell in the low ones.
    ranked: SmallVec<[i32; 128]>,
    favourite: Logit,
}

impl Search<'_> {
    pub(super) fn ordered(&mut self, moves: CellSet) -> BestFirst {
        let mut ranked = SmallVec::new();
        let history = &self.history[self.position.turn()];
        let [weight, bonus] = [self.parameters.history_weight, self.parameters.follow_up_bonus]
            .map(|nats| (nats * NAT as f32) as Logit);
        let own_last = self.position.steps().iter().nth_back(1).map(|step| step.cell);
        self.network.policy(&self.position, moves, |cell, logit| {
            let follows = own_last.is_some_and(|last| last.is_in_line_with(cell));
            let logit = logit + history.logit(cell, weight) + bonus * Logit::from(follows);
            let logit = logit.clamp(i16::MIN.into(), i16::MAX.into());
            ranked.push(logit << u16::BITS | i32::from(cell.to_bits()));
        });
        let favourite = ranked.iter().copied().max().unwrap_or(0) >> u16::BITS;
        BestFirst { ranked, favourite }
    }
}

impl BestFirst {
    /// The negative logarithm of the favourite's probability. Each other move's odds against the
    /// favourite are rounded to a power of two, which spares an exponential.
    pub fn spread(&self) -> f32 {
        const EVEN: u32 = 1 << 10;
        const HALVING: Logit = (NAT as f32 * LN_2) as Logit;
        let odds =
            |ranked: &i32| EVEN >> ((self.favourite - (ranked >> u16::BITS)) / HALVING).min(31);
        (self.ranked.iter().map(odds).sum::<u32>().max(EVEN) as f32 / EVEN as f32).ln()
    }
}

impl Iterator for BestFirst {
    type Item = (Cell, f32);

    fn next(&mut self) -> Option<Self::Item> {
        let best = self.ranked.iter().copied().max()?;
        self.ranked.swap_remove(self.ranked.iter().position(|&ranked| ranked == best)?);
        let doubt = (self.favourite - (best >> u16::BITS)) as f32 / NAT as f32;
        Some((Cell::from_bits(best as u16), doubt))
    }
}
