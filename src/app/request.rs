//! What a feature needs from another. It returns one of these, and the app carries it out.

use std::path::PathBuf;

use super::file_request::{FilePurpose, FileRequest};
use super::series::Series;
use crate::board::{ByStone, Stone};
use crate::coach::puzzle::{Puzzle, Shelf};
use crate::engine::Program;
use crate::formats::Encoding;
use crate::game::{Action, Bookmark, Edit, GameKind, GameSetup, Level, Player, Table};
use crate::gomoku::opening::RenjuOpening;
use crate::net::{NetAction, NetSnapshot, Peer};
use crate::store::settings::Screen;
use crate::store::{OpenDocument, OpenMode, Opened};

pub enum Request {
    ChooseFile(FilePurpose),
    /// Opens the built-in file chooser.
    Browse(FileRequest),
    /// The file dialog has its answer.
    UseFile(FilePurpose, PathBuf),
    Reopen(PathBuf, Bookmark),
    ListEncodings(Vec<(&'static Encoding, String)>),
    /// Reads the file on the board again.
    ReadAgainAs(&'static Encoding),
    /// The engine, and its index in the settings unless it is new.
    EditEngine(Program, Option<usize>),
    ChoosePin,
    /// Takes the input that waited for the PIN.
    Unlocked,
    DescribeDevice,
    TryScreen(Screen),
    PowerOff,
    OpenSettings,
    OfferPuzzles,
    /// New game, set up for someone who has just learned its rules.
    OfferFirstGame(GameKind),

    /// Replaces the game on the board. A network game has to be left first.
    Replace(Replacement),
    /// The player has agreed to leave the network game.
    LeaveFor(Replacement),
    StartOpening(RenjuOpening),
    /// Starts a game from the position on the board.
    PlayOn(ByStone<Player>),
    /// Another game of the collection on the board, by its index.
    ShowGame(usize),
    EditInfo(Edit),
    Resign(Stone),
    /// The library's copy of the game on the board was chosen.
    ReturnToGame(OpenMode),
    StartPuzzles(PuzzleSet),
    /// The coach has shown the player something.
    NoteHelp,
    SetLevel(Level),
    /// Starts the same kind of game on a board with this many lines.
    SetSide(i32),
    /// Brings the game on the board into line with the settings' level and size.
    FollowSettings,

    /// The version that the file now holds, or none if saving failed.
    NoteSaved(PathBuf, Option<u64>),
    /// Another program has changed the file, so Save needs another name.
    NoteConflict(PathBuf),
    NoteDeleted(PathBuf),
    AskToQuit,

    /// Sends an action to the network game, whose host has to log it.
    Send(Action),
    Tell(NetAction),
    /// The lobby has led to a game.
    Connect(Peer, Box<NetSnapshot>),
    /// The network game has moved on.
    Follow {
        snapshot: Box<NetSnapshot>,
        is_rematch: bool,
    },
    Disconnect {
        is_premature: bool,
    },
}

/// Whether a dialog stays open, and what it asks for.
pub enum Reply {
    Stay(Option<Request>),
    Close(Option<Request>),
}

#[derive(Default)]
pub enum Replacement {
    NewGame(Box<Table>),
    Rematch(Box<Table>, Series),
    /// A game that was made from the one on the board, and is shown the same way round.
    Derived(Box<OpenDocument>),
    Opened(Box<Opened>),
    Previous,
    /// Hosts a network game, playing this colour.
    Host(GameSetup, Stone),
    Join,
    /// Only leaves the network game, which stays on the board as a local one.
    #[default]
    Nothing,
}

pub struct PuzzleSet {
    pub source: PuzzleSource,
    pub puzzles: Vec<Puzzle>,
    pub first: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleSource {
    /// The built-in puzzles of one shelf and grade.
    Stock(Shelf, u8),
    Mistakes,
    File,
    Lesson(GameKind),
    /// One moment of the game under review.
    Review,
}

impl Request {
    pub fn new_game(setup: GameSetup) -> Self {
        Self::Replace(Replacement::NewGame(Box::new(Table::new(setup))))
    }

    pub fn show(opened: Opened) -> Self {
        Self::Replace(Replacement::Opened(Box::new(opened)))
    }
}

impl Reply {
    pub const fn close(request: Request) -> Self {
        Self::Close(Some(request))
    }
}
