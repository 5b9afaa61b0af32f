//! Looking back through a session's game, and editing its record.

use std::borrow::Cow;

use super::Session;
use crate::game::{Activity, Study};

/// A place along the line of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    First,
    By(isize),
    Move(usize),
    Last,
}

impl Session {
    /// A game in progress goes on while an earlier position is shown. A finished one is studied.
    pub fn seek(&mut self, seek: Seek) {
        self.revision += 1;
        match &mut self.game.activity {
            _ if self.drill.is_some() => {}
            Activity::Study(study) => match seek {
                Seek::First => study.rewind(),
                Seek::By(steps) => study.step(steps),
                Seek::Move(number) => study.go_to_move(number),
                Seek::Last => study.go_to(usize::MAX),
            },
            Activity::Play(table) => {
                let last = table.position().move_count();
                let shown = self.earlier.as_ref().map_or(last, |position| position.move_count());
                let wanted = match seek {
                    Seek::First => 0,
                    Seek::By(steps) => shown.saturating_add_signed(steps),
                    Seek::Move(number) => number,
                    Seek::Last => last,
                };
                self.earlier = (wanted < last).then(|| table.position_after(wanted));
                if self.earlier.is_some() && self.game.activity.has_result() {
                    self.start_study();
                }
            }
        }
    }

    /// The record at the position on the board, whether or not it is being studied.
    pub fn as_study(&self) -> Cow<'_, Study> {
        match &self.game.activity {
            Activity::Study(study) => Cow::Borrowed(study),
            Activity::Play(table) => {
                let mut study = Study::from(table);
                if let Some(earlier) = &self.earlier {
                    study.go_to_move(earlier.move_count());
                }
                Cow::Owned(study)
            }
        }
    }

    /// The game, its clocks and the computer wait until [`Session::end_study`].
    pub fn start_study(&mut self) {
        if !self.is_contested()
            && let Cow::Owned(study) = self.as_study()
        {
            self.game.switch_to(Activity::Study(study));
            self.take_up();
        }
    }

    /// Returns to the game, if the record is one that was played here.
    pub fn end_study(&mut self) {
        if let Some(table) = self.study().and_then(Study::to_table) {
            self.game.switch_to(Activity::Play(table));
            self.take_up();
        }
    }

    /// Lets `change` work on the study, if there is one, and saves whatever it edits.
    pub fn with_study<T>(&mut self, change: impl FnOnce(&mut Study) -> T) -> Option<T> {
        let (None, Activity::Study(study)) = (&self.drill, &mut self.game.activity) else {
            return None;
        };
        let version = study.version();
        let result = change(study);
        self.revision += 1;
        if study.version() != version {
            self.game.note_edit();
            self.follow_change();
        }
        Some(result)
    }
}
