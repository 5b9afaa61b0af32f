//! A set of puzzles while it has the board.

use std::time::Instant;

use tr::tr;

use super::selection::lesson_id;
use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::labels::Listed;
use crate::app::playback::Playback;
use crate::app::request::{PuzzleSet, PuzzleSource, Request};
use crate::app::sound::Sound;
use crate::app::wording;
use crate::coach::Demonstration;
use crate::coach::puzzle::{Attempt, Puzzle, Ruling, Schedule, Stage};
use crate::game::{GameKind, Move};
use crate::store::{Advance, Mistake};

pub struct Drill {
    source: PuzzleSource,
    puzzles: Vec<Puzzle>,
    index: usize,
    attempt: Attempt,
    ruling: Option<Job<Ruling>>,
    /// It has the board after a wrong move.
    refutation: Option<Playback>,
}

impl Drill {
    /// Starts the set's first puzzle. `None` if the set is empty.
    pub fn start(
        PuzzleSet { source, puzzles, first }: PuzzleSet,
        cx: &mut Context,
    ) -> Option<Self> {
        let attempt = Attempt::new(puzzles.get(first)?.clone());
        let mut drill =
            Self { source, puzzles, index: first, attempt, ruling: None, refutation: None };
        drill.present(cx);
        Some(drill)
    }

    pub const fn source(&self) -> PuzzleSource {
        self.source
    }

    pub const fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    /// The current puzzle's number, from 1, and the size of the set.
    pub const fn progress(&self) -> (usize, usize) {
        (self.index + 1, self.puzzles.len())
    }

    pub const fn is_last(&self) -> bool {
        self.index + 1 == self.puzzles.len()
    }

    pub fn title(&self) -> String {
        match self.source {
            PuzzleSource::Stock(shelf, _) => shelf.label(),
            PuzzleSource::Mistakes => tr!("My mistakes"),
            PuzzleSource::File => tr!("Problems"),
            PuzzleSource::Lesson(_) => tr!("Lesson"),
            PuzzleSource::Review => tr!("Try again"),
        }
    }

    /// The attempt's outcome in words. Empty until it has ended.
    pub fn outcome(&self) -> String {
        match self.attempt.stage() {
            Stage::Open | Stage::Judging => String::new(),
            Stage::Solved => tr!("Correct"),
            Stage::Failed => tr!("Not this one"),
        }
    }

    /// What to offer after the last puzzle. `waiting` is the kind of the game that can go on.
    pub fn follow_up(&self, waiting: Option<GameKind>) -> Option<Request> {
        match self.source {
            PuzzleSource::Stock(..) | PuzzleSource::Mistakes => Some(Request::OfferPuzzles),
            PuzzleSource::Lesson(kind) if Some(kind) != waiting => {
                Some(Request::OfferFirstGame(kind))
            }
            _ => None,
        }
    }

    /// After a wrong move, a click on the board takes that back.
    pub fn play(&mut self, at: Move, cx: &mut Context) {
        match self.attempt.stage() {
            Stage::Open => {}
            Stage::Failed => return self.retry(cx),
            Stage::Judging | Stage::Solved => return,
        }
        cx.note_board_change();
        cx.notices.move_on();
        if let Err(illegal) = self.attempt.play(at) {
            cx.refuse(illegal);
            return self.keep_score(cx);
        }
        cx.play(Sound::Stone);
        let (question, due) =
            (self.attempt.question().clone(), Instant::now() + cx.environment.pace);
        self.ruling = Some(cx.jobs.spawn(move |stop| {
            let ruling = question.rule(at, stop);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            ruling
        }));
    }

    pub fn retry(&mut self, cx: &mut Context) {
        self.attempt.retry();
        self.present(cx);
    }

    pub fn step(&mut self, steps: isize, cx: &mut Context) {
        if let Some(index) = self.index.checked_add_signed(steps)
            && let Some(puzzle) = self.puzzles.get(index)
        {
            (self.index, self.attempt) = (index, Attempt::new(puzzle.clone()));
            self.present(cx);
        }
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        self.attempt.note_hint();
        cx.note_board_change();
        self.keep_score(cx);
    }

    /// A puzzle whose move was shown does not count as solved.
    pub const fn note_answer(&mut self) {
        self.attempt.note_answer();
    }

    pub fn refutation(&self) -> Option<&Demonstration> {
        self.refutation.as_ref().map(Playback::line)
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.refutation.as_ref()?.next_deadline()
    }

    pub fn poll(&mut self, cx: &mut Context) {
        if let Some(refutation) = &mut self.refutation {
            refutation.poll(cx);
        }
        let Some(mut ruling) = jobs::finished(&mut self.ruling) else { return };
        self.refutation = ruling.refutation.take().map(|line| Playback::start(line, cx));
        let has_reply = ruling.reply.is_some();
        if has_reply {
            cx.play(Sound::Stone);
        }
        self.attempt.take(ruling);
        cx.note_board_change();
        let reply = has_reply.then(|| wording::shown_move(self.attempt.shown()));
        cx.announce(wording::joined(
            reply.into_iter().chain([self.outcome(), self.attempt.remark().into()]),
        ));
        self.keep_score(cx);
    }

    fn present(&mut self, cx: &mut Context) {
        self.ruling = None;
        self.refutation = None;
        let turn = wording::turn(self.attempt.shown().turn());
        cx.after_navigation(tr!("{}. {}", turn, self.attempt.task()));
    }

    /// Records progress. A stored mistake is rescheduled as soon as the attempt is not clean.
    fn keep_score(&self, cx: &mut Context) {
        let is_clean = self.attempt.is_clean();
        let has_slipped = self.source == PuzzleSource::Mistakes && !is_clean;
        if self.attempt.stage() != Stage::Solved && !has_slipped {
            return;
        }
        let id = self.attempt.puzzle().id();
        let advance = match (self.source, cx.progress().mistakes.get(&id)) {
            (PuzzleSource::Stock(..) | PuzzleSource::File, _) if !self.attempt.was_told() => {
                Advance::Solved(id)
            }
            (PuzzleSource::Lesson(kind), _) if self.is_last() => {
                Advance::Solved(lesson_id(kind).into())
            }
            (PuzzleSource::Mistakes, Some(mistake)) => {
                let schedule = Schedule { due: mistake.due, streak: mistake.streak };
                match schedule.after(cx.today(), is_clean) {
                    Some(Schedule { due, streak }) => {
                        Advance::Scheduled(id, Mistake { due, streak, ..mistake.clone() })
                    }
                    None => Advance::Solved(id),
                }
            }
            _ => return,
        };
        cx.record_progress(cx.player(), advance);
    }
}
