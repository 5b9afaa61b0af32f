use std::time::Duration;

use super::{Outcome, Played};
use crate::board::{Point, Stone};
use crate::gomoku::opening::{Choice, Opening};

/// One of the two players. A seat is not a colour, since opening rules can swap those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    /// The first seat begins with Black.
    pub(super) fn holding(stone: Stone, opening: &Opening) -> Self {
        if (stone == Stone::Black) != opening.is_swapped() { Self::First } else { Self::Second }
    }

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
    /// Places a stone. In an opening, it may instead offer a fifth move or pick one.
    Place(Point),
    Choose(Choice),
    Pass,
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// Stops play to count, as two passes do.
    StartCount,
    /// Marks the stones on this point dead, or alive again.
    Toggle(Point, Reach),
    /// Returns to the marks that were proposed.
    ResetMarks,
    AcceptCount,
    ResumePlay,
    /// Takes back a declared ending or count, or else the seat's last move and all since.
    Undo,
    Redo,
    Pause,
    Resume,
    /// Lets time pass on the seat's clock.
    Wait(Duration),
}

/// Which stones are marked dead or alive together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The chain and the loose stones around it.
    Group,
    Chain,
}

/// What an accepted action changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved(Played),
    Offered(Point),
    Chose(Seat, Choice),
    Captured(u32),
    CountStarted,
    /// An engine has marked the dead stones.
    Proposed,
    Marked {
        stones: usize,
        is_dead: bool,
    },
    CountAccepted,
    /// The computer rejects the count, and play resumes.
    CountDisputed(Objection),
    Ended(Outcome),
    Undone,
    Redone,
    DrawOffered,
    DrawDeclined,
    Paused,
    Resumed,
    /// The main time or a period has gone.
    Overtime,
    LowOnTime,
    /// One of the last few seconds has begun.
    Countdown(u64),
}

/// Why the computer rejects a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// Too much of the board is undecided.
    TooEarly,
    /// Its own wall or the player's has a gap, and it has not passed.
    OpenBorder(Point),
    /// The stone on this point is not marked as the computer sees it.
    Marks(Point),
}

impl Objection {
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::TooEarly => None,
            Self::OpenBorder(point) | Self::Marks(point) => Some(point),
        }
    }
}

impl Event {
    /// Whether more has happened than time passing.
    pub const fn changes_game(self) -> bool {
        !matches!(self, Self::Overtime | Self::LowOnTime | Self::Countdown(_))
    }
}
