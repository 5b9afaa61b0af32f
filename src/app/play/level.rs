//! Moving the computer's level with the player's results.

use tr::tr;

use crate::app::context::Context;
use crate::app::labels::Listed;
use crate::app::notices::{Hint, Remedy};
use crate::app::wording;
use crate::game::{Outcome, Table};

/// Steps from the game's own level, so that a result that is undone and redone counts once.
pub fn adapt(table: &Table, outcome: Outcome, cx: &mut Context) {
    let (setup, kind) = (table.setup(), table.setup().rules.kind());
    let Some(computer) = setup.builtin().filter(|_| cx.settings().seating(kind).adaptive) else {
        return;
    };
    let step = match outcome.winner {
        Some(winner) if winner == computer => -1,
        Some(_) if table.is_fair() => 1,
        _ => return,
    };
    let Some(level) = setup.players[computer].level() else { return };
    let next = level.shifted(step);
    let before = cx.change_settings(|it| std::mem::replace(&mut it.seating_mut(kind).level, next));
    let text = tr!("The next game is at level {} · {}", next, next.label());
    if let Some(setup) = setup.rebalanced(outcome) {
        let advice = wording::handicap_advice(&setup, level);
        let text = if next == level { advice } else { format!("{text}\n{advice}") };
        cx.advise(Hint::offering(text, Remedy::Rebalance));
    } else if before != next {
        cx.hint(text);
    }
}
