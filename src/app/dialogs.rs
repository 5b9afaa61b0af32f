//! The stack of open dialogs. Each owns its state, so closing one is all the cleaning up.

use super::context::Context;
use super::dialog::engine::EngineEditor;
use super::dialog::file_browser::FileBrowser;
use super::dialog::library::Library;
use super::dialog::lobby::Lobby;
use super::dialog::new_game::NewGame;
use super::dialog::pin::PinPad;
use super::dialog::play_on::PlayOn;
use super::dialog::screen_trial::ScreenTrial;
use super::file_request::FileRequest;
use super::input::Input;
use super::request::{Replacement, Request};
use crate::formats::Encoding;
use crate::game::EditError;
use crate::store::settings::Settings;

pub enum Dialog {
    NewGame(NewGame),
    Settings,
    Engine(EngineEditor),
    Files(FileBrowser),
    /// The system's file dialog, in another window.
    SystemFiles(FileRequest),
    Library(Library),
    Lobby(Lobby),
    /// Holds the reason why the last edit was refused, if it was.
    GameInfo(Option<EditError>),
    PlayOn(PlayOn),
    Games,
    Encodings(Vec<(&'static Encoding, String)>),
    Openings,
    Learn,
    EngineLog(String),
    About,
    Shortcuts,
    /// The commands as buttons. It leaves the board in view, and any command closes it.
    Menu,
    /// The PIN pad, and the input that waits for the PIN.
    Pin(PinPad, Option<Input>),
    ScreenTrial(ScreenTrial),
    AskResign,
    /// Asks whether to leave the network game for this replacement.
    AskLeave(Replacement),
    AskQuit,
    AskPowerOff,
}

impl Dialog {
    /// The draft settings that the dialog edits, if it has any.
    pub fn draft(&self) -> Option<&Settings> {
        match self {
            Self::NewGame(NewGame { draft, .. }) | Self::PlayOn(PlayOn { draft }) => Some(draft),
            _ => None,
        }
    }

    /// Whether the dialog has to close when another game takes the board.
    pub const fn is_about_game(&self) -> bool {
        matches!(
            self,
            Self::Library(_)
                | Self::GameInfo(_)
                | Self::PlayOn(_)
                | Self::Games
                | Self::Encodings(_)
                | Self::Learn
                | Self::EngineLog(_)
                | Self::AskResign
        )
    }

    /// Whether the dialog below it stays in view.
    const fn shows_lower(&self) -> bool {
        matches!(self, Self::Pin(..) | Self::SystemFiles(_))
    }

    fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        match self {
            Self::Files(browser) => browser.poll(),
            Self::Library(library) => library.poll(cx),
            Self::Lobby(lobby) => lobby.poll(cx),
            Self::Engine(editor) => {
                editor.poll();
                None
            }
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Dialogs {
    stack: Vec<Dialog>,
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

    pub fn top_mut(&mut self) -> Option<&mut Dialog> {
        self.stack.last_mut()
    }

    /// The dialog whose sheet is drawn.
    pub fn shown(&self) -> Option<&Dialog> {
        self.stack.iter().rev().find(|dialog| !dialog.shows_lower())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Dialog> {
        self.stack.iter()
    }

    /// Changes when a dialog opens or closes, or is replaced.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the last dialog was dismissed, rather than closed by completing its action.
    pub const fn was_dismissed(&self) -> bool {
        self.was_dismissed
    }

    pub fn push(&mut self, dialog: Dialog) {
        self.stack.push(dialog);
        self.note_change();
    }

    pub fn pop(&mut self) -> Option<Dialog> {
        self.pop_if(|_| true)
    }

    pub fn pop_if(&mut self, is_meant: impl FnOnce(&Dialog) -> bool) -> Option<Dialog> {
        let popped = self.stack.pop_if(|dialog| is_meant(dialog))?;
        self.note_change();
        Some(popped)
    }

    /// Closes the top dialog for the player. The system's file dialog closes itself.
    pub fn dismiss(&mut self, cx: &mut Context) {
        if let Some(Dialog::ScreenTrial(trial)) =
            self.pop_if(|it| !matches!(it, Dialog::SystemFiles(_)))
        {
            trial.revert(cx);
        }
        self.was_dismissed = true;
    }

    pub fn close_where(&mut self, closes: impl Fn(&Dialog) -> bool) {
        let count = self.stack.len();
        self.stack.retain(|dialog| !closes(dialog));
        if self.stack.len() != count {
            self.note_change();
        }
    }

    /// Polls the top dialog only. The others' results wait until they are on top again.
    pub fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        if matches!(self.top()?, Dialog::ScreenTrial(trial) if trial.seconds_left(cx.now) == 0) {
            self.dismiss(cx);
        }
        self.top_mut()?.poll(cx)
    }

    const fn note_change(&mut self) {
        self.revision += 1;
        self.was_dismissed = false;
    }
}
