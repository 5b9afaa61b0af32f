//! Everything that can happen to the app from outside.

use std::path::PathBuf;

use super::command::Command;
use super::dialog::engine::{EngineForm, EngineInput};
use super::dialog::file_browser::BrowserInput;
use super::dialog::library::LibraryInput;
use super::dialog::lobby::LobbyInput;
use super::learn::Selection;
use super::pointer::Gesture;
use super::preferences::SettingsInput;
use super::seek::Seek;
use super::study::StudyInput;
use crate::board::Point;
use crate::formats::Encoding;
use crate::game::{Edit, GameSetup, Reach};
use crate::gomoku::opening::{Choice, RenjuOpening};
use crate::store::settings::{Screen, Settings, Window};

#[derive(Clone, Debug)]
pub enum Input {
    /// A deadline has come, or another thread has a result.
    Wake,
    Command(Command),
    Board(BoardInput),
    Seek(Seek),
    /// One of the choices that the opening rule offers.
    Choose(Choice),
    Study(StudyInput),
    Settings(SettingsInput),
    Dialog(DialogInput),
    StartGame(GameSetup),
    Open(PathBuf, Option<&'static Encoding>),
    /// A file that the player has dropped on the window, or chosen from the recent ones.
    OpenGuarded(PathBuf),
    Pasted(String),
    System(SystemInput),
}

/// A `Reach` says how many stones a click marks in a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardInput {
    Mouse(Gesture, Option<Point>, Reach),
    Finger(Gesture, Option<Point>, Reach),
    /// Moves the cursor in screen directions, however the board is turned.
    StepCursor(i32, i32),
    ClickCursor(Reach),
    Click(Point, Reach),
}

/// An input for the top dialog. It is ignored if another kind of dialog is on top.
#[derive(Clone, Debug)]
pub enum DialogInput {
    /// For New game and Play on, as is `Start`.
    EditDraft(Box<Settings>),
    Start,
    /// Whether the new game is to be played over the network.
    SetHosting(bool),
    Library(LibraryInput),
    /// A file browser input, and the text of the name field.
    Files(BrowserInput, String),
    Engine(EngineInput, EngineForm),
    Lobby(LobbyInput),
    EditInfo(Edit),
    /// A row of the list of games, or of encodings.
    ChooseRow(usize),
    ChooseOpening(RenjuOpening),
    ChoosePuzzles(Selection),
    /// A digit, or none to erase one.
    PinKey(Option<char>),
    TryScreen(Screen),
    SystemDialog(SystemDialogAnswer),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SystemDialogAnswer {
    Chosen(PathBuf),
    Cancelled,
    /// The system has no file dialog after all.
    Unavailable,
}

/// From the window system or the device.
#[derive(Clone, Debug, PartialEq)]
pub enum SystemInput {
    /// A key was pressed, or the mouse used.
    Activity,
    Touch,
    Covered(bool),
    Resized(Window),
    /// Why no pointing device can be used.
    NoInputDevice(String),
    /// The program is about to end, and cannot ask.
    Closing,
}

impl Input {
    /// Whether this input needs the PIN, if one is set.
    pub const fn needs_pin(&self) -> bool {
        match self {
            Self::Command(command) => command.needs_pin(),
            Self::Settings(_) | Self::OpenGuarded(_) => true,
            Self::Dialog(input) => matches!(input, DialogInput::Library(LibraryInput::Delete(_))),
            _ => false,
        }
    }
}

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<BoardInput> for Input {
    fn from(input: BoardInput) -> Self {
        Self::Board(input)
    }
}

impl From<StudyInput> for Input {
    fn from(input: StudyInput) -> Self {
        Self::Study(input)
    }
}

impl From<SettingsInput> for Input {
    fn from(input: SettingsInput) -> Self {
        Self::Settings(input)
    }
}

impl From<DialogInput> for Input {
    fn from(input: DialogInput) -> Self {
        Self::Dialog(input)
    }
}

impl From<SystemInput> for Input {
    fn from(input: SystemInput) -> Self {
        Self::System(input)
    }
}
