//! What the result card says of the game, from a search of a second or so.

use tr::tr;

use crate::board::{ByStone, Stone};
use crate::coach::explain::Explanation;
use crate::coach::review::{Praise, Review, Student, Verdict, accuracy};
use crate::engine::StopSignal;

/// So many of the worst errors are explained, in search of one that the player could have foreseen.
const MAX_TRIES: usize = 3;

pub struct ShortReview {
    pub review: Review,
    pub accuracy: ByStone<Option<f32>>,
    /// Of the moves of the people here, the best one and the worst.
    praise: Option<Praise>,
    error: Option<(usize, Explanation)>,
}

impl ShortReview {
    pub(super) fn new(review: Review, student: Student, signal: &StopSignal) -> Self {
        let judgements = review.judgements();
        let all = judgements.iter().enumerate().filter_map(|(step, it)| Some((step, it.as_ref()?)));
        let own = all.filter(|&(step, _)| student.sides[review.steps()[step].played.stone]);
        let mut errors: Vec<_> = own.filter(|(_, it)| it.verdict >= Verdict::Mistake).collect();
        errors.sort_by(|a, b| b.1.importance().total_cmp(&a.1.importance()));
        let explain = |&(step, _): &(usize, _)| Some((step, review.explain(step, signal)?));
        let mut explained = errors.iter().take(MAX_TRIES).filter_map(explain);
        let error = explained.find(|(_, it)| student.can_foresee(it));
        let praise = review.praise(student.sides);
        Self { accuracy: accuracy(review.steps(), &judgements), review, praise, error }
    }

    pub fn praise_text(&self) -> Option<String> {
        self.praise.map(Praise::text)
    }

    /// The number of the move that was the worst error.
    pub fn error_number(&self) -> Option<usize> {
        self.error.as_ref().map(|(step, _)| step + 1)
    }

    pub fn error_text(&self) -> Option<String> {
        self.error.as_ref().map(|(step, it)| tr!("Move {}: {}", step + 1, it.summary()))
    }

    /// The chances of the one who played `stone`, after each move.
    pub fn chances(&self, stone: Stone) -> impl Iterator<Item = f32> {
        let standings = (0..=self.review.steps().len()).filter_map(|it| self.review.standing(it));
        standings.map(move |it| it.for_black(stone).chances)
    }
}
