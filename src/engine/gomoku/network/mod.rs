//! The value and policy network. `docs/development/gomoku-engine.md` tells how it works.

mod kernels;
mod layers;
mod weights;

pub use kernels::prefetch;
use kernels::{Kernel, LANES, SHIFT, Vectors};
use weights::{Channels, Hidden, Weights};

use super::cell::{Cell, CellSet};
use super::position::Position;
use super::prospects::{Change, Version};
use super::score::Score;
use crate::board::{ByStone, Stone};
use crate::engine::Processor;

/// The numbers kept for each empty point.
pub const CHANNELS: usize = 64;
pub const HIDDEN: usize = 32;
/// The fractional bits of the fixed-point activations.
pub const FRACTION: i32 = 7;

/// A move's log-probability of being best, up to a constant.
pub type Logit = i32;
/// The logit difference that stands for a factor of e in probability.
pub const NAT: Logit = 1 << 6;

/// The accumulators for one position, updated incrementally and lazily, as in NNUE.
pub struct Network {
    weights: &'static Weights,
    processor: Processor,
    /// The channels of each [`Version`] of a point. Taking a move back needs no work here.
    points: Vec<Channels>,
    /// After each move, the positive channels summed over the empty points.
    totals: Vec<Total>,
}

struct Total {
    serial: u64,
    channels: Channels,
}

impl Network {
    /// No move may have been played on `position` yet.
    pub fn new(position: &Position) -> Self {
        Self::on(Processor::best(), position)
    }

    pub fn on(processor: Processor, position: &Position) -> Self {
        debug_assert!(position.steps().is_empty());
        let weights = Weights::of(position.variant());
        let points = vec![Channels::ZERO; Cell::COUNT];
        let mut network = Self { weights, processor, points, totals: Vec::new() };
        Survey(&mut network, position).run_on(processor);
        network
    }

    /// The static evaluation, for the side to move.
    pub fn value(&mut self, position: &Position) -> Score {
        let processor = self.processor;
        Value(self, position).run_on(processor)
    }

    /// Tells `rank` the logit of each of `moves`.
    pub fn policy(&mut self, position: &Position, moves: CellSet, rank: impl FnMut(Cell, Logit)) {
        let processor = self.processor;
        Policy(self, position, moves, rank).run_on(processor);
    }

    #[inline(always)]
    fn summary<V: Vectors>(&mut self, vectors: V, position: &Position) -> Hidden {
        let total = self.catch_up(vectors, position);
        self.weights.heads[position.turn()].first.apply(vectors, &total).relu(vectors)
    }

    #[inline(always)]
    fn catch_up<V: Vectors>(&mut self, vectors: V, position: &Position) -> Channels {
        let (steps, prospects) = (position.steps(), position.prospects());
        let mut known = steps.len().min(self.totals.len() - 1);
        while known > 0 && self.totals[known].serial != steps[known - 1].serial {
            known -= 1;
        }
        self.totals.truncate(known + 1);
        let changes = prospects.changes();
        let versions = Version::of_change(changes.len()).index();
        if self.points.len() < versions {
            self.points.resize(versions, Channels::ZERO);
        }

        let rows = self.weights.rows();
        let points = &mut self.points[..];
        let mut total = self.totals[known].channels;
        for (ply, step) in steps.iter().enumerate().skip(known) {
            let taken = &points[prospects.at(step.cell).version.index()];
            for (total, taken) in total.0.iter_mut().zip(&taken.0) {
                let taken = vectors.relu(vectors.load(taken));
                *total = vectors.store(vectors.sub(vectors.load(total), taken));
            }
            let end = steps.get(ply + 1).map_or(changes.len(), |next| next.checkpoint.changes);
            let start = step.checkpoint.changes;
            for (change, index) in changes[start..end].iter().zip(start..) {
                let old = &points[change.previous.index()];
                points[Version::of_change(index).index()] =
                    changed(vectors, rows, change, old, &mut total);
            }
            self.totals.push(Total { serial: step.serial, channels: total });
        }
        total
    }
}

/// A point's channels after `change`, which also corrects its part of `total`.
#[inline(always)]
fn changed<V: Vectors>(
    vectors: V,
    rows: ByStone<&[Channels]>,
    change: &Change,
    point: &Channels,
    total: &mut Channels,
) -> Channels {
    let (black, white) = (Stone::Black, Stone::White);
    let gone = [&rows.black[change.old.of(black).row()], &rows.white[change.old.of(white).row()]];
    let come = [&rows.black[change.new.of(black).row()], &rows.white[change.new.of(white).row()]];
    let mut channels = Channels::ZERO;
    for block in 0..channels.0.len() {
        let across = block_in_row(block, white);
        let gone = vectors.add(vectors.load(&gone[0].0[block]), vectors.load(&gone[1].0[across]));
        let come = vectors.add(vectors.load(&come[0].0[block]), vectors.load(&come[1].0[across]));
        let old = vectors.load(&point.0[block]);
        let new = vectors.add(old, vectors.sub(come, gone));
        let gain = vectors.sub(vectors.relu(new), vectors.relu(old));
        total.0[block] = vectors.store(vectors.add(vectors.load(&total.0[block]), gain));
        channels.0[block] = vectors.store(new);
    }
    channels
}

/// Maps a point's block to a row's. Points store Black's channels first, and rows their owner's.
const fn block_in_row(block: usize, owner: Stone) -> usize {
    const BLOCKS: usize = CHANNELS / LANES;
    (block + BLOCKS / 2 * owner as usize) % BLOCKS
}

struct Survey<'a>(&'a mut Network, &'a Position);

impl Kernel for Survey<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let Self(network, position) = self;
        let (rows, mut total) = (network.weights.rows(), Channels::ZERO);
        for cell in position.empty() {
            let (spot, mut point) = (position.prospects().at(cell), network.weights.bias);
            for block in 0..point.0.len() {
                let mut sum = vectors.load(&point.0[block]);
                for features in spot.features {
                    for stone in Stone::BOTH {
                        let row = &rows[stone][features.of(stone).row()];
                        sum = vectors.add(sum, vectors.load(&row.0[block_in_row(block, stone)]));
                    }
                }
                point.0[block] = vectors.store(sum);
                total.0[block] =
                    vectors.store(vectors.add(vectors.load(&total.0[block]), vectors.relu(sum)));
            }
            network.points[spot.version.index()] = point;
        }
        network.totals.push(Total { serial: 0, channels: total });
    }
}

struct Value<'a>(&'a mut Network, &'a Position);

impl Kernel for Value<'_> {
    type Output = Score;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Score {
        let Self(network, position) = self;
        let summary = network.summary(vectors, position);
        let head = &network.weights.heads[position.turn()];
        let sum = head.second.apply(vectors, &summary).relu_dot(vectors, &head.value);
        super::score::of_odds((sum >> SHIFT) + i32::from(head.value_bias), FRACTION)
    }
}

struct Policy<'a, F>(&'a mut Network, &'a Position, CellSet, F);

impl<F: FnMut(Cell, Logit)> Kernel for Policy<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let Self(network, position, moves, mut rank) = self;
        let summary = network.summary(vectors, position);
        let weights = network.weights.heads[position.turn()].policy.apply(vectors, &summary);
        for cell in moves {
            let point = &network.points[position.prospects().at(cell).version.index()];
            rank(cell, point.relu_dot(vectors, &weights) >> (2 * FRACTION - NAT.ilog2() as i32));
        }
    }
}

#[cfg(test)]
mod tests;
