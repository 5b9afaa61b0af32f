//! Iterative deepening at the root.

use rand::Rng;

use super::parameters::{LateMove, MAX_NOISY_DOUBT, POLISH_NODES, Situation};
use super::query::{Depth, Query, Role};
use super::{Search, Searched};
use crate::engine::gomoku::budget::Exhausted;
use crate::engine::gomoku::cell::{Cell, CellSet};
use crate::engine::gomoku::score::{INFINITE, Score, is_forced, is_loss, nudged, win_at};

#[derive(Clone, Copy)]
struct RootMove {
    cell: Cell,
    doubt: f32,
    noise: Score,
}

/// The moves, best first, and what is known of the best.
#[derive(Clone)]
pub struct Ranking {
    moves: Vec<RootMove>,
    pub score: Option<Score>,
    /// The last iteration that ended.
    pub depth: i32,
    /// How many iterations in a row have agreed on the move.
    agreement: u32,
}

impl Ranking {
    pub fn best(&self) -> Cell {
        self.moves[0].cell
    }

    fn promote(&mut self, index: usize) {
        self.moves[..=index].rotate_right(1);
        if index > 0 {
            self.agreement = 0;
        }
    }

    /// The share of its time after which a search that saves time begins no iteration.
    fn patience(&self) -> f32 {
        0.12 + 0.38 / (1.0 + self.agreement as f32 / 2.0)
    }
}

impl Search<'_> {
    /// Ranks `moves`, which must be legal and at least one, without a search.
    pub fn rank(&mut self, moves: CellSet, rng: &mut impl Rng) -> Ranking {
        let noise = self.effort.noise;
        let root = |(cell, doubt)| {
            // Noise may pick a second-rate move, but not one that nobody would think of.
            let noise = if doubt <= MAX_NOISY_DOUBT { rng.random_range(0..=noise) } else { 0 };
            RootMove { cell, doubt, noise }
        };
        Ranking {
            moves: self.ordered(moves).map(root).collect(),
            score: None,
            depth: 0,
            agreement: 0,
        }
    }

    /// Improves the ranking until the budget ends, and shows it to `report` after each iteration.
    pub fn deepen(&mut self, ranking: &mut Ranking, mut report: impl FnMut(&mut Self, &Ranking)) {
        for depth in self.effort.first_depth..=self.effort.depth {
            self.iteration = depth;
            ranking.agreement += 1;
            if self.aspire(ranking, depth as Depth).is_err() {
                return;
            }
            ranking.depth = depth;
            report(self, ranking);
            if let Some(score) = ranking.score.filter(|&score| is_forced(score)) {
                // So deep a search leaves no quicker line past the horizon.
                if score.abs() >= win_at((depth / 2).max(3)) {
                    return;
                }
                self.budget.tighten(POLISH_NODES);
            }
            if self.effort.saves_time && self.budget.time_spent() > ranking.patience() {
                return;
            }
        }
    }

    /// Searches in an aspiration window around the last score, and widens it as needed.
    fn aspire(&mut self, ranking: &mut Ranking, depth: Depth) -> Result<(), Exhausted> {
        let mut width = self.parameters.aspiration_window.max(1.0) as Score;
        let (alpha, beta) = match ranking.score {
            Some(score) if depth >= 4.0 && !is_forced(score) => (score - width, score + width),
            _ => (-INFINITE, INFINITE),
        };
        let mut query = Query { depth, alpha, beta, role: Role::Principal };
        loop {
            let score = self.iterate(ranking, query)?;
            width = (2 * width).min(INFINITE);
            match score {
                _ if score <= query.alpha => query.alpha = (score - width).max(-INFINITE),
                _ if score >= query.beta => query.beta = (score + width).min(INFINITE),
                _ => return Ok(()),
            }
        }
    }

    /// Searches every root move. The ranking stays usable if the search is cut short.
    fn iterate(&mut self, ranking: &mut Ranking, mut query: Query) -> Searched {
        let had_hope = !ranking.score.is_some_and(is_loss);
        let mut best = -INFINITE;
        for index in 0..ranking.moves.len() {
            let score = self.try_root(ranking.moves[index], index, query).inspect_err(|_| {
                // A move that is not yet refuted is better than one that just has been.
                if had_hope && is_loss(best) {
                    ranking.promote(index);
                }
            })?;
            let is_rescue = had_hope && index > 0 && is_loss(best) && !is_loss(score);
            best = best.max(score);
            if score > query.alpha || is_rescue {
                ranking.promote(index);
            }
            if score > query.alpha {
                (query.alpha, ranking.score) = (score, Some(score));
            }
            if score >= query.beta {
                break;
            }
        }
        Ok(best)
    }

    fn try_root(&mut self, root: RootMove, tried: usize, query: Query) -> Searched {
        let RootMove { cell, doubt, noise } = root;
        let [alpha, beta] = [query.alpha, query.beta].map(|bound| nudged(bound, -noise));
        let next = Query { alpha, beta, ..query }.shallower(1.0);
        let score = match tried {
            0 => self.try_first(cell, next)?,
            _ => {
                let late = LateMove { tried, doubt, threat: self.position.ours().threat(cell) };
                let faces_three = self.position.faces_three();
                let situation = Situation { is_improving: true, faces_three };
                self.try_later(cell, next, self.parameters.reduction(query, late, situation))?
            }
        };
        Ok(nudged(score, noise))
    }
}
