//! A teaching game: the computer waits while each of the player's moves is judged, and stops at a
//! blunder.

use std::time::Instant;

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::{student, wording};
use crate::coach::Demonstration;
use crate::coach::review::{Verdict, judge_move};
use crate::game::{Phase, Table};

#[derive(Default)]
pub struct Teacher {
    /// The table's generation that was last looked at.
    generation: Option<u64>,
    judging: Option<Job<Option<Blunder>>>,
    blunder: Option<Blunder>,
    /// When the next move of the refutation is played.
    next_step: Option<Instant>,
}

pub struct Blunder {
    pub text: String,
    pub refutation: Option<Demonstration>,
}

impl Teacher {
    pub const fn blunder(&self) -> Option<&Blunder> {
        self.blunder.as_ref()
    }

    /// Whether the computer and its clock have to wait.
    pub const fn holds_game(&self) -> bool {
        self.judging.is_some() || self.blunder.is_some()
    }

    pub const fn next_deadline(&self) -> Option<Instant> {
        self.next_step
    }

    /// Lets the game go on from the move that is on the table.
    pub fn let_pass(&mut self) {
        *self = Self { generation: self.generation, ..Self::default() };
    }

    /// Has the last move judged, if it is new and the player made it against the computer.
    pub fn follow(&mut self, table: &Table, cx: &Context) {
        let is_on = cx.settings().coach.teaching && table.phase() == Phase::Play;
        if self.generation.replace(table.generation()) == Some(table.generation()) && is_on {
            return;
        }
        self.let_pass();
        let (position, setup) = (table.position(), table.setup());
        let is_computers = |stone| setup.players[stone].is_computer();
        let Some(&last) = position.moves().last() else { return };
        let is_own = !is_computers(last.stone) && is_computers(position.turn());
        if !is_on || !is_own || table.opening().is_some() {
            return;
        }
        let (before, student) =
            (table.position_after(position.move_count() - 1), student::of(setup, cx));
        self.judging = Some(cx.jobs.spawn(move |stop| {
            let (judgement, explanation) = judge_move(&before, last.at, stop);
            let explanation =
                explanation.filter(|it| it.theme().is_some() && student.can_foresee(it))?;
            let refutation = explanation.refute(&before.after(last.at));
            let text =
                if refutation.is_some() { explanation.text() } else { explanation.summary() };
            (judgement.verdict == Verdict::Blunder || judgement.is_oversight())
                .then_some(Blunder { text, refutation })
        }));
    }

    /// Tells whether a blunder has just been found.
    pub fn poll(&mut self, cx: &mut Context) -> bool {
        let found = jobs::finished(&mut self.judging).flatten();
        let is_new = found.is_some();
        if let Some(blunder) = found {
            cx.announce(&blunder.text);
            self.blunder = Some(blunder);
        }
        let is_due = self.next_step.take_if(|due| *due <= cx.now).is_some();
        let refutation = self.blunder.as_mut().and_then(|it| it.refutation.as_mut());
        if let Some(refutation) = refutation.filter(|_| is_new || is_due) {
            refutation.step(is_due.into());
            cx.note_board_change();
            cx.announce(wording::step(refutation));
            self.next_step = (!refutation.is_at_end()).then(|| cx.now + Demonstration::STEP_TIME);
        }
        is_new
    }
}
