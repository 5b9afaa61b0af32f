use std::io;

use tr::tr;

use super::{MAX_BYTES, MAX_NODES};
use crate::board::Size;
use crate::game::Unplayable;
use crate::language::io_cause;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{}", io_cause(.0))]
    Io(#[from] io::Error),
    #[error("{}", tr!("it is larger than the limit of {} MiB", MAX_BYTES >> 20))]
    TooLarge,
    #[error("{}", tr!("it has more than the limit of {} nodes", MAX_NODES))]
    TooManyNodes,
    #[error("{}", tr!("it is empty"))]
    Empty,
    #[error("{}", tr!("it is not a game record in any format that Tengen reads"))]
    UnknownFormat,
    #[error("{}", tr!("it begins with zero bytes, like UTF-16 with no byte-order mark"))]
    ZeroBytes,
    #[error("{}", tr!("it holds no SGF game, which would begin with “(;”"))]
    NoGame,
    /// The header is missing. Holds the line or bytes that the format requires.
    #[error("{}", tr!("its header has no “{}”", .0))]
    NoHeader(&'static str),
    #[error("{}", tr!("its header is incomplete"))]
    ShortHeader,
    #[error("{}", match .0 {
        Place::Line(line) => tr!("on line {}, {}", line, .1),
        Place::Byte(byte) => tr!("at byte {}, {}", byte, .1),
    })]
    At(Place, Fault),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}

/// A position in a file, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Line(usize),
    Byte(usize),
}

/// What is wrong at one place in a file, with the text that stands there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{}", tr!("“{}” is not a move", .0))]
    NotAMove(String),
    #[error("{}", tr!("“{}” is not a number", .0))]
    NotANumber(String),
    #[error("{}", tr!("“{}” is off the {} board", .0, .1))]
    OffBoard(String, Size),
    #[error("{}", tr!("the board has no places for {} handicap stones", .0))]
    Handicap(u32),
    #[error("{}", tr!("more follows than the {} moves that the file announces", .0))]
    Surplus(usize),
    #[error("{}", tr!("its XML is damaged ({})", .0))]
    NotXml(String),
}

impl Fault {
    pub(super) const fn at(self, place: Place) -> ReadError {
        ReadError::At(place, self)
    }
}

/// Why a format cannot hold a game at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("{}", tr!("this format holds only Gomoku, and the game is Go"))]
    GomokuOnly,
    #[error("{}", tr!("this format has no handicap or setup stones"))]
    Setup,
    #[error("{}", tr!("this format holds only the {} board", .0))]
    OnlySize(Size),
    #[error("{}", tr!("this format has no pass, and move {} is one", .number))]
    Pass { number: usize },
    #[error("{}", tr!("this format needs Black and White to take turns, and move {} is out of turn", .number))]
    OutOfTurn { number: usize },
    #[error("{}", tr!("it would be larger than the limit of {} MiB", MAX_BYTES >> 20))]
    TooLarge,
    #[error("{}", tr!("it would have more than the limit of {} nodes", MAX_NODES))]
    TooManyNodes,
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}
