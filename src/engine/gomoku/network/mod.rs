//! The value and policy network. `docs/development/gomoku-engine.md` tells how it works.

mod kernels;
mod layers;
mod plane;
mod points;
mod weights;

pub use kernels::prefetch;
use kernels::{Kernel, SHIFT, Vectors};
use plane::Plane;
use points::{BLOCKS, Points, seen_by};
use weights::{Features, Hidden, Weights};

use super::cell::{Cell, CellSet};
use super::position::Position;
use super::score::Score;
use crate::engine::Processor;

/// The numbers kept for each empty point.
const CHANNELS: usize = 64;
const HIDDEN: usize = 32;
/// The fractional bits of the rows and of the points' channels.
const ROW_FRACTION: i32 = 10;
/// The fractional bits of the activations.
const FRACTION: i32 = 7;

/// A move's log-probability of being best, up to a constant.
pub type Logit = i32;
/// The logit difference that stands for a factor of e in probability.
pub const NAT: Logit = 1 << 6;
/// The nats that a policy output of 1 stands for.
const POLICY_UNIT: Logit = 4;
/// From a product of channels and their policy weights to a logit.
const POLICY_SHIFT: i32 = FRACTION + ROW_FRACTION - (POLICY_UNIT * NAT).ilog2() as i32;

/// The network as it follows one position through a search.
pub struct Network {
    weights: Weights,
    processor: Processor,
    board: CellSet,
    points: Points,
    plane: Box<Plane>,
    /// The first layer's output for the position that `plane` holds, with its last step's serial.
    latest: Option<(u64, Hidden)>,
}

impl Network {
    /// No move may have been played on `position` yet.
    pub fn new(position: &Position) -> Self {
        Self::on(Processor::best(), position)
    }

    pub fn on(processor: Processor, position: &Position) -> Self {
        let weights = Weights::of(position.variant());
        let board = position.grid().size().points().map(Cell::at).collect();
        let points = Survey(weights, position).run_on(processor);
        Self { weights, processor, board, points, plane: Plane::new(), latest: None }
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
        let serial = position.steps().last().map_or(0, |step| step.serial);
        if let Some((known, summary)) = self.latest
            && known == serial
        {
            return summary;
        }
        let (turn, total) = (position.turn(), self.points.catch_up(vectors, position));
        self.plane.fill(vectors, &self.points, position, self.board ^ position.empty());
        let mut features = Features::ZERO;
        for block in 0..BLOCKS {
            features.0[block] = total.0[seen_by(turn, block)];
        }
        features.0[BLOCKS] =
            self.plane.total(vectors, &self.weights.shared.taps, position.grid().size());
        let summary = self.weights.tables[turn].first.apply(vectors, &features).relu(vectors);
        self.latest = Some((serial, summary));
        summary
    }
}

struct Survey<'a>(Weights, &'a Position);

impl Kernel for Survey<'_> {
    type Output = Points;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Points {
        Points::survey(vectors, self.0, self.1)
    }
}

struct Value<'a>(&'a mut Network, &'a Position);

impl Kernel for Value<'_> {
    type Output = Score;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Score {
        let Self(network, position) = self;
        let summary = network.summary(vectors, position);
        let table = network.weights.tables[position.turn()];
        let sum = table.second.apply(vectors, &summary).relu_dot(vectors, &table.value);
        super::score::of_odds((sum >> SHIFT) + i32::from(table.value_bias), FRACTION)
    }
}

struct Policy<'a, F>(&'a mut Network, &'a Position, CellSet, F);

impl<F: FnMut(Cell, Logit)> Kernel for Policy<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let Self(network, position, moves, mut rank) = self;
        let (turn, summary) = (position.turn(), network.summary(vectors, position));
        let weights = network.weights.tables[turn].policy.apply(vectors, &summary).0;
        // The convolution's outputs have fewer fractional bits than the channels.
        let mut local_weights = vectors.load(&weights[BLOCKS]);
        for _ in FRACTION..ROW_FRACTION {
            local_weights = vectors.add_saturating(local_weights, local_weights);
        }
        for cell in moves {
            let local = network.plane.at(vectors, &network.weights.shared.taps, cell);
            let mut sums = vectors.add_products(vectors.zero(), local, local_weights);
            let point = network.points.at(position, cell);
            for (block, weights) in weights[..BLOCKS].iter().enumerate() {
                let channels = vectors.relu(vectors.load(&point.0[seen_by(turn, block)]));
                sums = vectors.add_products(sums, channels, vectors.load(weights));
            }
            rank(cell, vectors.total(sums) >> POLICY_SHIFT);
        }
    }
}

#[cfg(test)]
mod tests;
