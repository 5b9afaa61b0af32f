//! The handicap that a result calls for.

use super::{GameSetup, GoRules, Outcome, Reason, Rules};
use crate::board::Stone;
use crate::go;

/// About twice the usual komi, on any board.
const POINTS_PER_STONE: f64 = 14.0;

impl GameSetup {
    /// The same game of Go with more or fewer stones, such that it might have been close.
    pub fn rebalanced(&self, outcome: Outcome) -> Option<Self> {
        let (Rules::Go(rules), Some(winner)) = (self.rules, outcome.winner) else { return None };
        let change = match outcome.reason {
            // One game says little, so only half of a wide margin is made up for.
            Reason::Count(margin) => (margin.points() / POINTS_PER_STONE / 2.0).round() as i32,
            Reason::Resignation => 1 + i32::from(self.size.width() > 13),
            _ => 0,
        };
        // Black has one stone in an even game. With none, the other player would take Black.
        let had = i32::from(rules.handicap.max(1));
        let due = if winner == Stone::White { had + change } else { had - change };
        let most = go::max_fixed_handicap(self.size).min(self.size.width() / 2 + 1);
        let stones = if due > 0 { due } else { 1 - due }.min(i32::from(most).max(had)) as u8;
        let handicap = if stones < 2 { 0 } else { stones };
        let komi = rules.rule_set.default_komi(handicap);
        let mut setup =
            Self { rules: Rules::Go(GoRules { handicap, komi, ..rules }), ..self.clone() };
        if due <= 0 {
            setup.exchange_players();
        }
        let is_new = handicap != rules.handicap || (due <= 0 && handicap > 0);
        (change > 0 && is_new).then_some(setup)
    }
}
