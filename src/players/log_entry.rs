//! The lines of `results.jsonl`.

use chrono::NaiveDate;
use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::opening::opening_code;
use crate::board::{ByStone, Stone};
use crate::game::{Level, Outcome, Phase, ProfileId, Table};
use crate::rating::{Conditions, Unrated};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LogEntry {
    /// Of several for one game, the first counts.
    Result(GameResult),
    /// Of several for one game, the last counts.
    Accuracy(Accuracy),
    /// The library's games from before the log are in it now.
    Imported { version: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    pub id: CompactString,
    pub date: NaiveDate,
    pub conditions: Conditions,
    pub sides: ByStone<Side>,
    pub winner: Option<Stone>,
    pub moves: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrated: Option<Unrated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<CompactString>,
    /// The id of the round-robin that the game belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_robin: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Player(ProfileId),
    Level(Level),
    /// The name of a guest, an external engine or a friend on the network.
    Other(CompactString),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accuracy {
    pub id: CompactString,
    pub percent: ByStone<Option<u8>>,
}

impl GameResult {
    /// `None` unless the game has a result, and one of `owners` has played in it.
    pub fn of(
        table: &Table,
        id: &str,
        owners: ByStone<Option<ProfileId>>,
        date: NaiveDate,
    ) -> Option<Self> {
        let Phase::Over(outcome) = table.phase() else { return None };
        if outcome == Outcome::VOID || !table.has_begun() || owners.black == owners.white {
            return None;
        }
        let sides = Side::both(table, owners);
        Some(Self {
            id: id.into(),
            date,
            conditions: Conditions::of(table.setup()),
            winner: outcome.winner,
            moves: table.position().move_count(),
            unrated: Self::why_unrated(table, owners),
            opening: opening_code(table.position()),
            round_robin: None,
            sides,
        })
    }

    /// Why the game would be unrated if it ended now.
    pub fn why_unrated(table: &Table, owners: ByStone<Option<ProfileId>>) -> Option<Unrated> {
        let ByStone { black, white } = Side::both(table, owners);
        match (black, white) {
            (Side::Other(_), _) | (_, Side::Other(_)) => Some(Unrated::UnknownOpponent),
            _ => Unrated::of(table),
        }
    }

    /// Whether the table shows this ending, and not another that came after an undo.
    pub fn is_shown_by(&self, table: &Table) -> bool {
        matches!(table.phase(), Phase::Over(outcome) if outcome.winner == self.winner)
            && table.position().move_count() == self.moves
    }
}

impl Side {
    fn both(table: &Table, owners: ByStone<Option<ProfileId>>) -> ByStone<Self> {
        ByStone::from_fn(|stone| {
            let player = &table.setup().players[stone];
            match (owners[stone], player.level()) {
                (Some(id), _) => Self::Player(id),
                (None, Some(level)) => Self::Level(level),
                (None, None) => Self::Other(player.name.chars().take(40).collect()),
            }
        })
    }

    pub const fn player(&self) -> Option<ProfileId> {
        if let Self::Player(id) = self { Some(*id) } else { None }
    }

    pub const fn level(&self) -> Option<Level> {
        if let Self::Level(level) = self { Some(*level) } else { None }
    }
}
