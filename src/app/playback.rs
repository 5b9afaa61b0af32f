//! A line that plays by itself, and then returns to where it began.

use std::time::{Duration, Instant};

use super::context::Context;
use super::sound::Sound;
use super::wording;
use crate::coach::Demonstration;

const STEP_TIME: Duration = Duration::from_millis(1200);

pub struct Playback {
    line: Demonstration,
    next_step: Option<Instant>,
}

impl Playback {
    pub fn start(line: Demonstration, cx: &mut Context) -> Self {
        let mut playback = Self { line, next_step: None };
        playback.restart(cx);
        playback
    }

    pub const fn line(&self) -> &Demonstration {
        &self.line
    }

    pub const fn next_deadline(&self) -> Option<Instant> {
        self.next_step
    }

    pub fn restart(&mut self, cx: &mut Context) {
        self.line.step(isize::MIN);
        self.wait(2, cx);
    }

    pub fn poll(&mut self, cx: &mut Context) {
        if self.next_step.take_if(|due| *due <= cx.now).is_none() {
            return;
        }
        if self.line.is_at_end() {
            self.line.step(isize::MIN);
            return cx.note_board_change();
        }
        self.line.step(1);
        cx.play(Sound::Stone);
        cx.announce(wording::step(&self.line));
        self.wait(if self.line.is_at_end() { 2 } else { 1 }, cx);
    }

    fn wait(&mut self, steps: u32, cx: &mut Context) {
        self.next_step = Some(cx.now + steps * STEP_TIME);
        cx.note_board_change();
    }
}
