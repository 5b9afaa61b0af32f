//! What the player is told about a record that opened with faults.

use tr::tr;

use super::{Illegal, excerpt};
use crate::go::Score;

/// A fault in a record that did not keep it from opening.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("{}", tr!("The file ends in the middle of a game, and was read as far as it goes"))]
    Truncated,
    #[error("{}", tr!("Some characters are not valid {}, and were replaced", .0))]
    Undecodable(&'static str),
    #[error("{}", tr!("The encoding {} is a guess, so names and comments may be wrong", .0))]
    GuessedEncoding(&'static str),
    #[error("{}", tr!("The komi is inferred to be {}, though the record says {}", .komi, .written))]
    InferredKomi { written: Score, komi: Score },
    #[error("{}", tr!("A later version of Tengen wrote this record. Its rules may not be shown correctly"))]
    LaterVersion,
    #[error("{}", tr!("Stray text on line {} was passed over", .line))]
    StrayText { line: usize },
    #[error("{}", tr!("Several moves shared a node, and each was given its own"))]
    StackedMoves,
    #[error("{}", tr!("{}[{}] makes no sense, and was passed over", .name, .value))]
    BadValue { name: String, value: String },
    #[error("{}", tr!("Move {} at {} is illegal, and was played anyway. {}", .number, .point, .reason))]
    IllegalMove { number: usize, point: String, reason: Illegal },
}

impl Warning {
    /// Whether writing the record back would leave out part of the file, or might garble it.
    pub const fn loses_text(&self) -> bool {
        self.is_about_encoding() || matches!(self, Self::Truncated | Self::StrayText { .. })
    }

    /// Whether reading the file in another encoding might mend it.
    pub const fn is_about_encoding(&self) -> bool {
        matches!(self, Self::Undecodable(_) | Self::GuessedEncoding(_))
    }

    pub fn is_about(&self, property: &str) -> bool {
        match self {
            Self::BadValue { name, .. } => name == property,
            Self::InferredKomi { .. } => property == "KM",
            _ => false,
        }
    }

    pub fn bad_value(name: &str, value: &str) -> Self {
        Self::BadValue { name: name.into(), value: excerpt(value) }
    }
}
