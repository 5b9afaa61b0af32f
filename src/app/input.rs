//! Everything that can happen to the app from outside.

use std::path::PathBuf;

use super::book::BookInput;
use super::coach::CandidateInput;
use super::command::Command;
use super::device::SoundCard;
use super::dialog::DialogInput;
use super::dialog::menu::MenuKind;
use super::effect::WindowSize;
use super::environment::ScreenSize;
use super::form::Change;
use super::pointer::Gesture;
use super::preferences::SettingsInput;
use super::seek::Seek;
use super::study::StudyInput;
use crate::board::Point;
use crate::formats::Encoding;
use crate::game::{GameSetup, ProfileId, Reach};
use crate::gomoku::opening::Choice;
use crate::store::settings::Window;

#[derive(Clone, Debug)]
pub enum Input {
    /// A deadline has come, or another thread has a result.
    Wake,
    Command(Command),
    Board(BoardInput),
    /// An arrow key, as steps to the right and down.
    Arrow(i32, i32),
    Seek(Seek),
    /// One of the choices that the opening rule offers.
    Choose(Choice),
    Study(StudyInput),
    Candidate(CandidateInput),
    Book(BookInput),
    /// It goes to the draft of the top dialog if that has one, and else to the settings.
    Change(Change),
    Settings(SettingsInput),
    Dialog(DialogInput),
    OpenMenu(MenuKind),
    /// What an item of the open menu stands for. The menu closes first.
    FromMenu(Box<Self>),
    Resize(WindowSize),
    StartGame(GameSetup),
    SwitchTo(ProfileId),
    Open(PathBuf, Option<&'static Encoding>),
    /// A file that the player has dropped on the window, or chosen from the recent ones.
    OpenBehindPin(PathBuf),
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

/// From the window system or the device.
#[derive(Clone, Debug, PartialEq)]
pub enum SystemInput {
    /// A key was pressed, or the mouse used.
    Activity,
    Touch,
    Covered(bool),
    Resized(Window),
    ScreenSize(ScreenSize),
    /// Those that a device has now.
    SoundCards(Vec<SoundCard>),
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
            Self::Change(_) | Self::Settings(_) | Self::OpenBehindPin(_) => true,
            Self::Book(input) => matches!(input, BookInput::Remove(_)),
            Self::Dialog(input) => input.needs_pin(),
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

impl From<Change> for Input {
    fn from(change: Change) -> Self {
        Self::Change(change)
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
