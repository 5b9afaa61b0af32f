//! What the result card says of the game, from a search of a second or so.

use tr::tr;

use crate::board::{ByStone, Stone};
use crate::coach::review::{Judgement, Reason, Review, Verdict, accuracy};

/// A best move is worth praise if the next best had lost this much of the chances.
const NARROW_PATH: f32 = 0.15;

pub struct ShortReview {
    pub review: Review,
    pub accuracy: ByStone<Option<f32>>,
    /// Of the moves of the people here, the best one and the worst.
    praise: Option<Praise>,
    error: Option<(usize, Reason)>,
}

/// Each holds the move's step.
enum Praise {
    BeganWin(usize),
    FoundOnlyMove(usize),
}

impl ShortReview {
    pub(super) fn new(review: Review, is_here: ByStone<bool>) -> Self {
        let judgements = review.judgements();
        let own = || {
            let all =
                judgements.iter().enumerate().filter_map(|(step, it)| Some((step, it.as_ref()?)));
            all.filter(|&(step, _)| is_here[review.steps()[step].played.stone])
        };
        let errors = own().filter(|(_, it)| it.verdict >= Verdict::Mistake);
        let worst = errors.max_by(|a, b| a.1.importance().total_cmp(&b.1.importance()));
        let error =
            worst.and_then(|(step, it)| Some((step, review.reasons(step, it).into_iter().next()?)));

        let last = review.steps().len().saturating_sub(1);
        let of_last_mover = own().rev().filter(|(step, _)| step % 2 == last % 2);
        let win = of_last_mover.take_while(|(_, it)| it.played.is_forced_win()).last();
        let found = own().filter_map(|(step, it)| Some((step, margin(&review, step, it)?)));
        let only = found.filter(|it| it.1 >= NARROW_PATH).max_by(|a, b| a.1.total_cmp(&b.1));
        let win = win.filter(|&(step, _)| step < last).map(|(step, _)| Praise::BeganWin(step));
        let praise = win.or(only.map(|(step, _)| Praise::FoundOnlyMove(step)));
        Self { accuracy: accuracy(review.steps(), &judgements), review, praise, error }
    }

    pub fn praise_text(&self) -> Option<String> {
        Some(match self.praise.as_ref()? {
            Praise::BeganWin(step) => tr!("Move {} began a forced win.", step + 1),
            Praise::FoundOnlyMove(step) => tr!("Move {} was the best, and it mattered.", step + 1),
        })
    }

    /// The number of the move that was the worst error.
    pub fn error_number(&self) -> Option<usize> {
        self.error.as_ref().map(|(step, _)| step + 1)
    }

    /// It leaves the better move to be found, and needs no marks on the board.
    pub fn error_text(&self) -> Option<String> {
        let (step, reason) = self.error.as_ref()?;
        let cause = match reason {
            Reason::MissedWin(_) => tr!("Missed a forced win."),
            Reason::AllowedWin(_) => tr!("Allowed a forced win."),
            reason => reason.sentence(self.review.position(*step)),
        };
        Some(tr!("Move {}: {}", step + 1, cause))
    }

    /// The chances of the one who played `stone`, after each move.
    pub fn chances(&self, stone: Stone) -> impl Iterator<Item = f32> {
        let standings = (0..=self.review.steps().len()).filter_map(|it| self.review.standing(it));
        standings.map(move |it| it.for_black(stone).chances)
    }
}

/// How much better the best move was than the next, if the player found it and it was not a five.
fn margin(review: &Review, step: usize, judgement: &Judgement) -> Option<f32> {
    let [best, next] = review.analysis(step)?.candidates.first_chunk()?;
    let is_found = judgement.verdict == Verdict::Best && judgement.played.five != Some(0);
    is_found.then_some(best.evaluation.chances - next.evaluation.chances)
}
