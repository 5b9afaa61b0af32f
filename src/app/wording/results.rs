//! How a game ended, and why.

use tr::tr;

use super::setup::player;
use super::text::joined;
use crate::app::labels::Listed;
use crate::board::Stone;
use crate::game::{GameSetup, GoRules, Outcome, Reason, Rules};
use crate::go::{RuleSet, Score};

pub fn result(outcome: Outcome, setup: &GameSetup) -> String {
    match outcome.winner {
        None if outcome == Outcome::VOID => tr!("No result"),
        None => tr!("Draw"),
        Some(winner) if setup.opponent() == Some(winner.other()) => tr!("You win"),
        Some(winner) if player(setup, winner) == "Tengen" => tr!("Tengen wins"),
        Some(winner) => tr!("{} wins", player(setup, winner)),
    }
}

/// The result with its cause, where the record tells one.
pub fn brief_result(outcome: Outcome, setup: &GameSetup) -> String {
    joined([result(outcome, setup), recorded_cause(outcome, setup.rules)])
}

pub(super) fn recorded_cause(outcome: Outcome, rules: Rules) -> String {
    match outcome.reason {
        // A record writes every draw alike, and every game without a result.
        Reason::Agreement | Reason::Void => String::new(),
        Reason::Count(margin) if margin != Score::ZERO => by_points(margin),
        _ => reason(outcome, rules),
    }
}

pub fn reason(outcome: Outcome, rules: Rules) -> String {
    let loser = outcome.winner.map(|winner| winner.other().label()).unwrap_or_default();
    match outcome.reason {
        Reason::Five => tr!("Five in a row"),
        Reason::Foul => tr!("Black played a forbidden point"),
        Reason::Capture => tr!("First capture"),
        Reason::FullBoard => tr!("The board is full"),
        Reason::Passes => tr!("Both players passed"),
        Reason::Count(Score::ZERO) => tr!("The count is level"),
        Reason::Count(margin) => match (outcome.winner, rules) {
            (Some(winner), Rules::Go(GoRules { rule_set: RuleSet::Chinese, .. })) => {
                format!("{} · {}", by_points(margin), in_stones(winner, margin))
            }
            _ => by_points(margin),
        },
        Reason::Resignation => tr!("{} resigned", loser),
        Reason::Time => tr!("{} ran out of time", loser),
        Reason::Agreement => tr!("By agreement"),
        Reason::Void => tr!("The position kept repeating"),
        Reason::Unstated => String::new(),
    }
}

fn by_points(margin: Score) -> String {
    if margin == Score::from(1) { tr!("By 1 point") } else { tr!("By {} points", margin) }
}

/// The margin in stones, as Chinese counting gives it: half the points, with fractions.
fn in_stones(winner: Stone, margin: Score) -> String {
    let stones = margin.points() / 2.0;
    let quarters = [(0.25, '¼'), (0.5, '½'), (0.75, '¾')];
    let amount = match quarters.into_iter().find(|&(share, _)| share == stones.fract()) {
        Some((_, fraction)) if stones < 1.0 => fraction.to_string(),
        Some((_, fraction)) => format!("{}{fraction}", stones.trunc()),
        None => stones.to_string(),
    };
    match winner {
        Stone::Black => tr!("in stones, B+{}", amount),
        Stone::White => tr!("in stones, W+{}", amount),
    }
}
