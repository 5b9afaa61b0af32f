//! Principal-variation search below the root.

use super::budget::Exhausted;
use super::parameters::{
    DEEPEST_PLY, DEFENCE_COST, DEFENCE_EXTENSION, Depth, FUTILITY_DEPTH, FUTILITY_MARGIN,
    KILLER_BONUS, MOVE, NULL_MOVE_DEPTH, NULL_MOVE_REDUCTION, move_limit, reduction,
};
use super::score::{DRAW, INFINITE, Score, is_forced, is_loss, is_win, loss_at, win_at};
use super::table::{Bound, Entry};
use super::{Search, Searched};
use crate::engine::gomoku::cell::{Cell, CellSet};
use crate::engine::gomoku::moves::BestFirst;
use crate::engine::gomoku::pattern::Threat;

/// What a node is asked: its score, if between `alpha` and `beta`, as seen `depth` deep.
#[derive(Clone, Copy)]
pub struct Query {
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
}

impl Query {
    /// The same question, put to the opponent.
    const fn reversed(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, ..self }
    }

    pub const fn shallower(self, by: Depth) -> Self {
        Self { depth: self.depth - by, ..self }
    }

    /// Asks only whether the score exceeds `alpha`.
    const fn scout(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    const fn is_scout(self) -> bool {
        self.beta == self.alpha + 1
    }
}

impl Search<'_> {
    /// Scores the move that is expected to be best.
    pub(super) fn try_first(&mut self, cell: Cell, query: Query) -> Searched {
        self.after(cell, |search| search.node(query.reversed()))
    }

    /// Scores a later move, which earns the full depth and window only by beating `alpha`.
    pub(super) fn try_later(&mut self, cell: Cell, query: Query, reduction: Depth) -> Searched {
        self.after(cell, |search| {
            let mut score = -search.node(query.scout().shallower(reduction).reversed())?;
            if score > query.alpha && reduction > 0 {
                score = -search.node(query.scout().reversed())?;
            }
            if score > query.alpha && score < query.beta {
                score = -search.node(query.reversed())?;
            }
            Ok(-score)
        })
    }

    fn node(&mut self, query: Query) -> Searched {
        if let Some(score) = self.foregone() {
            return Ok(score);
        }
        // Mate-distance pruning: no win from here can beat one that is already known.
        if win_at(self.ply + 3) <= query.alpha {
            return Ok(query.alpha);
        }
        if self.position.theirs().has(Threat::Five) {
            return self.block(query);
        }
        let faces_three = self.position.theirs().has(Threat::OpenFour);
        let horizon = if faces_three { -DEFENCE_EXTENSION } else { 0 };
        if query.depth <= horizon || self.ply >= DEEPEST_PLY {
            return self.leaf(query);
        }
        let known = self.table.get(self.position.hash(), self.ply);
        if let Some(entry) = known
            && (entry.depth >= query.depth || is_forced(entry.score))
            && query.is_scout()
            && entry.settles(query.alpha, query.beta)
        {
            return Ok(entry.score);
        }
        let hint = known.map(|entry| entry.best);
        if faces_three {
            return self.defend(query, hint);
        }
        if let Some(score) = self.shortcut(query, known.is_none())? {
            return Ok(score);
        }
        Ok(self.best_of(self.position.candidates(), query, hint, MOVE)?.unwrap_or(DRAW))
    }

    fn block(&mut self, query: Query) -> Searched {
        let mut best = -INFINITE;
        for cell in self.position.blocks() {
            if best < query.beta && self.position.is_legal(cell) {
                best = best.max(self.try_first(cell, query)?);
            }
        }
        Ok(best)
    }

    fn defend(&mut self, query: Query, hint: Option<Cell>) -> Searched {
        let best = self.best_of(self.position.defences(), query, hint, DEFENCE_COST)?;
        Ok(best.unwrap_or(loss_at(self.ply + 4)))
    }

    fn leaf(&mut self, query: Query) -> Searched {
        let estimate = self.evaluate();
        if estimate >= query.beta {
            return Ok(estimate);
        }
        Ok(self.win_by_fours()?.unwrap_or(estimate))
    }

    /// The score of a quiet node whose moves are not worth trying one by one.
    fn shortcut(&mut self, query: Query, is_new: bool) -> Result<Option<Score>, Exhausted> {
        if !query.is_scout() {
            return Ok(None);
        }
        if is_new && let Some(win) = self.win_by_fours()?.filter(|&win| win >= query.beta) {
            return Ok(Some(win));
        }
        let estimate = self.evaluate();
        if is_forced(query.beta) || estimate < query.beta {
            return Ok(None);
        }
        // Futility pruning: so large a lead will outlast the little depth that is left.
        if query.depth <= FUTILITY_DEPTH
            && estimate - FUTILITY_MARGIN * query.depth >= query.beta
            && !self.position.theirs().has(Threat::FourThree)
        {
            return Ok(Some(estimate));
        }
        // Null-move pruning: a stone hardly ever hurts, so what survives a pass is safe.
        if query.depth >= NULL_MOVE_DEPTH {
            let score = self.after_pass(query.shallower(NULL_MOVE_REDUCTION))?;
            if score >= query.beta {
                return Ok(Some(if is_win(score) { query.beta } else { score }));
            }
        }
        Ok(None)
    }

    fn after_pass(&mut self, query: Query) -> Searched {
        self.position.pass();
        self.ply += 1;
        let score = self.node(query.reversed());
        self.ply -= 1;
        self.position.pass();
        Ok(-score?)
    }

    /// Searches the legal ones of `moves`, if there are any, each for `cost` of the depth.
    fn best_of(
        &mut self,
        moves: CellSet,
        query: Query,
        hint: Option<Cell>,
        cost: Depth,
    ) -> Result<Option<Score>, Exhausted> {
        let mut next = query.shallower(cost);
        let mut best: Option<(Cell, Score)> = None;
        for (tried, cell) in (0..).zip(self.ordered(moves, hint)) {
            // Late-move pruning. It waits for a move that holds, lest a defence be missed.
            if tried >= move_limit(query.depth) && best.is_some_and(|(_, score)| !is_loss(score)) {
                break;
            }
            if !self.position.is_legal(cell) {
                continue;
            }
            let score = match best {
                None => self.try_first(cell, next)?,
                Some(_) => self.try_later(cell, next, reduction(query.depth, tried))?,
            };
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((cell, score));
                next.alpha = next.alpha.max(score);
            }
            if score >= query.beta {
                self.killers[self.ply as usize] = Some(cell);
                break;
            }
        }
        Ok(best.map(|(cell, score)| {
            self.remember(query, cell, score);
            score
        }))
    }

    fn ordered(&self, moves: CellSet, hint: Option<Cell>) -> BestFirst {
        let killer = self.killers[self.ply as usize];
        BestFirst::new(moves, |cell| match Some(cell) {
            found if found == hint => u16::MAX,
            found if found == killer => self.position.urgency(cell) + KILLER_BONUS,
            _ => self.position.urgency(cell),
        })
    }

    fn remember(&mut self, query: Query, best: Cell, score: Score) {
        let bound = match score {
            _ if score >= query.beta => Bound::Lower,
            _ if score <= query.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry = Entry { best, score, depth: query.depth, bound };
        self.table.put(self.position.hash(), self.ply, entry);
    }
}
