use tr::tr;

use crate::board::Point;
use crate::go::Refusal;
use crate::gomoku::opening::Breach;
use crate::gomoku::{Foul, FoulKind};

/// Why the rules or the table refuse an action, with the points that explain it.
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
    /// No undo is left. Holds the number that the game allows.
    #[error("{}", match .0 {
        0 => tr!("Undo is turned off in Settings"),
        _ => tr!("No undos are left in this game"),
    })]
    UndoLimit(u32),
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
