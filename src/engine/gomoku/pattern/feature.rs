//! One line through an empty point, as the search and the network see it.

use super::Shape;
use super::arm::Arm;
use crate::board::Stone;

/// All that the network is told of one side's stones on a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Motif {
    /// The nearer points of both arms, in no order. It is zero where they hold nothing of use.
    pub layout: u16,
    is_dead: bool,
    pub shape: Shape,
}

impl Motif {
    /// An open line with no stone on it comes first, so its row is zero.
    pub(super) fn new(behind: Arm, ahead: Arm, shape: Shape) -> Self {
        let [first, second] = [behind.nearer(), ahead.nearer()];
        let layout = u16::from_le_bytes([first.min(second), first.max(second)]);
        Self {
            layout: if shape > Shape::One { layout } else { 0 },
            is_dead: shape == Shape::Dead,
            shape,
        }
    }
}

/// A motif's row in the network in the high bits, and its shape in the low ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Feature(u16);

impl Feature {
    pub(super) const fn new(row: usize, shape: Shape) -> Self {
        Self((row as u16) << Shape::BITS | shape as u16)
    }

    pub const fn row(self) -> usize {
        (self.0 >> Shape::BITS) as usize
    }

    pub const fn shape(self) -> Shape {
        Shape::from_bits(self.0)
    }
}

/// The features of both colours, in one word so that they are moved and compared at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u32);

impl Features {
    pub const fn new(black: Feature, white: Feature) -> Self {
        Self(black.0 as u32 | (white.0 as u32) << u16::BITS)
    }

    pub const fn of(self, stone: Stone) -> Feature {
        Feature((self.0 >> (u16::BITS * stone as u32)) as u16)
    }

    /// The shapes alone, each in the low bits of its colour's half.
    pub const fn shape_bits(self) -> u32 {
        self.0 & (Shape::MASK as u32 * 0x1_0001)
    }
}
