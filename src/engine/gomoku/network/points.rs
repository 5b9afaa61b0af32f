//! The channels of every empty point, updated incrementally and lazily, as in NNUE.

use super::kernels::{LANES, Vectors};
use super::weights::{Channels, Weights};
use super::{CHANNELS, ROW_FRACTION};
use crate::board::{ByStone, Stone};
use crate::engine::gomoku::cell::Cell;
use crate::engine::gomoku::position::Position;
use crate::engine::gomoku::prospects::{Change, Version};

pub const BLOCKS: usize = CHANNELS / LANES;
/// A channel counts by its square up to this value, and in proportion beyond.
const KNEE: i16 = 4 << ROW_FRACTION;

pub struct Points {
    weights: Weights,
    /// The channels of each [`Version`] of a point, Black's half first. Taking a move back needs
    /// no work here.
    versions: Vec<Channels>,
    /// After each move, the activations summed over the empty points.
    totals: Vec<Total>,
}

struct Total {
    serial: u64,
    channels: Channels,
}

impl Points {
    /// No move may have been played on `position` yet.
    #[inline(always)]
    pub fn survey<V: Vectors>(vectors: V, weights: Weights, position: &Position) -> Self {
        debug_assert!(position.steps().is_empty());
        let (mut versions, mut total) = (vec![Channels::ZERO; Cell::COUNT], Channels::ZERO);
        for cell in position.empty() {
            let (spot, mut point) = (position.prospects().at(cell), weights.shared.bias);
            for block in 0..BLOCKS {
                let mut sum = vectors.load(&point.0[block]);
                for features in spot.features {
                    for stone in Stone::BOTH {
                        let row = &weights.tables[stone].rows[features.of(stone).row()];
                        sum = vectors.add(sum, vectors.load(&row.0[seen_by(stone, block)]));
                    }
                }
                point.0[block] = vectors.store(sum);
                let activation = activate(vectors, sum);
                total.0[block] =
                    vectors.store(vectors.add(vectors.load(&total.0[block]), activation));
            }
            versions[spot.version.index()] = point;
        }
        Self { weights, versions, totals: vec![Total { serial: 0, channels: total }] }
    }

    /// The channels of an empty point, once [`Points::catch_up`] has seen the position.
    #[inline(always)]
    pub fn at(&self, position: &Position, cell: Cell) -> &Channels {
        &self.versions[position.prospects().at(cell).version.index()]
    }

    /// Applies the moves that it has not seen yet, and gives the sum over the board.
    #[inline(always)]
    pub fn catch_up<V: Vectors>(&mut self, vectors: V, position: &Position) -> Channels {
        let (steps, prospects) = (position.steps(), position.prospects());
        let mut known = steps.len().min(self.totals.len() - 1);
        while known > 0 && self.totals[known].serial != steps[known - 1].serial {
            known -= 1;
        }
        self.totals.truncate(known + 1);
        let changes = prospects.changes();
        let count = Version::of_change(changes.len()).index();
        if self.versions.len() < count {
            self.versions.resize(count, Channels::ZERO);
        }

        let rows = ByStone::from_fn(|stone| &self.weights.tables[stone].rows[..]);
        let versions = &mut self.versions[..];
        let mut total = self.totals[known].channels;
        for (ply, step) in steps.iter().enumerate().skip(known) {
            let taken = &versions[prospects.at(step.cell).version.index()];
            for (total, taken) in total.0.iter_mut().zip(&taken.0) {
                let taken = activate(vectors, vectors.load(taken));
                *total = vectors.store(vectors.sub(vectors.load(total), taken));
            }
            let end = steps.get(ply + 1).map_or(changes.len(), |next| next.checkpoint.changes);
            let start = step.checkpoint.changes;
            for (change, index) in changes[start..end].iter().zip(start..) {
                let old = &versions[change.previous.index()];
                versions[Version::of_change(index).index()] =
                    changed(vectors, rows, change, old, &mut total);
            }
            self.totals.push(Total { serial: step.serial, channels: total });
        }
        total
    }
}

/// Maps between a block of a point, which has Black's half first, and one with `stone`'s first.
pub const fn seen_by(stone: Stone, block: usize) -> usize {
    (block + BLOCKS / 2 * stone as usize) % BLOCKS
}

/// `x * min(x, 4) / 4` where `x` is positive, with the fractional bits of an activation.
#[inline(always)]
fn activate<V: Vectors>(vectors: V, channels: V::Words) -> V::Words {
    let positive = vectors.relu(channels);
    vectors.scale(positive, vectors.min(positive, vectors.repeat([KNEE; 2])))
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
    for block in 0..BLOCKS {
        let across = seen_by(white, block);
        let gone = vectors.add(vectors.load(&gone[0].0[block]), vectors.load(&gone[1].0[across]));
        let come = vectors.add(vectors.load(&come[0].0[block]), vectors.load(&come[1].0[across]));
        let old = vectors.load(&point.0[block]);
        let new = vectors.add(old, vectors.sub(come, gone));
        let gain = vectors.sub(activate(vectors, new), activate(vectors, old));
        total.0[block] = vectors.store(vectors.add(vectors.load(&total.0[block]), gain));
        channels.0[block] = vectors.store(new);
    }
    channels
}
