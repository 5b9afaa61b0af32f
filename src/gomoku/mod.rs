//! The rules of five in a row: what wins, and what Renju forbids Black.

mod five;
mod foul;
pub mod notation;
pub mod opening;
mod threat;

use std::ops::RangeInclusive;

pub use five::{winning_line, winning_points};
pub use foul::{Foul, FoulKind, foul, is_forbidden};
pub use threat::{Threats, fours, open_threes};

use crate::board::{Size, Stone};

/// The sides that a Gomoku board may have.
pub const SIDES: RangeInclusive<u8> = 5..=22;

pub const DEFAULT_SIZE: Size = Size::square(15).unwrap();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// Five or more.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five and has forbidden points; White wins with five or more.
    Renju,
    /// Exactly five, unless opposing stones block both ends.
    Caro,
}

impl Rule {
    pub const ALL: [Self; 4] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro];

    /// The name that records use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "Freestyle",
            Self::Standard => "Standard",
            Self::Renju => "Renju",
            Self::Caro => "Caro",
        }
    }

    pub const fn overline_wins(self, stone: Stone) -> bool {
        matches!((self, stone), (Self::Freestyle, _) | (Self::Renju, Stone::White))
    }

    /// Whether `stone` has forbidden points.
    pub const fn restricts(self, stone: Stone) -> bool {
        matches!((self, stone), (Self::Renju, Stone::Black))
    }

    pub const fn allows_pass(self) -> bool {
        matches!(self, Self::Renju)
    }
}
