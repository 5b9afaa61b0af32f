//! What a player's page shows of their games.

use std::collections::BTreeMap;

use compact_str::CompactString;

use super::career::{Career, Results};
use super::history::History;
use super::log_entry::Side;
use crate::board::ByStone;
use crate::game::{Level, ProfileId};
use crate::rating::Score;

#[derive(Clone, Debug, Default)]
pub struct Breakdown {
    /// The rating after each rated game, from the first.
    pub ratings: Vec<f64>,
    /// The accuracy of each game that has one, from the first.
    pub accuracies: Vec<f64>,
    pub by_opponent: BTreeMap<Rival, Results>,
    pub by_colour: ByStone<Results>,
    pub by_opening: BTreeMap<CompactString, Results>,
}

/// An opponent, or the levels from one whole number to the next.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rival {
    Level(Level),
    Player(ProfileId),
    Other(CompactString),
}

impl Breakdown {
    pub fn of(career: &Career, history: &History) -> Self {
        let mut breakdown = Self::default();
        for appearance in &career.games {
            let (game, stone) = (&history.games()[appearance.game], appearance.stone);
            let score = Score::of(game.result.winner, stone);
            let rival = match &game.result.sides[stone.other()] {
                Side::Player(id) => Rival::Player(game.owners[stone.other()].unwrap_or(*id)),
                Side::Level(level) => Rival::Level(level.floor()),
                Side::Other(name) => Rival::Other(name.clone()),
            };
            breakdown.ratings.extend(appearance.rating.map(|it| it.points()));
            breakdown.accuracies.extend(game.accuracy[stone].map(f64::from));
            breakdown.by_opponent.entry(rival).or_default().add(score);
            breakdown.by_colour[stone].add(score);
            if let Some(opening) = &game.result.opening {
                breakdown.by_opening.entry(opening.clone()).or_default().add(score);
            }
        }
        breakdown
    }
}
