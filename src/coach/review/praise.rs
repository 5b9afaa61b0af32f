//! A move that was well played.

use tr::tr;

use super::Review;
use super::judgement::{Judgement, Verdict};
use crate::board::ByStone;

/// A best move is worth praise if the next best had lost this much of the chances, or these points.
const NARROW_CHANCES: f32 = 0.15;
const NARROW_POINTS: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Praise {
    pub step: usize,
    merit: Merit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Merit {
    BeganWin,
    Mattered,
    WasBest,
}

impl Praise {
    pub fn text(self) -> String {
        match self.merit {
            Merit::BeganWin => tr!("Move {} began a forced win.", self.step + 1),
            Merit::Mattered => tr!("Move {} was the best, and it mattered.", self.step + 1),
            Merit::WasBest => tr!("Move {} was the best.", self.step + 1),
        }
    }
}

impl Review {
    /// The best of these sides' moves: the start of the win, or else the hardest to replace.
    pub fn praise(&self, sides: ByStone<bool>) -> Option<Praise> {
        let judgements = self.judgements();
        let own = || {
            let all =
                judgements.iter().enumerate().filter_map(|(step, it)| Some((step, it.as_ref()?)));
            all.filter(|&(step, _)| sides[self.steps()[step].played.stone])
        };
        let last = self.steps().len().checked_sub(1)?;
        let of_last_mover = own().rev().filter(|(step, _)| step % 2 == last % 2);
        let win = of_last_mover.take_while(|(_, it)| it.played.is_forced_win()).last();
        if let Some((step, _)) = win.filter(|&(step, _)| step < last) {
            return Some(Praise { step, merit: Merit::BeganWin });
        }
        let found = own().filter_map(|(step, it)| Some((step, self.margin(step, it)?)));
        let (step, margin) = found.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Praise { step, merit: if margin >= 1.0 { Merit::Mattered } else { Merit::WasBest } })
    }

    /// How much better the best move was than the next, where 1 is narrow. `None` if the player did
    /// not find it, or it was a five, or no better than the next, or lost all the same.
    fn margin(&self, step: usize, judgement: &Judgement) -> Option<f32> {
        let [best, next] =
            self.analysis(step)?.candidates.first_chunk()?.each_ref().map(|it| it.evaluation);
        let by_chances = (best.chances - next.chances) / NARROW_CHANCES;
        let by_points =
            best.lead.zip(next.lead).map_or(0.0, |(best, next)| (best - next) / NARROW_POINTS);
        let is_found = judgement.verdict == Verdict::Best && judgement.played.five != Some(0);
        let margin = by_chances.max(by_points);
        (is_found && margin > 0.0 && !judgement.played.is_forced_loss()).then_some(margin)
    }
}
