//! The places that the rail and the home screen lead to.

use super::command::Command;
use super::dialog::Dialog;
use super::dialogs::Dialogs;
use super::mode::Mode;
use super::puzzle_set::PuzzleSource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Play,
    Learn,
    Analyse,
    Library,
    Players,
    Settings,
}

impl Place {
    pub const ALL: [Self; 6] =
        [Self::Play, Self::Learn, Self::Analyse, Self::Library, Self::Players, Self::Settings];

    /// The review of the player’s own game belongs to Play.
    pub(super) fn of(mode: &Mode, is_own_game: bool, dialogs: &Dialogs) -> Self {
        match (dialogs.iter().next(), mode) {
            (Some(Dialog::Learn(_)), _) => Self::Learn,
            (Some(Dialog::Library(_)), _) => Self::Library,
            (Some(Dialog::Players(_)), _) => Self::Players,
            (Some(Dialog::Settings(_)), _) => Self::Settings,
            (_, Mode::Puzzle(drill, behind)) if *drill.source() == PuzzleSource::Review => {
                Self::of(behind, is_own_game, dialogs)
            }
            (_, Mode::Puzzle(..)) => Self::Learn,
            (_, Mode::Study(it)) if it.reviewing().is_none() || !is_own_game => Self::Analyse,
            _ => Self::Play,
        }
    }

    pub const fn command(self) -> Command {
        match self {
            Self::Play => Command::Play,
            Self::Learn => Command::Learn,
            Self::Analyse => Command::Analyse,
            Self::Library => Command::Library,
            Self::Players => Command::Players,
            Self::Settings => Command::Settings,
        }
    }
}
