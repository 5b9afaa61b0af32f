//! Iterative deepening over the moves of the position that was asked about.

use std::cmp::Reverse;

use rand::Rng;
use rand::seq::SliceRandom;

use super::Search;
use super::alpha_beta::Query;
use super::budget::Exhausted;
use super::parameters::{Depth, MOVE, POLISH_NODES, reduction};
use super::score::{INFINITE, Score, is_forced, is_loss, nudged, win_at};
use crate::engine::gomoku::cell::Cell;
use crate::engine::gomoku::pattern::Threat;

struct RootMove {
    cell: Cell,
    whim: Score,
}

/// The moves, best first, and the score of the best once it has one.
struct Ranking {
    moves: Vec<RootMove>,
    score: Option<Score>,
}

impl Ranking {
    fn promote(&mut self, index: usize) {
        self.moves[..=index].rotate_right(1);
    }
}

impl Search<'_> {
    /// The best move that the budget finds, or `None` if no move is legal.
    pub fn best_move(&mut self, rng: &mut impl Rng) -> Option<Cell> {
        let mut ranking = self.rank_by_urgency(rng)?;
        let is_settled = self.position.ours().has(Threat::Five) || self.position.is_dead();
        if ranking.moves.len() > 1 && !is_settled {
            self.deepen(&mut ranking);
        }
        ranking.moves.first().map(|best| best.cell)
    }

    /// The score of the position, unless no move is legal or the budget ends too soon.
    pub fn appraise(&mut self, rng: &mut impl Rng) -> Option<Score> {
        self.foregone().or_else(|| {
            let mut ranking = self.rank_by_urgency(rng)?;
            self.deepen(&mut ranking);
            ranking.score
        })
    }

    fn rank_by_urgency(&self, rng: &mut impl Rng) -> Option<Ranking> {
        let cells = self.position.sensible_moves()?.into_iter();
        let mut moves: Vec<_> = cells
            .map(|cell| RootMove { cell, whim: rng.random_range(0..=self.effort.whim) })
            .collect();
        moves.shuffle(rng);
        moves.sort_by_key(|root| Reverse(self.position.urgency(root.cell)));
        Some(Ranking { moves, score: None })
    }

    fn deepen(&mut self, ranking: &mut Ranking) {
        for depth in 1..=self.effort.depth {
            if self.iterate(ranking, depth * MOVE).is_err() {
                return;
            }
            if let Some(score) = ranking.score.filter(|&score| is_forced(score)) {
                // A line this short leaves no quicker one past the horizon.
                if score.abs() >= win_at(depth + 2) {
                    return;
                }
                self.budget.tighten(POLISH_NODES);
            }
        }
    }

    /// Searches every move to `depth`. The ranking is of use even if that is cut short.
    fn iterate(&mut self, ranking: &mut Ranking, depth: Depth) -> Result<(), Exhausted> {
        let had_hope = !ranking.score.is_some_and(is_loss);
        let mut best = -INFINITE;
        for index in 0..ranking.moves.len() {
            let score =
                self.try_root(&ranking.moves[index], index, depth, best).inspect_err(|_| {
                    // A move that is not yet refuted is better than one that just has been.
                    if had_hope && is_loss(best) {
                        ranking.promote(index);
                    }
                })?;
            if score > best {
                best = score;
                ranking.score = Some(score);
                ranking.promote(index);
            }
        }
        Ok(())
    }

    fn try_root(
        &mut self,
        &RootMove { cell, whim }: &RootMove,
        tried: usize,
        depth: Depth,
        best: Score,
    ) -> Result<Score, Exhausted> {
        let query = Query { depth: depth - MOVE, alpha: nudged(best, -whim), beta: INFINITE };
        let score = match tried {
            0 => self.try_first(cell, query)?,
            _ => self.try_later(cell, query, reduction(depth, tried as u32) / 2)?,
        };
        Ok(nudged(score, whim))
    }
}
