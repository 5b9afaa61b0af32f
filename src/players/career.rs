//! One player's games in one pool, and the rating that they lead to.

use chrono::NaiveDate;

use super::log_entry::GameResult;
use crate::board::Stone;
use crate::game::Level;
use crate::rating::{Pool, Rating, Score};

#[derive(Clone, Debug, Default)]
pub struct Career {
    /// With the day of the last game that moved it.
    rating: Option<(Rating, NaiveDate)>,
    /// Like the rating, but games that were lost in spite of undos or help lower it too.
    estimate: Option<(Rating, NaiveDate)>,
    /// The highest whole level beaten in a rated game with no handicap.
    pub best_level: Option<Level>,
    pub results: Results,
    pub games: Vec<Appearance>,
}

/// A player's part in a game.
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    /// The game's index in the history.
    pub game: usize,
    pub stone: Stone,
    /// The rating after the game, if that was rated.
    pub rating: Option<Rating>,
    /// Whether it was the first win against so high a level.
    pub is_best_win: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

impl Career {
    /// The rating on a day. It grows less certain while the player is away.
    pub fn rating(&self, day: NaiveDate) -> Option<Rating> {
        aged(self.rating, day)
    }

    /// What Match me goes by. A child who always takes moves back has no rating, but has this.
    pub fn estimate(&self) -> Option<f64> {
        self.estimate.map(|(rating, _)| rating.points())
    }

    /// The player's part in a game, and their rating before it.
    pub fn appearance(&self, game: usize) -> Option<(&Appearance, Option<Rating>)> {
        let index = self.games.binary_search_by_key(&game, |it| it.game).ok()?;
        Some((&self.games[index], self.games[..index].iter().rev().find_map(|it| it.rating)))
    }

    pub(super) fn add(
        &mut self,
        game: usize,
        result: &GameResult,
        stone: Stone,
        opponent: Option<Rating>,
    ) {
        let (score, day) = (Score::of(result.winner, stone), result.date);
        let after =
            |own| Rating::after_game(aged(own, day), opponent, result.conditions, stone, score);
        let is_rated = result.unrated.is_none();
        let rating = is_rated.then(|| after(self.rating));
        let is_telling =
            result.unrated.is_some_and(|it| it.is_assistance() && score == Score::Loss);
        self.estimate = match rating {
            Some(rating) if self.estimate == self.rating => Some((rating, day)),
            _ if is_rated || is_telling => Some((after(self.estimate), day)),
            _ => self.estimate,
        };
        self.rating = rating.map(|rating| (rating, day)).or(self.rating);

        let level = result.sides[stone.other()].level().map(Level::floor);
        let is_best_win = is_rated
            && score == Score::Win
            && !has_handicap(result, stone)
            && level > self.best_level;
        if is_best_win {
            self.best_level = level;
        }
        self.results.add(score);
        self.games.push(Appearance { game, stone, rating, is_best_win });
    }
}

impl Results {
    pub const fn games(self) -> usize {
        self.won + self.drawn + self.lost
    }

    /// A draw is half a point.
    pub fn points(self) -> f64 {
        self.won as f64 + self.drawn as f64 / 2.0
    }

    pub const fn add(&mut self, score: Score) {
        match score {
            Score::Win => self.won += 1,
            Score::Draw => self.drawn += 1,
            Score::Loss => self.lost += 1,
        }
    }
}

impl std::iter::Sum for Results {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, it| Self {
            won: sum.won + it.won,
            drawn: sum.drawn + it.drawn,
            lost: sum.lost + it.lost,
        })
    }
}

fn aged(rating: Option<(Rating, NaiveDate)>, day: NaiveDate) -> Option<Rating> {
    rating.map(|(rating, last)| rating.idle((day - last).num_days()))
}

/// Whether the player had a stone's worth of points or more for nothing.
fn has_handicap(result: &GameResult, stone: Stone) -> bool {
    let sign = if stone == Stone::Black { 1.0 } else { -1.0 };
    result.conditions.pool == Pool::Go && sign * result.conditions.head_start >= 1.0
}
