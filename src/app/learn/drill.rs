//! A set of puzzles while it has the board.

use std::time::Instant;

use tr::tr;

use super::scoring::{self, RatingChange};
use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::playback::Playback;
use crate::app::puzzle_set::{LearnState, PuzzleSet, PuzzleSource};
use crate::app::request::Request;
use crate::app::sound::Sound;
use crate::app::wording;
use crate::board::Rect;
use crate::coach::Demonstration;
use crate::coach::course::PracticeGame;
use crate::coach::puzzle::{Attempt, Ruling, Stage};
use crate::game::{GameKind, Move};
use crate::language::paragraph;
use crate::store::Advance;

pub struct Drill {
    set: PuzzleSet,
    index: usize,
    attempt: Attempt,
    ruling: Option<Job<Ruling>>,
    /// It has the board after a wrong move.
    refutation: Option<Playback>,
    /// What this puzzle has done to the player's rating.
    rating: Option<RatingChange>,
}

impl Drill {
    /// Starts the set's first puzzle. `None` if the set is empty.
    pub fn start(set: PuzzleSet, cx: &mut Context) -> Option<Self> {
        let (index, attempt) = (set.first, Attempt::new(set.puzzles.get(set.first)?));
        let mut drill = Self { set, index, attempt, ruling: None, refutation: None, rating: None };
        drill.present(cx);
        Some(drill)
    }

    pub const fn source(&self) -> &PuzzleSource {
        &self.set.source
    }

    pub const fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    /// The current puzzle's number, from 1, and the size of the set.
    pub fn progress(&self) -> (usize, usize) {
        (self.index + 1, self.set.puzzles.len())
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.set.puzzles.len()
    }

    /// The Learn page that the player came from. Its list is turned to the current puzzle.
    pub fn origin(&self) -> Option<LearnState> {
        let mut origin = *self.set.origin.clone()?;
        if let Some(list) = &mut origin.list {
            list.first = self.index;
        }
        Some(origin)
    }

    /// The puzzle's part of the board, or all of it while a refutation reaches further.
    pub fn view(&self) -> Rect {
        let shown = self.refutation().map_or(self.attempt.shown(), Demonstration::position);
        let holds_all = shown.grid().stones().all(|(point, _)| self.attempt.area().contains(point));
        if holds_all { self.attempt.area() } else { Rect::whole(shown.size()) }
    }

    /// The ruling's words. A solved puzzle also names its idea, and a rated one the new rating.
    pub fn remark(&self) -> String {
        let (attempt, stage) = (&self.attempt, self.attempt.stage());
        let topic = attempt.puzzle().topic().filter(|_| stage == Stage::Solved);
        let idea = topic
            .map(|it| paragraph([tr!("The idea: {}.", it.theme.term()), it.theme.definition()]));
        let has_ended = matches!(stage, Stage::Solved | Stage::Failed);
        let rating = self.rating.filter(|_| has_ended).map(|RatingChange { before, after }| {
            let change = wording::signed(after.round() - before.round());
            tr!("Your rating: {} ({})", after.round(), change)
        });
        let is_uncounted =
            stage == Stage::Solved && attempt.was_told() && !attempt.puzzle().is_scripted();
        let shown =
            is_uncounted.then(|| tr!("The move was shown, so this does not count as solved."));
        let parts = [Some(attempt.remark().to_owned()), shown, rating, idea].into_iter().flatten();
        parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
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
        let is_waiting = |&game: &PracticeGame| {
            game == PracticeGame::Gomoku && waiting == Some(GameKind::Gomoku)
        };
        match self.source().unit().and_then(|unit| unit.game) {
            Some(game) if !is_waiting(&game) => Some(Request::OfferGame(game)),
            _ => self.origin().map(Request::OpenLearn),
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
            && let Some(puzzle) = self.set.puzzles.get(index)
        {
            self.attempt = Attempt::new(puzzle);
            self.index = index;
            self.rating = None;
            self.present(cx);
        }
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        self.attempt.note_hint();
        cx.note_board_change();
        self.keep_score(cx);
    }

    pub fn note_answer(&mut self, cx: &mut Context) {
        self.attempt.note_answer();
        if scoring::remembers_shown_moves(self.source()) {
            let id = self.attempt.puzzle().id().into();
            cx.record_progress(cx.player(), Advance::Shown(id, cx.today()));
        }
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
        self.keep_score(cx);
        let reply = has_reply.then(|| wording::shown_move(self.attempt.shown()));
        cx.announce(wording::joined(reply.into_iter().chain([self.outcome(), self.remark()])));
    }

    fn present(&mut self, cx: &mut Context) {
        let shown = cx.progress().shown.get(self.attempt.puzzle().id());
        if shown == Some(&cx.today()) && scoring::remembers_shown_moves(self.source()) {
            self.attempt.note_answer();
        }
        self.ruling = None;
        self.refutation = None;
        let turn = wording::turn(self.attempt.shown().turn());
        cx.after_navigation(tr!("{}. {}", turn, self.attempt.task()));
    }

    fn keep_score(&mut self, cx: &mut Context) {
        self.rating = scoring::rate(&self.attempt, self.source(), cx).or(self.rating);
        scoring::record(&self.attempt, &self.set, cx);
    }
}
