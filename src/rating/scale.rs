//! The measured ratings of the levels, and what the board and a head start do to a game.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::pool::{ByPool, Pool};
use crate::board::Stone;
use crate::game::{GameSetup, Level, Rules};
use crate::gomoku::opening::OpeningRule;

/// The komi at which neither colour is favoured. A handicap stone is worth twice as much.
const FAIR_KOMI: f64 = 7.0;
/// The rating at which a head start has its listed worth.
const REFERENCE_RATING: f64 = 1500.0;
/// The board on which ranks are a stone apart.
const RANKED_SIDE: u8 = 19;
/// The kyu of the strongest program that the ranks are tied to.
const STRONGEST_ANCHOR: f64 = 3.0;
/// Above that, a rank is assumed to be this much. The levels waste handicap stones against each
/// other, and by those level 7 would be 7 dan.
const ELO_PER_HIGH_RANK: f64 = 300.0;

/// `tools/ratings` fits these numbers to its matches.
static MEASURED: LazyLock<ByPool<Scale>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/ratings.json")).expect("a test reads it")
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// The rating of each whole level.
    pub levels: [f64; 10],
    /// From the smallest board to the largest. Other sizes are interpolated.
    pub boards: Vec<BoardFactors>,
    /// A head start is worth more to stronger players: e to this power, for each 1,000 points.
    pub growth: f64,
    /// The kyu at the reference rating. Only Go has ranks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kyu: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardFactors {
    pub side: u8,
    /// How much a difference in rating counts on this board.
    pub spread: f64,
    /// The Elo that a head start of one brings.
    pub head_start: f64,
}

/// What decides a game's odds besides its players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    #[serde(rename = "game")]
    pub pool: Pool,
    #[serde(rename = "size")]
    pub side: u8,
    /// Black's head start: 1 for the first move of Gomoku, and the stones' worth in Go.
    pub head_start: f64,
}

/// A player's lead in Elo is `spread` times their lead in rating, plus `advantage`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub spread: f64,
    pub advantage: f64,
}

impl Conditions {
    pub fn of(setup: &GameSetup) -> Self {
        let head_start = match setup.rules {
            Rules::Gomoku(rules) => f64::from(rules.opening == OpeningRule::Free),
            Rules::Go(rules) => {
                let extra_stones = f64::from(rules.handicap.saturating_sub(1));
                extra_stones + (FAIR_KOMI - rules.komi.points()) / (2.0 * FAIR_KOMI)
            }
        };
        // Two decimals keep the log short.
        let head_start = (100.0 * head_start).round() / 100.0;
        Self { pool: Pool::of(setup.rules), side: setup.size.width(), head_start }
    }

    pub fn scale(self) -> &'static Scale {
        Scale::of(self.pool)
    }
}

impl Scale {
    pub fn of(pool: Pool) -> &'static Self {
        &MEASURED[pool]
    }

    pub fn rating_of(&self, level: Level) -> f64 {
        let numbers = Level::all().map(Level::value);
        interpolate(numbers.zip(self.levels), level.value())
    }

    /// Whether games on this board can be rated. On a smaller one, most are drawn or lopsided.
    pub fn covers(&self, side: u8) -> bool {
        self.boards.first().is_some_and(|smallest| side >= smallest.side)
    }

    /// Where the search for a new player's rating begins.
    pub fn middle(&self) -> f64 {
        self.levels[3].midpoint(self.levels[4])
    }

    /// The odds for the player who has `stone`, and the rating `own`.
    pub fn odds(&self, conditions: Conditions, stone: Stone, [own, other]: [f64; 2]) -> Odds {
        let board = self.board(conditions.side);
        let worth = board.head_start * self.growth_at(own.midpoint(other));
        let sign = if stone == Stone::Black { 1.0 } else { -1.0 };
        Odds { spread: board.spread, advantage: sign * conditions.head_start * worth }
    }

    /// The share of the points that the player who has `stone` can expect.
    pub fn expected_score(&self, conditions: Conditions, stone: Stone, ratings: [f64; 2]) -> f64 {
        let Odds { spread, advantage } = self.odds(conditions, stone, ratings);
        let lead = spread * (ratings[0] - ratings[1]) + advantage;
        1.0 / (1.0 + 10f64.powf(-lead / 400.0))
    }

    /// The level against which the player who has `stone` is nearest to an even chance.
    pub fn even_level(&self, conditions: Conditions, stone: Stone, rating: f64) -> Level {
        let levels = (10..=100).map(|tenths| Level::nearest(f64::from(tenths) / 10.0));
        let is_beatable = |&level: &Level| {
            self.expected_score(conditions, stone, [rating, self.rating_of(level)]) >= 0.49
        };
        levels.take_while(is_beatable).last().unwrap_or(Level::WEAKEST)
    }

    /// The kyu of a rating in Go, where 0 is 1 dan.
    pub fn kyu_of(&self, rating: f64) -> Option<f64> {
        let board = self.board(RANKED_SIDE);
        // The inverse of `kyu_by_stones`, at the strongest anchor.
        let points = (self.kyu? - STRONGEST_ANCHOR) * board.head_start / board.spread;
        let anchor =
            REFERENCE_RATING - 1000.0 / self.growth * (1.0 - points * self.growth / 1000.0).ln();
        if rating <= anchor {
            return self.kyu_by_stones(rating);
        }
        Some(STRONGEST_ANCHOR - (rating - anchor) * board.spread / ELO_PER_HIGH_RANK)
    }

    /// The kyu that follows from the handicap stones between a rating and the reference.
    pub fn kyu_by_stones(&self, rating: f64) -> Option<f64> {
        let board = self.board(RANKED_SIDE);
        // The integral of stones per point, which shrink as `growth_at` grows.
        let points = 1000.0 / self.growth * (1.0 - self.growth_at(rating).recip());
        Some(self.kyu? - points * board.spread / board.head_start)
    }

    /// Beyond the levels nothing was measured, so the growth stops there.
    fn growth_at(&self, rating: f64) -> f64 {
        let rating = rating.clamp(self.levels[0] - 1000.0, self.levels[9] + 1000.0);
        (self.growth * (rating - REFERENCE_RATING) / 1000.0).exp()
    }

    fn board(&self, side: u8) -> BoardFactors {
        let factor = |of: fn(&BoardFactors) -> f64| {
            interpolate(self.boards.iter().map(|it| (it.side.into(), of(it))), side.into())
        };
        BoardFactors {
            side,
            spread: factor(|it| it.spread),
            head_start: factor(|it| it.head_start),
        }
    }
}

/// The value at `x` on the line through `points`, which is level beyond their ends.
fn interpolate(points: impl Iterator<Item = (f64, f64)>, x: f64) -> f64 {
    let mut before: Option<(f64, f64)> = None;
    for (x1, y1) in points {
        if x <= x1 {
            return before.map_or(y1, |(x0, y0)| y0 + (y1 - y0) * (x - x0) / (x1 - x0));
        }
        before = Some((x1, y1));
    }
    before.map_or(0.0, |(_, y)| y)
}
