//! Glicko-2, with each game as a rating period of its own.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::scale::{Conditions, Odds};
use crate::board::Stone;

/// A new player may be at any level, so the deviation starts as wide as the levels are.
const FIRST_DEVIATION: f64 = 1500.0;
/// Glicko-2 takes a few games to say more than they can, and then never reaches a distant level.
/// So the deviation falls no faster than the number of games to this power.
const SETTLING: f64 = 1.2;
/// The same simplification overshoots after an upset, while the deviation is wide.
const MAX_CHANGE: f64 = 400.0;
/// A lead in Elo beyond this is as good as a sure win, and would only make the arithmetic overflow.
const MAX_LEAD: f64 = 1500.0;
const LOWEST: f64 = 100.0;
const PROVISIONAL_ABOVE: f64 = 110.0;
/// Time away widens the deviation, as far as this.
const MAX_IDLE_DEVIATION: f64 = 350.0;
/// What a day away adds to the deviation's square. A settled rating is provisional after 3 months.
const DAILY_VARIANCE: f64 = 100.0;
/// The levels' ratings are measured, and so are nearly certain.
const LEVEL_DEVIATION: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    glicko: Glicko2Rating,
    games: u32,
}

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Win,
    Draw,
    Loss,
}

impl Score {
    pub fn of(winner: Option<Stone>, stone: Stone) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == stone { Self::Win } else { Self::Loss })
    }
}

impl Rating {
    /// The rating of one of the computer's levels.
    pub fn fixed(points: f64) -> Self {
        Self::new(points, LEVEL_DEVIATION)
    }

    pub const fn points(self) -> f64 {
        self.glicko.rating
    }

    pub const fn deviation(self) -> f64 {
        self.glicko.deviation
    }

    pub fn is_provisional(self) -> bool {
        self.deviation() > PROVISIONAL_ABOVE
    }

    /// The rating after so many days without a game.
    #[must_use]
    pub fn idle(mut self, days: i64) -> Self {
        let widened = (self.deviation().powi(2) + DAILY_VARIANCE * days.max(0) as f64).sqrt();
        self.glicko.deviation = widened.min(MAX_IDLE_DEVIATION).max(self.deviation());
        self
    }

    /// The rating of the player who had `stone`, after a game. A player who has no rating yet is
    /// taken to have chosen an even game, but losing it places nobody above the middle.
    pub fn after_game(
        own: Option<Self>,
        opponent: Option<Self>,
        conditions: Conditions,
        stone: Stone,
        score: Score,
    ) -> Self {
        let scale = conditions.scale();
        let guess = |other: Option<Self>, stone, has_lost: bool| {
            let Some(other) = other.map(Self::points) else {
                return Self::new(scale.middle(), FIRST_DEVIATION);
            };
            let Odds { spread, advantage } = scale.odds(conditions, stone, [other; 2]);
            let even = other - advantage / spread;
            Self::new(if has_lost { even.min(scale.middle()) } else { even }, FIRST_DEVIATION)
        };
        let other = opponent.unwrap_or_else(|| guess(own, stone.other(), score == Score::Win));
        let own = own.unwrap_or_else(|| guess(opponent, stone, score == Score::Loss));
        own.after(other, scale.odds(conditions, stone, [own.points(), other.points()]), score)
    }

    fn after(self, opponent: Self, odds: Odds, score: Score) -> Self {
        // Glicko-2 expects Elo, so both ratings are converted to this game's, and the change back.
        let in_game = |player: Self, rating: f64| Glicko2Rating {
            rating,
            deviation: odds.spread * player.deviation(),
            ..player.glicko
        };
        let lead = odds.spread * (self.points() - opponent.points()) + odds.advantage;
        let outcome = match score {
            Score::Win => Outcomes::WIN,
            Score::Draw => Outcomes::DRAW,
            Score::Loss => Outcomes::LOSS,
        };
        let own = in_game(self, lead.clamp(-MAX_LEAD, MAX_LEAD));
        let (new, _) = glicko2(&own, &in_game(opponent, 0.0), &outcome, &Glicko2Config::new());

        let games = self.games.saturating_add(1);
        let change = ((new.rating - own.rating) / odds.spread).clamp(-MAX_CHANGE, MAX_CHANGE);
        let least = FIRST_DEVIATION / (f64::from(games) + 1.0).powf(SETTLING);
        let deviation = (new.deviation / odds.spread).max(least);
        let rating = (self.points() + change).max(LOWEST);
        Self { glicko: Glicko2Rating { rating, deviation, ..new }, games }
    }

    fn new(points: f64, deviation: f64) -> Self {
        Self {
            glicko: Glicko2Rating { rating: points, deviation, ..Glicko2Rating::new() },
            games: 0,
        }
    }
}
