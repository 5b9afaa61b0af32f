//! Whom the coach is talking to.

use super::context::Context;
use crate::board::{ByStone, Stone};
use crate::coach::review::Student;
use crate::game::{GameSetup, Level};
use crate::rating::Conditions;

/// The player at the window. Until they have a rating, their opponent's level stands for theirs.
pub fn of(setup: &GameSetup, cx: &Context) -> Student {
    let conditions = Conditions { head_start: 0.0, ..Conditions::of(setup) };
    let career = cx.ledger.history().career(cx.player(), conditions.pool);
    let rating = career.and_then(|it| it.estimate());
    let level = rating.map(|it| conditions.scale().even_level(conditions, Stone::Black, it));
    Student {
        sides: ByStone::from_fn(|stone| Some(stone) != setup.opponent()),
        level: level.or(setup.level()).unwrap_or(Level::LADDER[4]),
    }
}
