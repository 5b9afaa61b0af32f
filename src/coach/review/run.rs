//! Runs a review: a short search of every position, then longer ones around suspect moves.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;

use super::{Finding, Judgement, Review};
use crate::coach::explain::{Error, Explanation};
use crate::engine::analysis::{Analysts, BuiltinAnalyst, Effort};
use crate::engine::{EngineError, StopSignal};
use crate::game::{Move, Position};

const FIRST_PASS_WORK: u32 = 20;
/// A skim shares this much work among the positions, which takes about a second.
const SKIM_WORK: u32 = 1200;
const LEAST_WORK: u32 = 4;
const CLOSE_LOOK: u32 = 120;
/// The work for the position after a move that seems to throw a forced win away.
const LAST_WORD: u32 = 1500;
const MAX_LAST_WORDS: usize = 4;
/// So many positions get a close look, or one in three if that is more.
const CLOSE_LOOKS: usize = 52;
/// A move is searched again if its loss exceeds this share of the threshold of a mistake.
const SUSPICION: f32 = 0.2;
/// Where the progress stands after the short searches, and after the close looks.
const MILESTONES: [f32; 2] = [0.3, 0.8];

impl Review {
    /// Blocks until the review is done or cancelled, and calls `report` as it progresses. Tengen's
    /// own results do not depend on the number of threads.
    pub fn run(
        &mut self,
        analysts: &Analysts,
        threads: usize,
        signal: &StopSignal,
        mut report: impl FnMut(&Self),
    ) -> Result<(), EngineError> {
        if self.is_done() {
            return Ok(());
        }
        if !self.was_stored {
            let mut workers = Workers::new(analysts, threads, signal, &mut report);
            self.search(&mut workers);
            workers.failure.into_inner().map_or(Ok(()), Err)?;
        }
        let steps: Vec<_> = (0..self.steps().len()).collect();
        let searched = self.clone();
        let explain = |step| searched.explain(step, signal).map(Arc::new);
        share(threads, signal, &steps, explain, |step, found| self.explanations[step] = found);
        if !signal.is_cancelled() {
            self.progress = 1.0;
            report(self);
        }
        Ok(())
    }

    fn search(&mut self, workers: &mut Workers) {
        workers.finding(self, &self.unseen(), FIRST_PASS_WORK, MILESTONES[0]);

        // A close look changes what the neighbouring moves seem to lose, so it takes rounds.
        let mut left = CLOSE_LOOKS.max(self.findings.len() / 3);
        while let Some(wanted) =
            Some(self.suspects(left.min(left * 2 / 3 + 2))).filter(|it| !it.is_empty())
        {
            let share = wanted.len() as f32 / left as f32;
            workers.finding(
                self,
                &wanted,
                CLOSE_LOOK,
                self.progress + share * (MILESTONES[1] - self.progress),
            );
            left -= wanted.len();
        }
        workers.finding(self, &self.doubtful_wins(), LAST_WORD, MILESTONES[1].midpoint(1.0));
    }

    /// Like [`Review::run`], but with only one short search of each position.
    pub fn skim(&mut self, threads: usize, signal: &StopSignal) {
        let work = (SKIM_WORK / self.findings.len() as u32).clamp(LEAST_WORK, FIRST_PASS_WORK);
        let unseen = self.unseen();
        Workers::new(&Analysts::Builtin, threads, signal, &mut |_| ())
            .finding(self, &unseen, work, 1.0);
    }

    fn unseen(&self) -> Vec<usize> {
        (0..self.findings.len()).filter(|&it| self.findings[it].is_none()).collect()
    }

    /// The positions around the moves that seem worst, as far as they have had only a short search.
    fn suspects(&self, most: usize) -> Vec<usize> {
        let seeming = |step: usize| {
            let (before, after) = (self.analysis(step)?, self.analysis(step + 1)?);
            let judged = Judgement::new(before, self.steps()[step].played.at, after).gravity;
            let fall = judged.max(Judgement::fall(before, after));
            (self.steps()[step].is_judged && fall > SUSPICION).then_some((fall, step))
        };
        let mut steps: Vec<_> = (0..self.steps().len()).filter_map(seeming).collect();
        steps.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut wanted = Vec::new();
        for index in steps.into_iter().flat_map(|(_, step)| [step, step + 1]) {
            if self.findings[index].as_ref().is_some_and(|it| it.work < CLOSE_LOOK)
                && !wanted.contains(&index)
            {
                wanted.push(index);
            }
        }
        wanted.truncate(most);
        wanted
    }

