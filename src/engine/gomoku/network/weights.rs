//! The embedded weights. `docs/development/training.md` gives the layout of their file.

use std::sync::OnceLock;

use super::kernels::{Block, LANES};
use super::layers::{Dense, Vector};
use super::{CHANNELS, HIDDEN};
use crate::board::{ByStone, Stone};
use crate::engine::gomoku::Variant;

const FILE: &[u8] = include_bytes!("../../../../assets/networks/gomoku.bin");

pub type Channels = Vector<{ CHANNELS / LANES }>;
/// The mover's half of the channels, the opponent's half, and a block from the convolution.
pub type Features = Vector<{ CHANNELS / LANES + 1 }>;
pub type Hidden = Vector<{ HIDDEN / LANES }>;

/// The network for one rule.
#[derive(Clone, Copy)]
pub struct Weights {
    pub shared: &'static Shared,
    pub tables: ByStone<&'static Table>,
}

/// What all rules share. No bias is positive, so a point far from all stones adds nothing.
pub struct Shared {
    /// A point's initial channels.
    pub bias: Channels,
    pub taps: Taps,
}

/// A 3×3 depthwise filter that is the same in all eight symmetries.
pub struct Taps {
    /// For each of the nine points.
    pub around: Block,
    /// What the middle one weighs besides.
    pub middle: Block,
    pub bias: Block,
}

/// The weights of one colour.
pub struct Table {
    /// What each motif adds to a point: first to its owner's half, and then to the other.
    pub rows: Vec<Channels>,
    /// The layers from the sum over all points, when this colour is to move.
    pub first: Dense<{ HIDDEN / LANES }>,
    pub second: Dense<{ HIDDEN / LANES }>,
    pub value_bias: i16,
    pub value: Hidden,
    /// Gives the weights that rank the points.
    pub policy: Dense<{ CHANNELS / LANES + 1 }>,
}

impl Weights {
    /// The weights for `variant`. The file is parsed on first use.
    pub fn of(variant: Variant) -> Self {
        static READ: OnceLock<(Shared, [Table; Variant::TABLES])> = OnceLock::new();
        let (shared, tables) = READ.get_or_init(|| {
            let numbers = &mut FILE.as_chunks().0.iter().map(|&word| i16::from_le_bytes(word));
            let (bias, Vector([around, middle, local_bias])) =
                (Vector::read(numbers), Vector::read(numbers));
            let taps = Taps { around, middle, bias: local_bias };
            (Shared { bias, taps }, std::array::from_fn(|_| Table::read(numbers)))
        });
        Self { shared, tables: ByStone::from_fn(|stone: Stone| &tables[variant.table(stone)]) }
    }
}

impl Table {
    fn read(numbers: &mut impl Iterator<Item = i16>) -> Self {
        Self {
            rows: (0..numbers.next().unwrap_or(0)).map(|_| Vector::read(numbers)).collect(),
            first: Dense::read(CHANNELS + LANES, numbers),
            second: Dense::read(HIDDEN, numbers),
            value_bias: numbers.next().unwrap_or(0),
            value: Vector::read(numbers),
            policy: Dense::read(HIDDEN, numbers),
        }
    }
}
