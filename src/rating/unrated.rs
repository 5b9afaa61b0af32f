use serde::{Deserialize, Serialize};

use super::pool::Pool;
use super::scale::Scale;
use crate::game::{Phase, Table};

/// Why a game moves nobody's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unrated {
    Undo,
    Help,
    LevelChanged,
    FromPosition,
    /// It was finished in a saved or pasted copy, which is as good as an undo.
    Copy,
    /// The computer lost a count that was made before both sides had passed.
    CountedEarly,
    SmallBoard,
    CaptureGo,
    /// The opponent is a guest, an external engine or a friend on the network.
    UnknownOpponent,
}

impl Unrated {
    /// What the game itself says. It cannot tell whether the opponent has a rating.
    pub fn of(table: &Table) -> Option<Self> {
        let person = table.setup().builtin().map(|computer| computer.other());
        let has_won = matches!(table.phase(), Phase::Over(it) if it.winner == person);
        let scale = Scale::of(Pool::of(table.setup().rules));
        let causes = [
            (table.setup().rules.is_capture_go(), Self::CaptureGo),
            (!scale.covers(table.setup().size.width()), Self::SmallBoard),
            (table.is_from_position(), Self::FromPosition),
            (table.is_copy(), Self::Copy),
            (table.has_changed_level(), Self::LevelChanged),
            (table.has_undos(), Self::Undo),
            (table.was_helped(), Self::Help),
            (person.is_some() && has_won && table.is_counted_early(), Self::CountedEarly),
        ];
        causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause))
    }

    /// Whether the player only had it easier, so that a loss still says how strong they are.
    pub const fn is_assistance(self) -> bool {
        matches!(self, Self::Undo | Self::Help)
    }
}
