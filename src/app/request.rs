//! What a feature needs from another. It returns one of these, and the app carries it out.

use std::path::PathBuf;

use super::file_request::FilePurpose;
use crate::board::Stone;
use crate::coach::puzzle::{Puzzle, Shelf};
use crate::engine::Program;
use crate::formats::Encoding;
use crate::game::{Action, Bookmark, GameKind, GameSetup, Level, Table};
use crate::net::{NetAction, NetSnapshot, Peer};
use crate::store::{OpenDocument, OpenMode, Opened};

pub enum Request {
    CloseDialog,
    ChooseFile(FilePurpose),
    /// The file dialog has its answer.
    UseFile(FilePurpose, PathBuf),
    Reopen(PathBuf, Bookmark),
    ListEncodings(Vec<(&'static Encoding, String)>),
    /// The engine, and its index in the settings unless it is new.
    EditEngine(Program, Option<usize>),
    ChoosePin,
    OpenSettings,
    OfferPuzzles,
    /// New game, set up for someone who has just learned its rules.
    OfferFirstGame(GameKind),

    /// Replaces the game on the board. A network game has to be left first.
    Replace(Replacement),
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

pub enum Replacement {
    NewGame(Box<Table>),
    /// A game that was made from the one on the board, and is shown the same way round.
    Derived(Box<OpenDocument>),
    Opened(Box<Opened>),
    Previous,
    /// Hosts a network game, playing this colour.
    Host(GameSetup, Stone),
    Join,
    /// Only leaves the network game, which stays on the board as a local one.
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