    fn doubtful_wins(&self) -> Vec<usize> {
        let judgements = self.judgements().into_iter().enumerate();
        let doubtful = judgements.filter(|(_, it)| it.as_ref().is_some_and(is_doubtful_win));
        let places = doubtful.map(|(step, _)| step + 1);
        let is_due =
            |&index: &usize| self.findings[index].as_ref().is_some_and(|it| it.work < LAST_WORD);
        // The latest are the likeliest to have decided the game.
        places.filter(is_due).rev().take(MAX_LAST_WORDS).collect()
    }
}

/// What a review would say of one move.
pub fn judge_move(
    position: &Position,
    at: Move,
    signal: &StopSignal,
) -> (Judgement, Option<Explanation>) {
    let look = |position, work| BuiltinAnalyst::default().look(position, effort(work, 1), signal);
    let (next, before) = (position.after(at), &look(position, CLOSE_LOOK));
    let judge = |work| {
        let after = look(&next, work);
        (Judgement::new(before, at, &after), after)
    };
    let (mut judgement, mut after) = judge(CLOSE_LOOK);
    if is_doubtful_win(&judgement) {
        (judgement, after) = judge(LAST_WORD);
    }
    let better = judgement.correction();
    let error = better.map(|better| Error { position, at, better, before, after: &after });
    let explanation = error.map(|it| it.explain(signal));
    (judgement, explanation)
}

fn is_doubtful_win(judgement: &Judgement) -> bool {
    let had_win = judgement.better.as_ref().is_some_and(|better| better.evaluation.is_forced_win());
    had_win && judgement.verdict.is_error() && judgement.played.five.is_none()
}

const fn effort(work: u32, factor: u32) -> Effort {
    Effort { work: work * factor, breadth: if work <= FIRST_PASS_WORK { 2 } else { 3 }, threads: 1 }
}

struct Workers<'a> {
    analysts: &'a Analysts,
    threads: usize,
    signal: &'a StopSignal,
    report: &'a mut dyn FnMut(&Review),
    /// Once the engine has failed, it is asked nothing more.
    failure: OnceLock<EngineError>,
}

impl<'a> Workers<'a> {
    fn new(
        analysts: &'a Analysts,
        threads: usize,
        signal: &'a StopSignal,
        report: &'a mut dyn FnMut(&Review),
    ) -> Self {
        // Another program follows the game move by move, and has threads of its own.
        let threads = if matches!(analysts, Analysts::External(_)) { 1 } else { threads };
        Self { analysts, threads, signal, report, failure: OnceLock::new() }
    }

    /// Analyses the positions at `places`, advancing the progress to `milestone`.
    fn finding(&mut self, review: &mut Review, places: &[usize], work: u32, milestone: f32) {
        let (line, stride) =
            (Arc::clone(&review.line), (milestone - review.progress) / places.len() as f32);
        let Self { analysts, threads, signal, report, failure } = self;
        let effort = effort(work, review.reviewer.depth.factor());
        let look = |index: usize| {
            let found = failure
                .get()
                .is_none()
                .then(|| analysts.look(&line.positions[index], effort, signal))?;
            found.map_err(|error| failure.set(error)).ok()
        };
        share(*threads, signal, places, look, |index, analysis| {
            let Some(analysis) = analysis else { return };
            review.findings[index] = Some(Arc::new(Finding { analysis, work }));
            review.progress += stride;
            report(review);
        });
    }
}

/// Has the threads do `work` for each task, and hands the results to `take` on this one.
fn share<T: Send>(
    threads: usize,
    signal: &StopSignal,
    tasks: &[usize],
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T),
) {
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        for sender in vec![sender; threads.clamp(1, tasks.len().max(1))] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                while let Some(&task) =
                    tasks.get(next.fetch_add(1, Relaxed)).filter(|_| !signal.is_cancelled())
                {
                    _ = sender.send((task, work(task)));
                }
            });
        }
        // Discard the results of cancelled searches.
        results
            .iter()
            .filter(|_| !signal.is_cancelled())
            .for_each(|(task, result)| take(task, result));
    });
}
