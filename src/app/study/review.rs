//! A review of the game on the board, from the first search to its place in the library.

use std::time::{Duration, Instant};

use crate::app::context::Context;
use crate::app::jobs::Job;
use crate::app::wording;
use crate::board::Stone;
use crate::coach::hint::Advice;
use crate::coach::review::{Judgement, Reason, Review, remarks};
use crate::engine::analysis::Candidate;
use crate::game::{NodeId, Record, Study};

/// More frequent progress would only keep the window busy.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Reviewing {
    review: Review,
    judgements: Vec<Option<Judgement>>,
    revision: u64,
    /// The study's game and version that the review is known to fit.
    fits: (usize, u64),
    /// The node that was shown when the review began. `None` once it has been concluded.
    began_at: Option<NodeId>,
    work: Option<Job<Review>>,
}

/// A review that has just been completed.
pub struct Conclusion {
    /// Whether it was made now, and not read from the record.
    pub is_new: bool,
    /// The step to show. A player who has begun to look around is left where they are.
    pub worst_step: Option<usize>,
}

impl Reviewing {
    pub fn start(review: Review, study: &Study, cx: &Context) -> Self {
        let (mut running, threads) = (review.clone(), cx.environment.limits.threads);
        let work = (!review.is_done()).then(|| {
            cx.jobs.stream(move |stop, send| {
                let mut sent_at = Instant::now();
                running.run(threads, stop, |review| {
                    if review.is_done() || sent_at.elapsed() >= PROGRESS_INTERVAL {
                        sent_at = Instant::now();
                        send(review.clone());
                    }
                });
            })
        });
        let (fits, began_at) = ((study.game(), study.version()), Some(study.node()));
        Self { judgements: review.judgements(), review, revision: 0, fits, began_at, work }
    }

    pub const fn review(&self) -> &Review {
        &self.review
    }

    pub fn judgements(&self) -> &[Option<Judgement>] {
        &self.judgements
    }

    /// Counts the changes to the review.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// The node after so many of the reviewed moves.
    pub fn node_after(&self, moves: usize) -> NodeId {
        self.review.steps().iter().take(moves).next_back().map_or(Record::ROOT, |it| it.node)
    }

    /// The step whose move is on the board.
    pub fn step(&self, study: &Study) -> Option<usize> {
        self.review.steps().iter().position(|step| step.node == study.node())
    }

    /// How many of the reviewed moves lead to the node that is shown.
    pub fn moves_shown(&self, study: &Study) -> usize {
        let steps = self.review.steps();
        let mut ancestry = study.record().ancestry(study.node()).take(Review::MAX_MOVES);
        ancestry
            .find_map(|node| steps.iter().rposition(|step| step.node == node))
            .map_or(0, |step| step + 1)
    }

    pub fn error(&self, study: &Study) -> Option<(usize, &Judgement)> {
        let step = self.step(study)?;
        Some((step, self.judgements[step].as_ref().filter(|it| it.verdict.is_error())?))
    }

    /// The moves that were better than the one on the board, and whose they would have been.
    pub fn alternatives(&self, study: &Study) -> Option<(Stone, Vec<&Candidate>)> {
        let (step, judgement) = self.error(study)?;
        let (played, all) =
            (self.review.steps()[step].played, &self.review.analysis(step)?.candidates);
        let is_better =
            |it: &&Candidate| it.at() != played.at && it.evaluation.beats(judgement.played);
        Some((played.stone, all.iter().filter(is_better).collect()))
    }

    /// What is said of the move on the board.
    pub fn advice(&self, study: &Study) -> Option<Advice> {
        let step = self.step(study)?;
        let judgement = self.judgements[step].as_ref()?;
        let reasons = self.review.reasons(step, judgement);
        Some(Advice {
            text: Reason::explanation(&reasons, judgement, self.review.position(step)),
            stones: reasons.iter().flat_map(Reason::stones).copied().collect(),
            rows: reasons.iter().flat_map(Reason::rows).cloned().collect(),
            ..Advice::default()
        })
    }

    /// The steps with errors. Against an opponent, only the player's own, if there are any.
    pub fn errors(&self, study: &Study) -> Vec<usize> {
        let is_own = |&step: &usize| {
            Some(self.review.steps()[step].played.stone) != study.setup().opponent()
        };
        let all = remarks(&self.judgements);
        let own: Vec<_> = all.iter().copied().filter(is_own).collect();
        if own.is_empty() { all } else { own }
    }

    /// What a screen reader should say of the error on the board.
    pub fn describe_error(&self, study: &Study) -> Option<String> {
        let (_, judgement) = self.error(study)?;
        let (played, verdict) = (wording::shown_move(study.position()), judgement.verdict.label());
        Some(format!("{played} {verdict}. {}", self.advice(study)?.text))
    }

    /// Whether the review still matches the study's game after any edits.
    pub fn still_fits(&mut self, study: &Study) -> bool {
        let (game, version) = std::mem::replace(&mut self.fits, (study.game(), study.version()));
        game == study.game()
            && (version == study.version() || self.review.is_of(study.record(), study.setup()))
    }

    pub fn take_progress(&mut self) {
        if let Some(review) = std::iter::from_fn(|| self.work.as_ref()?.take()).last() {
            (self.judgements, self.review) = (review.judgements(), review);
            self.revision += 1;
        }
    }

    /// The conclusion of a completed review. It is returned only once.
    pub fn take_conclusion(&mut self, study: &Study) -> Option<Conclusion> {
        let began_at = self.began_at.take_if(|_| self.review.is_done())?;
        let importance =
            |&step: &usize| self.judgements[step].as_ref().map_or(0.0, Judgement::importance);
        let worst =
            self.errors(study).into_iter().max_by(|a, b| importance(a).total_cmp(&importance(b)));
        let worst_step = worst.filter(|_| began_at == study.node());
        Some(Conclusion { is_new: self.work.take().is_some(), worst_step })
    }
}
