//! The stack of open dialogs. Each owns its state, so closing one is all the cleaning up.

use std::time::Instant;

use super::command::Command;
use super::context::Context;
use super::dialog::menu::Menu;
use super::dialog::pin::PinPad;
use super::dialog::question::Question;
use super::dialog::screen_trial::ScreenTrial;
use super::dialog::{Dialog, DialogInput};
use super::input::Input;
use super::request::{Reply, Request};

#[derive(Default)]
pub struct Dialogs {
    stack: Vec<Dialog>,
    /// The input that the PIN was last asked for.
    awaiting_pin: Option<Input>,
    revision: u64,
    was_dismissed: bool,
}

impl Dialogs {
    pub const fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn top(&self) -> Option<&Dialog> {
        self.stack.last()
    }

    /// The dialog whose sheet is drawn.
    pub fn shown(&self) -> Option<&Dialog> {
        self.stack.iter().rev().find(|dialog| !dialog.shows_lower())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Dialog> {
        self.stack.iter()
    }

    pub fn menu(&self) -> Option<&Menu> {
        if let Dialog::Menu(menu) = self.top()? { Some(menu) } else { None }
    }

    /// Whether the menus and the rail can be used: no dialog is open but a place.
    pub fn allows_navigation(&self) -> bool {
        !self.blocks(Command::Play)
    }

    pub fn screen_trial(&self) -> Option<&ScreenTrial> {
        self.iter().find_map(|dialog| match dialog {
            Dialog::Question(Question::KeepScreen(trial)) => Some(trial),
            _ => None,
        })
    }

    /// When the top dialog next changes by itself.
    pub(super) fn next_deadline(&self, now: Instant) -> Option<Instant> {
        match self.top()? {
            Dialog::Question(Question::KeepScreen(trial)) => Some(trial.next_deadline(now)),
            Dialog::AboutDevice(about) => about.next_deadline(),
            _ => None,
        }
    }

    /// Changes when a dialog opens or closes.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the last dialog was dismissed, rather than closed by completing its action.
    pub const fn was_dismissed(&self) -> bool {
        self.was_dismissed
    }

    pub(super) fn top_mut(&mut self) -> Option<&mut Dialog> {
        self.stack.last_mut()
    }

    pub(super) fn push(&mut self, dialog: Dialog) {
        self.stack.push(dialog);
        self.note_change();
    }

    pub(super) fn ask_pin_for(&mut self, input: Input) {
        self.awaiting_pin = Some(input);
        self.push(Dialog::Pin(PinPad::to_unlock()));
    }

    pub(super) const fn take_unlocked(&mut self) -> Option<Input> {
        self.awaiting_pin.take()
    }

    pub(super) fn update(&mut self, input: DialogInput, cx: &mut Context) -> Option<Request> {
        let reply = self.top_mut()?.update(input, cx);
        self.follow(reply)
    }

    /// Polls the top dialog only. The others' results wait until they are on top again.
    pub(super) fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        let reply = self.top_mut()?.poll(cx);
        self.follow(reply)
    }

    /// Whether a dialog keeps the command from running. A menu keeps none.
    pub(super) fn blocks(&self, command: Command) -> bool {
        let top = self.stack.iter().rev().find(|dialog| !matches!(dialog, Dialog::Menu(_)));
        top.is_some_and(|dialog| !dialog.gives_way_to(command))
    }

    pub(super) fn make_way_for(&mut self, command: Command) {
        if !matches!(command, Command::CloseOverlay | Command::Back | Command::Menu) {
            self.close_menu();
        }
        if self.top().is_some_and(|dialog| dialog.gives_way_to(command)) {
            self.pop();
        }
    }

    pub(super) fn close_menu(&mut self) {
        self.close_where(|dialog| matches!(dialog, Dialog::Menu(_)));
    }

    /// Closes the top dialog for the player, or Learn's list. The system's file dialog closes itself.
    pub(super) fn dismiss(&mut self) {
        if let Some(Dialog::Learn(page)) = self.top_mut()
            && page.close_list()
        {
            self.note_change();
        } else if !matches!(self.top(), Some(Dialog::SystemFiles(_))) {
            self.pop();
            self.was_dismissed = true;
        }
    }

    pub(super) fn close_where(&mut self, closes: impl Fn(&Dialog) -> bool) {
        let count = self.stack.len();
        self.stack.retain(|dialog| !closes(dialog));
        if self.stack.len() != count {
            self.note_change();
        }
    }

    fn follow(&mut self, reply: Reply) -> Option<Request> {
        match reply {
            Reply::Stay(request) => request,
            Reply::Close(request) => {
                self.pop();
                request
            }
        }
    }

    fn pop(&mut self) {
        if self.stack.pop().is_some() {
            self.note_change();
        }
    }

    const fn note_change(&mut self) {
        self.revision += 1;
        self.was_dismissed = false;
    }
}
