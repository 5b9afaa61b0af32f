//! A teaching game: the computer waits while each of the player's moves is judged, and stops at a
//! blunder.

use std::time::Instant;

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::playback::Playback;
use crate::app::student;
use crate::coach::Demonstration;
use crate::coach::review::{Verdict, judge_move};
use crate::game::{Phase, Table};

#[derive(Default)]
pub struct Teacher {
    /// How many moves the game had when it was last looked at.
    moves: usize,
    judging: Option<Job<Option<(Blunder, Demonstration)>>>,
    stop: Option<Box<(Blunder, Playback)>>,
}

pub struct Blunder {
    pub verdict: String,
    pub text: String,
}

impl Teacher {
    pub fn stop(&self) -> Option<(&Blunder, &Demonstration)> {
        self.stop.as_deref().map(|(blunder, playback)| (blunder, playback.line()))
    }

    /// Whether the computer and its clock have to wait.
    pub const fn holds_game(&self) -> bool {
        self.judging.is_some() || self.stop.is_some()
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.stop.as_ref()?.1.next_deadline()
    }

    pub fn show_again(&mut self, cx: &mut Context) {
        if let Some((_, playback)) = self.stop.as_deref_mut() {
            playback.restart(cx);
        }
    }

    /// Lets the game go on from the move that is on the table.
    pub fn let_pass(&mut self, cx: &mut Context) {
        self.judging = None;
        if self.stop.take().is_some() {
            cx.note_board_change();
        }
    }

    /// Has the last move judged, if it is new and the player made it against the computer.
    pub fn follow(&mut self, table: &Table, cx: &mut Context) {
        let (position, setup) = (table.position(), table.setup());
        let is_on = cx.settings().coach.teaching && table.phase() == Phase::Play;
        if std::mem::replace(&mut self.moves, position.move_count()) == self.moves && is_on {
            return;
        }
        self.let_pass(cx);
        let is_computers = |stone| setup.players[stone].is_computer();
        let Some(&last) = position.moves().last() else { return };
        let is_own = !is_computers(last.stone) && is_computers(position.turn());
        if !is_on || !is_own || table.opening().is_some() {
            return;
        }
        let (before, student) = (table.position_after(self.moves - 1), student::of(setup, cx));
        self.judging = Some(cx.jobs.spawn(move |stop| {
            let (judgement, explanation) = judge_move(&before, last.at, stop);
            let is_grave = judgement.verdict == Verdict::Blunder || judgement.is_oversight();
            let explanation = explanation
                .filter(|it| is_grave && it.theme().is_some() && student.can_foresee(it))?;
            let blunder = Blunder { verdict: judgement.label(), text: explanation.text() };
            Some((blunder, explanation.refute(&before.after(last.at))))
        }));
    }

    /// Tells whether a blunder has just been found.
    pub fn poll(&mut self, cx: &mut Context) -> bool {
        if let Some((_, playback)) = self.stop.as_deref_mut() {
            playback.poll(cx);
        }
        let Some((blunder, line)) = jobs::finished(&mut self.judging).flatten() else {
            return false;
        };
        cx.announce(&blunder.text);
        self.stop = Some(Box::new((blunder, Playback::start(line, cx))));
        true
    }
}
