//! The ratings of puzzles and of their solvers. A first try is a game between the two.

use std::collections::{BTreeMap, HashMap};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Pool;
use crate::game::ProfileId;

/// A beginner's, since a set that is too easy puts nobody off.
const FIRST_RATING: f64 = 800.0;
/// A puzzle's first rating rests on a few dozen tries by the computer.
const PUZZLE_DEVIATION: f64 = 150.0;
/// A player who practises gets better, so their rating never settles further than this.
const LEAST_DEVIATION: f64 = 75.0;

/// A player's first try at a built-in puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstTry {
    pub puzzle: String,
    pub pool: Pool,
    /// The puzzle's rating before anyone had tried it.
    pub rating: u16,
    pub date: NaiveDate,
    /// Whether it was solved with no wrong move and no hint.
    pub clean: bool,
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

/// What follows from everyone's first tries in one game.
#[derive(Clone, Debug, Default)]
pub struct PuzzleRatings {
    /// Each player's rating after each of their tries.
    players: BTreeMap<ProfileId, Vec<Glicko2Rating>>,
    puzzles: HashMap<String, Glicko2Rating>,
}

impl PuzzleRatings {
    /// Each player's tries must be in the order in which they were made.
    pub fn new(mut tries: Vec<(ProfileId, &FirstTry)>) -> Self {
        let mut ratings = Self::default();
        tries.sort_by_key(|(_, it)| it.date);
        tries.into_iter().for_each(|(player, it)| ratings.add(player, it));
        ratings
    }

    fn add(&mut self, player: ProfileId, first_try: &FirstTry) {
        let unproven = Glicko2Rating::new();
        let history = self.players.entry(player).or_default();
        let own =
            history.last().copied().unwrap_or(Glicko2Rating { rating: FIRST_RATING, ..unproven });
        let rating = first_try.rating.into();
        let puzzle = self.puzzles.entry(first_try.puzzle.clone());
        let puzzle =
            puzzle.or_insert(Glicko2Rating { rating, deviation: PUZZLE_DEVIATION, ..unproven });
        let outcome = if first_try.clean { Outcomes::WIN } else { Outcomes::LOSS };
        let (own, other) = glicko2(&own, puzzle, &outcome, &Glicko2Config::new());
        history.push(Glicko2Rating { deviation: own.deviation.max(LEAST_DEVIATION), ..own });
        *puzzle = other;
    }

    /// The player's first rating, and then that after each try.
    pub fn history(&self, player: ProfileId) -> Vec<f64> {
        let later = self.players.get(&player).into_iter().flatten().map(|it| it.rating);
        [FIRST_RATING].into_iter().chain(later).collect()
    }

    pub fn of_player(&self, player: ProfileId) -> f64 {
        self.players.get(&player).and_then(|it| it.last()).map_or(FIRST_RATING, |it| it.rating)
    }

    pub fn of_puzzle(&self, id: &str, first_rating: u16) -> f64 {
        self.puzzles.get(id).map_or(first_rating.into(), |it| it.rating)
    }
}
