use std::time::Duration;

use tr::tr;

use super::{Outcome, Played};
use crate::board::Point;
use crate::gomoku::{Foul, FoulKind};

/// A place at the table. It is not a colour, since opening rules can swap those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// Everything that a seat can do, whoever sits in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Place(Point),
    Pass,
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// Takes back a declared ending, or else the seat's last move and all that followed it.
    Undo,
    Redo,
    Pause,
    Resume,
    /// Lets time pass on the seat's clock.
    Wait(Duration),
}

/// What an accepted action changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved(Played),
    Ended(Outcome),
    Undone,
    Redone,
    DrawOffered,
    DrawDeclined,
    Paused,
    Resumed,
    LowOnTime,
}

impl Event {
    /// Whether more has happened than time passing.
    pub const fn changes_game(self) -> bool {
        !matches!(self, Self::LowOnTime)
    }
}

/// Why an action is refused, with the points that explain it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("{}", tr!("That point is off the board"))]
    OffBoard,
    #[error("{}", tr!("That point is taken"))]
    Occupied(Point),
    #[error("{}", match .0.kind {
        FoulKind::Overline => tr!("Forbidden for Black: six or more in a row"),
        FoulKind::DoubleFour => tr!("Forbidden for Black: double four"),
        FoulKind::DoubleThree => tr!("Forbidden for Black: double three"),
    })]
    Forbidden(Foul),
    #[error("{}", tr!("These rules do not allow a pass"))]
    NoPassing,
    #[error("{}", tr!("It is not your turn"))]
    NotYourTurn,
    #[error("{}", tr!("The game is over"))]
    GameOver,
    #[error("{}", tr!("The game is paused"))]
    Paused,
    #[error("{}", tr!("No draw has been offered"))]
    NoOffer,
    #[error("{}", tr!("A draw has already been offered"))]
    AlreadyOffered,
    #[error("{}", tr!("Nothing to undo"))]
    NothingToUndo,
    #[error("{}", tr!("Nothing to redo"))]
    NothingToRedo,
    #[error("{}", tr!("Undo is turned off in Settings"))]
    UndoOff,
    #[error("{}", tr!("No undos are left in this game"))]
    NoUndosLeft,
}
