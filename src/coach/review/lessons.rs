//! The few errors of a game that a player can learn most from.

use super::Review;
use super::judgement::{Judgement, Verdict};
use super::remarks::remarks;
use crate::board::ByStone;
use crate::coach::explain::Explanation;
use crate::game::Level;

const MAX_LESSONS: usize = 3;
/// An error with no theme teaches less than its loss suggests.
const THEMELESS_WEIGHT: f32 = 0.5;
/// What each repeat adds to a lesson's weight, as a share of its own.
const REPEAT_WEIGHT: f32 = 0.25;
/// What an oversight weighs, which changes no chances.
const LEAST_WEIGHT: f32 = 0.05;

/// Whom a review is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Student {
    /// The sides whose errors are theirs.
    pub sides: ByStone<bool>,
    /// The computer's level that they are a match for.
    pub level: Level,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The worst of the errors that share an idea.
    pub step: usize,
    /// The others, in the order of play.
    pub repeats: Vec<usize>,
}

impl Student {
    /// For a review of both sides, that leaves nothing out as too hard.
    pub const EXPERT: Self =
        Self { sides: ByStone { black: true, white: true }, level: Level::STRONGEST };

    /// Whether they could be expected to see it: a win in four at level 1, and in nine at level 6.
    pub fn can_foresee(self, explanation: &Explanation) -> bool {
        self.level == Level::STRONGEST || explanation.depth <= Some(3 + self.level.value() as usize)
    }
}

impl Review {
    /// At most three, the weightiest first. There are none until the review is done.
    pub fn lessons(&self, student: Student) -> Vec<Lesson> {
        let judgements = self.judgements();
        let error = |step: usize| Some((step, judgements[step].as_ref()?, self.explanation(step)?));
        let is_oversight = |&step: &usize| {
            student != Student::EXPERT
                && judgements[step].as_ref().is_some_and(Judgement::is_oversight)
        };
        let steps =
            remarks(&judgements).into_iter().chain((0..judgements.len()).filter(is_oversight));
        let mut errors: Vec<_> = steps.filter_map(error).collect();
        errors.retain(|(_, _, it)| student.sides[it.mover] && student.can_foresee(it));
        if errors.iter().any(|(_, it, _)| it.verdict >= Verdict::Mistake) {
            errors.retain(|(_, it, _)| it.verdict != Verdict::Inaccuracy);
        }
        let weigh = |(step, judgement, explanation): (usize, &Judgement, _)| {
            let share = Explanation::theme(explanation).map_or(THEMELESS_WEIGHT, |_| 1.0);
            (share * judgement.importance().max(LEAST_WEIGHT), step, explanation)
        };
        let mut errors: Vec<_> = errors.into_iter().map(weigh).collect();
        errors.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut lessons = Vec::<(f32, Lesson, &Explanation)>::new();
        for (weight, step, explanation) in errors {
            match lessons.iter_mut().find(|(_, _, first)| first.is_like(explanation)) {
                Some((total, lesson, _)) => {
                    *total += REPEAT_WEIGHT * weight;
                    lesson.repeats.insert(lesson.repeats.partition_point(|&it| it < step), step);
                }
                None => lessons.push((weight, Lesson { step, repeats: Vec::new() }, explanation)),
            }
        }
        lessons.sort_by(|a, b| b.0.total_cmp(&a.0));
        lessons.into_iter().take(MAX_LESSONS).map(|it| it.1).collect()
    }
}
