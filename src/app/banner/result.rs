//! The result, and the natural step after it.

use tr::tr;

use super::{Banner, Ending, offer};
use crate::app::command::Command;
use crate::app::{App, wording};
use crate::board::Stone;
use crate::game::{Outcome, Table};

pub fn banner(table: &Table, outcome: Outcome, app: &App) -> Banner {
    let setup = table.setup();
    let ending = match outcome.winner {
        Some(winner) if setup.players[winner].is_here() => Ending::Won,
        Some(winner) if setup.players[winner.other()].is_here() => Ending::Lost,
        _ => Ending::Neither,
    };
    let rematch = offer(tr!("Rematch"), Command::Rematch);
    let review = offer(tr!("Review"), Command::ToggleReview);
    // With an adaptive level, Rematch already takes the step.
    let level = match setup.builtin() {
        Some(_) if app.settings().seating(setup.rules.kind()).adaptive => None,
        computer => computer.and_then(|stone| setup.players[stone].level()),
    };
    let other_level = |step, command| {
        let next = level?.shifted(step);
        if Some(next) == level { None } else { offer(tr!("Play level {}", next), command) }
    };
    let (primary, secondary, tertiary) = match (ending, other_level(1, Command::LevelUp)) {
        (Ending::Won, harder @ Some(_)) if table.is_fair() => (harder, rematch, review),
        (Ending::Lost, _) => (rematch, review, other_level(-1, Command::LevelDown)),
        _ => (rematch, review, None),
    };
    let score = app.wins().map(|wins| {
        let [black, white] = Stone::BOTH.map(|stone| wording::player(setup, stone));
        format!("{black} {} – {} {white}", wins.black, wins.white)
    });
    let help = table.was_helped().then(|| tr!("With help"));
    Banner {
        title: wording::result(outcome, setup),
        detail: wording::joined([wording::reason(outcome, setup.rules)].into_iter().chain(help)),
        score: score.unwrap_or_default(),
        ending: Some(ending),
        primary,
        secondary,
        tertiary,
    }
}
