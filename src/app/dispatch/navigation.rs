//! Escape, Back, Home, the arrow keys and the menus.

use crate::app::dialog::menu::{Menu, MenuKind};
use crate::app::study::StudyTab;
use crate::app::{App, BoardInput, Command, Dialog, Effect, Input, Mode};

impl App {
    /// Each press of Escape leaves whatever is uppermost.
    pub(super) fn escape(&mut self) {
        if !self.dialogs.is_empty() {
            self.dialogs.dismiss();
        } else if self.notices().shown().is_some() {
            self.cx.notices.dismiss();
        } else if let Some(command) = self.way_back() {
            self.take_input(command.into());
        } else {
            self.cx.emit(Effect::LeaveFullScreen);
        }
    }

    /// The command that leaves the uppermost dialog, tool or mode. `None` at the plain board.
    pub(super) fn way_back(&self) -> Option<Command> {
        Some(match self.mode() {
            _ if !self.dialogs.is_empty() => Command::CloseOverlay,
            Mode::Puzzle(..) => Command::LeaveDrill,
            _ if self.coach.is_estimating() => Command::ToggleEstimate,
            _ if self.availability(Command::SearchAll).is_ok() => Command::SearchAll,
            _ if self.coach.is_analysing() => Command::ToggleAnalysis,
            Mode::Study(study) if study.demonstration().is_some() => Command::CloseLine,
            Mode::Study(study) if study.guessing().is_some() => Command::ToggleGuessing,
            Mode::Study(study)
                if study.tab() == Some(StudyTab::Book) && self.situation().can_coach().is_ok() =>
            {
                Command::ToggleBook
            }
            Mode::Study(study) if study.is_editing() => Command::ToggleTools,
            Mode::Study(study) if study.reviewing().is_some() => Command::ToggleReview,
            Mode::Study(study) if study.study().is_played() => Command::ToggleStudy,
            Mode::Play(play) if play.is_replaying() => Command::LastMove,
            _ => return None,
        })
    }

    pub(super) fn go_home(&mut self) {
        if !self.dialogs.iter().any(Dialog::must_be_answered) {
            self.dialogs.close_where(|_| true);
            self.cx.lock.set_open(false);
            self.open(Dialog::Home);
        }
    }

    pub(super) fn open_menu(&mut self, kind: MenuKind) {
        if self.dialogs.allows_navigation() {
            self.dialogs.close_menu();
            self.open(Dialog::Menu(Menu { kind, submenu: None }));
        }
    }

    /// The arrows step through a record or a finished game, and elsewhere move the cursor.
    pub(super) fn meaning_of_arrow(&self, dx: i32, dy: i32) -> Input {
        if self.mode().study().is_none() && !self.situation().is_over() {
            return BoardInput::StepCursor(dx, dy).into();
        }
        Input::Command(match (dx, dy) {
            (-1, _) => Command::PreviousMove,
            (1, _) => Command::NextMove,
            (_, -1) => Command::VariationAbove,
            _ => Command::VariationBelow,
        })
    }
}
