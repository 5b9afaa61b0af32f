use std::time::Duration;

use tr::tr;

use super::{Outcome, Played, Record, Unplayable};
use crate::board::{Point, Stone};
use crate::go::Refusal;
use crate::gomoku::opening::{Breach, Choice, Opening};
use crate::gomoku::{Foul, FoulKind};

/// A place at the table. It is not a colour, since opening rules can swap those.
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
    /// In an opening, it also offers a fifth move or keeps one.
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

/// How many stones a mark takes along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Also the loose stones around the chain.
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
    /// The computer will not have the game end by this count, and play goes on.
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

/// What the computer holds against a count.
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
    #[error("{}", match .0 {
        Refusal::Suicide { .. } => tr!("Suicide: that stone would have no liberties"),
        Refusal::Ko { .. } => tr!("Ko: play elsewhere before you take back"),
        Refusal::Superko { .. } => tr!("Superko: that would repeat an earlier position"),
    })]
    Refused(Refusal),
    #[error("{}", match .0 {
        Breach::Outside(1) => tr!("The first stone goes on the centre"),
        Breach::Outside(side) => tr!("This stone goes within the central {}×{}", side, side),
        Breach::SameAs(_) => tr!("That move, or its mirror image, is on offer already"),
        Breach::NotOffered => tr!("Keep one of the moves on offer"),
        Breach::ChoiceFirst => tr!("Make the choice first"),
        Breach::NoSuchChoice => tr!("There is no such choice to make now"),
    })]
    Opening(Breach),
    #[error("{}", tr!("There is no passing in the opening"))]
    OpeningFirst,
    #[error("{}", tr!("Place the handicap stones first"))]
    HandicapFirst,
    #[error("{}", tr!("There is no count to agree on"))]
    NoCount,
    #[error("{}", tr!("Accept the count, or resume play"))]
    Counting,
    #[error("{}", tr!("Looking for dead stones…"))]
    Judging,
    #[error("{}", tr!("Click a stone to mark its group dead or alive"))]
    NoGroup,
    #[error("{}", tr!("Tromp-Taylor rules count the board as it stands. Resume play to capture stones."))]
    NoDeadStones,
    #[error("{}", tr!("These rules do not allow a pass"))]
    NoPassing,
    #[error("{}", tr!("Other engines cannot be told of a pass"))]
    PassUntold,
    #[error("{}", tr!("It is not your turn"))]
    NotYourTurn,
    #[error("{}", tr!("Two engines are playing this game"))]
    Watching,
    #[error("{}", tr!("The game is over"))]
    GameOver,
    #[error("{}", tr!("The game is paused"))]
    Paused,
    #[error("{}", tr!("No draw has been offered"))]
    NoOffer,
    #[error("{}", tr!("A draw has already been offered"))]
    AlreadyOffered,
    #[error("{}", tr!("Nothing has been asked for"))]
    NoRequest,
    #[error("{}", tr!("A request is still waiting for its answer"))]
    RequestOpen,
    #[error("{}", tr!("The game is not over"))]
    NotOver,
    #[error("{}", tr!("The game waits until the connection is back"))]
    Unlinked,
    #[error("{}", tr!("Nothing to undo"))]
    NothingToUndo,
    #[error("{}", tr!("Nothing to redo"))]
    NothingToRedo,
    #[error("{}", tr!("Undo is turned off in Settings"))]
    UndoOff,
    #[error("{}", tr!("No undos are left in this game"))]
    NoUndosLeft,
    #[error("{}", tr!("This is the main line already"))]
    AlreadyMainLine,
    #[error("{}", tr!("No game is being played"))]
    NotInPlay,
    #[error("{}", tr!("A game stays as it was played"))]
    WasPlayed,
    #[error("{}", tr!("Go to the first move that you want to delete"))]
    NothingToDelete,
    #[error("{}", tr!("The record has reached the limit of {} nodes", Record::MOST_NODES))]
    RecordFull,
    #[error("{}", tr!("The record cannot be shown that way: {}", .0))]
    Unplayable(Unplayable),
}

impl From<Breach> for Illegal {
    fn from(breach: Breach) -> Self {
        Self::Opening(breach)
    }
}

impl Illegal {
    /// The stones that the refusal is about.
    pub fn stones(&self) -> &[Point] {
        match self {
            Self::Occupied(stone)
            | Self::Refused(Refusal::Ko { stone })
            | Self::Opening(Breach::SameAs(stone)) => std::slice::from_ref(stone),
            Self::Refused(Refusal::Suicide { stones } | Refusal::Superko { captures: stones }) => {
                stones
            }
            _ => &[],
        }
    }

    /// The rows that the refusal is about.
    pub fn lines(&self) -> &[Vec<Point>] {
        if let Self::Forbidden(foul) = self { &foul.lines } else { &[] }
    }
}
