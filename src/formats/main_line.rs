use std::time::Duration;

use super::{Fault, WriteError};
use crate::board::{Size, Stone};
use crate::game::{GameKind, GameSetup, Played, Record, excerpt, property};

/// A game as the simpler formats store it: alternating moves from an empty board.
pub struct MainLine {
    pub kind: GameKind,
    pub size: Size,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub played: Played,
    /// The time that this player has used in the whole game so far.
    pub time_used: Option<Duration>,
}

impl MainLine {
    pub fn of(record: &Record) -> Result<Self, WriteError> {
        let kind = GameKind::of(record)?;
        let size = GameSetup::read(record, kind, &mut Vec::new())?.size;
        let mut steps = Vec::new();
        for node in record.line_from(Record::ROOT) {
            if record.has_setup(node) {
                return Err(WriteError::Setup);
            }
            let Some(text) = record.get(node, "B").or_else(|| record.get(node, "W")) else {
                continue;
            };
            let played = property::played(record, node, size)
                .ok_or_else(|| Fault::OffBoard(excerpt(&text), size))?;
            if played.stone != Stone::BOTH[steps.len() % 2] {
                return Err(WriteError::OutOfTurn { number: steps.len() + 1 });
            }
            let time_used = record.get(node, property::TIME_USED);
            steps.push(Step {
                played,
                time_used: time_used.and_then(|it| property::parse_seconds(&it)),
            });
        }
        Ok(Self { kind, size, steps })
    }
}
