//! The places that the rail and the home screen lead to.

use super::command::Command;
use super::dialog::Dialog;
use super::dialogs::Dialogs;
use super::mode::Mode;
use super::request::PuzzleSource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Play,
    Learn,
    Analyse,
    Library,
    Settings,
}

impl Place {
    pub const ALL: [Self; 5] =
        [Self::Play, Self::Learn, Self::Analyse, Self::Library, Self::Settings];

    /// The review of a game that was played here belongs to Play.
    pub(super) fn of(mode: &Mode, dialogs: &Dialogs) -> Self {
        match (dialogs.iter().next(), mode) {
            (Some(Dialog::Learn), _) => Self::Learn,
            (Some(Dialog::Library(_)), _) => Self::Library,
            (Some(Dialog::Settings(_)), _) => Self::Settings,
            (_, Mode::Puzzle(drill, behind)) if drill.source() == PuzzleSource::Review => {
                Self::of(behind, dialogs)
            }
            (_, Mode::Puzzle(..)) => Self::Learn,
            (_, Mode::Study(it)) if it.reviewing().is_none() || !it.study().is_played() => {
                Self::Analyse
            }
            _ => Self::Play,
        }
    }

    pub const fn command(self) -> Command {
        match self {
            Self::Play => Command::Play,
            Self::Learn => Command::Learn,
            Self::Analyse => Command::Analyse,
            Self::Library => Command::Library,
            Self::Settings => Command::Settings,
        }
    }
}
