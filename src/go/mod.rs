//! The rules of Go: captures, ko, handicap and counting.

mod benchmark;
mod benson;
mod board;
mod border;
mod count;
mod cycle;
mod enclosure;
mod eyes;
mod false_eye;
mod game;
mod group;
mod handicap;
pub mod notation;
pub mod reading;
mod region;
mod rules;
mod score;
mod seki;
mod status;
mod tactics;

use std::ops::RangeInclusive;

pub use benchmark::{Benchmark, benchmark};
pub use benson::surely_dead;
pub use border::Borders;
pub use count::{Count, Tally};
pub use game::{Game, Refusal};
pub use group::group;
pub use handicap::{fixed_handicap, max_fixed_handicap};
pub use region::{chain, chains, liberties, neighbours, regions, surroundings};
pub use rules::{RuleSet, Superko};
pub use score::Score;
pub use seki::in_seki;
pub use status::read_out;
pub use tactics::Tactics;

use crate::board::Size;

/// The sides that a Go board may have.
pub const SIDES: RangeInclusive<u8> = 2..=25;

pub const DEFAULT_SIZE: Size = Size::square(19).unwrap();
