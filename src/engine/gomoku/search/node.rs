//! Principal-variation search below the root.

use smallvec::SmallVec;

use super::parameters::{DEEPEST_PLY, LateMove, Situation};
use super::query::{Depth, Query};
use super::table::{Bound, Entry};
use super::{Search, Searched};
use crate::engine::gomoku::budget::Exhausted;
use crate::engine::gomoku::cell::{Cell, CellSet};
use crate::engine::gomoku::score::{DRAW, INFINITE, Score, is_forced, is_loss, loss_at, win_at};

/// The moves of a node, and how to try them.
#[derive(Clone, Copy)]
struct Choice {
    moves: CellSet,
    /// The depth that each move costs.
    cost: Depth,
    /// The transposition table's move, which is tried first, and its extension.
    tt_move: Option<(Cell, Depth)>,
    situation: Situation,
}

impl Search<'_> {
    /// Scores the move that is expected to be best.
    pub(super) fn try_first(&mut self, cell: Cell, query: Query) -> Searched {
        self.after(cell, |search| search.node(query.reversed()))
    }

    /// Scores a later move by a reduced null-window search, and re-searches if it beats `alpha`.
    pub(super) fn try_later(&mut self, cell: Cell, query: Query, reduction: Depth) -> Searched {
        self.after(cell, |search| {
            let reduction = reduction.min(query.depth);
            let mut score = -search.node(query.scout().shallower(reduction).reversed())?;
            if score > query.alpha && reduction > 0.0 && !is_forced(score) {
                score = -search.node(query.scout().reversed())?;
            }
            if score > query.alpha && query.is_principal() {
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
        if win_at(self.ply() + 3) <= query.alpha {
            return Ok(query.alpha);
        }
        if self.position.faces_four() {
            return self.block(query);
        }
        let parameters = self.parameters;
        let faces_three = self.position.faces_three();
        let horizon = if faces_three { -parameters.defence_extension } else { 0.0 };
        if query.depth <= horizon || self.ply() >= DEEPEST_PLY {
            return self.leaf(query);
        }

        let known = self.table.get(self.position.hash(), self.ply());
        if let Some(entry) = known
            && (entry.depth >= query.depth || is_forced(entry.score))
            && !query.is_principal()
            && entry.settles(query.alpha, query.beta)
        {
            return Ok(entry.score);
        }
        let (estimate, is_improving) = self.estimate(known);
        let situation = Situation { is_improving, faces_three };
        if !query.is_principal() && !is_forced(query.alpha) && !is_forced(estimate) {
            if estimate - parameters.futility_margin(query.depth, situation) >= query.beta {
                return Ok(estimate);
            }
            if parameters.should_razor(query.depth, query.alpha - estimate) {
                return Ok(self.vcf()?.unwrap_or(estimate));
            }
        }
        if known.is_none()
            && let Some(win) = self.vcf()?.filter(|&win| win >= query.beta)
        {
            return Ok(win);
        }

        let moves = self.position.searched_moves();
        let (cost, stranded) = match faces_three {
            true => (parameters.defence_cost, loss_at(self.ply() + 4)),
            false => (1.0, DRAW),
        };
        let mut choice = Choice { moves, cost, tt_move: None, situation };
        match known.and_then(|entry| Some((entry, entry.best.filter(|&it| moves.contains(it))?))) {
            Some((entry, tt_move)) => {
                let is_singular = self.is_singular(tt_move, entry, choice, query)?;
                let extension = if is_singular { 1.0 } else { parameters.tt_move_extension };
                choice.tt_move = Some((tt_move, extension));
            }
            None if query.depth >= 4.0 => choice.cost += parameters.no_tt_move_reduction,
            None => {}
        }
        let Some((best, score)) = self.best_of(choice, query)? else { return Ok(stranded) };
        let (bound, best) = match score {
            _ if score >= query.beta => (Bound::Lower, Some(best)),
            _ if score > query.alpha => (Bound::Exact, Some(best)),
            _ => (Bound::Upper, choice.tt_move.map(|(tt_move, _)| tt_move)),
        };
        let entry = Entry { best, score, depth: query.depth, bound };
        self.table.put(self.position.hash(), self.ply(), entry);
        Ok(score)
    }

    /// Blocking a four takes no depth.
    fn block(&mut self, query: Query) -> Searched {
        self.note_value(None);
        let mut best = -INFINITE;
        for cell in self.position.blocks() {
            if best < query.beta && self.position.is_legal(cell) {
                best = best.max(self.try_first(cell, query)?);
            }
        }
        Ok(best)
    }

    fn leaf(&mut self, query: Query) -> Searched {
        let estimate = self.value();
        if estimate >= query.beta {
            return Ok(estimate);
        }
        Ok(self.vcf()?.unwrap_or(estimate))
    }

    /// The static evaluation, refined by the table, and whether it improved on two plies ago.
    fn estimate(&mut self, known: Option<Entry>) -> (Score, bool) {
        let value = self.value();
        self.note_value(Some(value));
        let before = (self.ply() as usize).checked_sub(2).and_then(|ply| self.values[ply]);
        let better_guess = known.filter(|entry| entry.settles(value, value));
        (better_guess.map_or(value, |entry| entry.score), before.is_none_or(|it| value > it))
    }

    fn note_value(&mut self, value: Option<Score>) {
        if let Some(noted) = self.values.get_mut(self.position.steps().len()) {
            *noted = value;
        }
    }

    /// The singular extension test: whether every other move is clearly worse than `tt_move`.
    fn is_singular(
        &mut self,
        tt_move: Cell,
        entry: Entry,
        mut others: Choice,
        query: Query,
    ) -> Result<bool, Exhausted> {
        let is_trusted = entry.bound != Bound::Upper && entry.depth >= query.depth - 3.0;
        let may_extend =
            query.depth >= self.parameters.singular_depth && self.ply() < 2 * self.iteration;
        if !is_trusted || !may_extend || is_forced(entry.score) {
            return Ok(false);
        }
        others.moves.remove(tt_move);
        let alpha = entry.score - (self.parameters.singular_margin * query.depth) as Score;
        let rival =
            self.best_of(others, Query { depth: query.depth / 2.0, alpha, ..query }.scout())?;
        Ok(rival.is_none_or(|(_, score)| score <= alpha))
    }

    /// The best of the legal moves and its score, if there are any.
    fn best_of(
        &mut self,
        choice: Choice,
        query: Query,
    ) -> Result<Option<(Cell, Score)>, Exhausted> {
        let mut next = query.shallower(choice.cost);
        let mut best = None;
        let mut failed = SmallVec::<[Cell; 32]>::new();
        // The TT move often cuts off, and then the other moves need no ordering.
        if let Some((tt_move, gain)) =
            choice.tt_move.filter(|&(tt_move, _)| self.position.is_legal(tt_move))
        {
            let score = self.try_first(tt_move, next.shallower(-gain))?;
            best = Some((tt_move, score));
            if score >= query.beta {
                self.history[self.position.turn()].note_cut_off(tt_move, &[], query.depth);
                return Ok(best);
            }
            next.alpha = next.alpha.max(score);
            failed.push(tt_move);
        }
        let ordered = self.ordered(choice.moves);
        next = next.shallower(self.parameters.cost_of_spread(ordered.spread()));
        for (cell, doubt) in ordered {
            let threat = self.position.ours().threat(cell);
            let late = LateMove { tried: failed.len(), doubt, threat };
            // Prune only once some move avoids a forced loss, lest a defence be missed.
            if best.is_some_and(|(_, it)| !is_loss(it)) && self.parameters.prunes(query.depth, late)
            {
                break;
            }
            if choice.tt_move.is_some_and(|(tt_move, _)| tt_move == cell)
                || !self.position.is_legal(cell)
            {
                continue;
            }
            let score = match best {
                None => self.try_first(cell, next)?,
                Some(_) => {
                    let by = self.parameters.reduction(query, late, choice.situation);
                    self.try_later(cell, next, by)?
                }
            };
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((cell, score));
                next.alpha = next.alpha.max(score);
            }
            if score >= query.beta {
                self.history[self.position.turn()].note_cut_off(cell, &failed, query.depth);
                break;
            }
            failed.push(cell);
        }
        Ok(best)
    }
}
