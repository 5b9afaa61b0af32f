//! VCF: victory by continuous fours. Each four forces the reply, so long chains are cheap to read.

use super::{Search, Searched};
use crate::engine::gomoku::budget::Exhausted;
use crate::engine::gomoku::cell::{Cell, CellSet};
use crate::engine::gomoku::pattern::Threat;
use crate::engine::gomoku::score::{DRAW, Score, is_loss, is_win, loss_at};

/// The score of a chain that leads nowhere.
const NO_WIN: Score = DRAW;

impl Search<'_> {
    /// The score of a win by fours for the side to move, if it finds one.
    pub(super) fn vcf(&mut self) -> Result<Option<Score>, Exhausted> {
        let score = self.attack(None, self.effort.fours)?;
        Ok(is_win(score).then_some(score))
    }

    fn attack(&mut self, previous: Option<Cell>, fours_left: u32) -> Searched {
        if let Some(score) = self.foregone() {
            return Ok(score);
        }
        if fours_left == 0 {
            return Ok(NO_WIN);
        }
        for cell in self.promising_fours(previous) {
            let score = self.after(cell, |search| search.parry(cell, fours_left - 1))?;
            if is_win(score) {
                return Ok(score);
            }
        }
        Ok(NO_WIN)
    }

    /// Tries every block of `four`; only Caro ever has more than one.
    fn parry(&mut self, four: Cell, fours_left: u32) -> Searched {
        let mut best = loss_at(self.ply() + 2);
        for cell in self.position.blocks() {
            if is_loss(best) && self.position.is_legal(cell) {
                best = best.max(self.after(cell, |search| search.attack(Some(four), fours_left))?);
            }
        }
        Ok(best)
    }

    fn promising_fours(&self, previous: Option<Cell>) -> CellSet {
        let (position, ours) = (&self.position, self.position.ours());
        if position.faces_four() {
            return position.blocks() & ours.at_least(Threat::Four);
        }
        // A bare four prepares nothing, but it wins if its block is forbidden.
        let may_trap = position.theirs().has(Threat::Foul);
        let fours = ours.at_least(if may_trap { Threat::Four } else { Threat::FourPlus });
        // Unrelated fours could be played in every order. The main search tries those.
        let follows = |&cell: &Cell| previous.is_none_or(|previous| previous.is_in_line_with(cell));
        fours.into_iter().filter(follows).collect()
    }
}
