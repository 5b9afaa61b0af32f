//! The embedded weights, written by `tools/gomoku/train`. `docs/development/training.md` gives the
//! layout.

use std::sync::OnceLock;

use super::kernels::LANES;
use super::layers::{Dense, Vector};
use super::{CHANNELS, HIDDEN};
use crate::board::ByStone;
use crate::engine::gomoku::Variant;

const FILE: &[u8] = include_bytes!("../../../../assets/networks/gomoku.bin");

pub type Channels = Vector<{ CHANNELS / LANES }>;
pub type Hidden = Vector<{ HIDDEN / LANES }>;

/// The network for one rule.
pub struct Weights {
    /// A point's initial channels. None is positive, so a point far from all stones adds nothing.
    pub bias: Channels,
    /// What each motif adds to a point: first to its owner's half, and then to the other.
    black_rows: Vec<Channels>,
    /// Empty if White shares Black's rows.
    white_rows: Vec<Channels>,
    /// A head for each side to move.
    pub heads: ByStone<Head>,
}

/// What turns the sum over all points into a value, and into the weights that rank the points.
pub struct Head {
    pub first: Dense<{ HIDDEN / LANES }>,
    pub second: Dense<{ HIDDEN / LANES }>,
    pub value: Hidden,
    pub value_bias: i16,
    pub policy: Dense<{ CHANNELS / LANES }>,
}

impl Weights {
    /// The weights for `variant`, parsed on first use.
    pub fn of(variant: Variant) -> &'static Self {
        static READ: [OnceLock<Weights>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        READ[variant.index()].get_or_init(|| {
            let words = section(variant.index()).unwrap_or_default().as_chunks().0;
            Self::read(&mut words.iter().map(|&word| i16::from_le_bytes(word)))
        })
    }

    pub fn rows(&self) -> ByStone<&[Channels]> {
        let white = if self.white_rows.is_empty() { &self.black_rows } else { &self.white_rows };
        ByStone { black: &self.black_rows, white }
    }

    fn read(numbers: &mut impl Iterator<Item = i16>) -> Self {
        let bias = Vector::read(numbers);
        let [black_rows, white_rows] = [(); 2]
            .map(|()| (0..numbers.next().unwrap_or(0)).map(|_| Vector::read(numbers)).collect());
        let heads = ByStone::from_fn(|_| Head {
            first: Dense::read(CHANNELS, numbers),
            second: Dense::read(HIDDEN, numbers),
            value: Vector::read(numbers),
            value_bias: numbers.next().unwrap_or(0),
            policy: Dense::read(HIDDEN, numbers),
        });
        Self { bias, black_rows, white_rows, heads }
    }
}

/// Each rule has a section, which follows its length in bytes.
fn section(index: usize) -> Option<&'static [u8]> {
    let split = |bytes: &'static [u8]| {
        let (length, rest) = bytes.split_first_chunk()?;
        rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    };
    Some(std::iter::successors(split(FILE), |&(_, rest)| split(rest)).nth(index)?.0)
}
