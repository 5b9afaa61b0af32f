//! How a game stands: the turn, the clocks, the count, and what an engine makes of it.

use tr::tr;

use super::text::{joined, time};
use crate::app::labels::Listed;
use crate::board::Stone;
use crate::engine::analysis::Evaluation;
use crate::engine::go::Estimate;
use crate::game::{Clock, Position, Table, TimeControl};

pub fn turn(stone: Stone) -> String {
    match stone {
        Stone::Black => tr!("Black to move"),
        Stone::White => tr!("White to move"),
    }
}

pub fn prisoners(position: &Position, captor: Stone) -> String {
    position.go_scoring().map(|it| tr!("Captures: {}", it.prisoners(captor))).unwrap_or_default()
}

/// The overtime that a player has beyond the displayed time.
pub fn overtime(control: TimeControl, clock: Clock) -> String {
    match (control, clock.overtime()) {
        (TimeControl::ByoYomi { periods, period, .. }, None) => {
            format!("+ {periods} × {}", time(period.as_secs()))
        }
        (TimeControl::Canadian { stones, period, .. }, None) => {
            format!("+ {} / {stones}", time(period.as_secs()))
        }
        (TimeControl::ByoYomi { .. }, Some(1)) => tr!("Last period"),
        (TimeControl::ByoYomi { .. }, Some(left)) => tr!("{} periods", left),
        (_, Some(1)) => tr!("Last stone"),
        (_, Some(left)) => tr!("{} stones", left),
        (_, None) => String::new(),
    }
}

pub fn counting(table: &Table) -> String {
    let has_dead_stones =
        table.position().go_scoring().is_some_and(|it| it.rules().rule_set.removes_dead_stones());
    if has_dead_stones {
        tr!("Check the dead stones")
    } else {
        tr!("The board counts as it stands")
    }
}

/// How the running count stands.
pub fn lead(table: &Table) -> String {
    match table.scoring().and_then(|scoring| scoring.count.lead()) {
        Some((leader, margin)) => tr!("{} leads by {}", leader.label(), margin),
        None => tr!("The count is level"),
    }
}

/// Why the running count may not mean much, as a heading and a line of advice.
pub fn open_borders(table: &Table) -> Option<(String, String)> {
    let borders = &table.scoring()?.borders;
    if borders.is_wide_open {
        return Some((tr!("The game is not finished"), tr!("Much of the board is undecided.")));
    }
    let gap = table.position().name(*borders.gaps.first()?);
    Some((tr!("The border is open at {}", gap), tr!("An open area counts for nobody.")))
}

/// The leader's chances and lead, or the forced win. `evaluation` is from Black's side.
pub fn standing(evaluation: Evaluation) -> String {
    let leader = if evaluation.chances >= 0.5 { Stone::Black } else { Stone::White };
    let chances = (100.0 * evaluation.for_black(leader).chances).round();
    match evaluation.five {
        Some(0) => tr!("{} wins", leader.label()),
        Some(moves) => tr!("{} wins in {}", leader.label(), moves),
        None => joined([format!("{} {chances}%", leader.label()), lead_mark(evaluation)]),
    }
}

/// The lead as SGF writes a result, such as `B+2.5`.
pub fn lead_mark(evaluation: Evaluation) -> String {
    let mark = |lead: f32| format!("{}+{:.1}", if lead < 0.0 { 'W' } else { 'B' }, lead.abs());
    evaluation.lead.map(mark).unwrap_or_default()
}

pub fn lead_guess(estimate: &Estimate) -> String {
    let leader = if estimate.lead > 0.0 { Stone::White } else { Stone::Black };
    match estimate.lead.abs().round() {
        _ if estimate.is_count && estimate.lead == 0.0 => tr!("The count is level"),
        _ if estimate.is_count => tr!("{} leads by {}", leader.label(), estimate.lead.abs()),
        0.0 => tr!("The game is about level"),
        margin => tr!("{} leads by about {}", leader.label(), margin),
    }
}

pub fn estimate(estimate: &Estimate) -> String {
    tr!("Estimate: {}", lead_guess(estimate))
}
