//! What a feature needs from another. It returns one of these, and the app carries it out.

use std::path::PathBuf;

use super::file_request::{FilePurpose, FileRequest};
use super::puzzle_set::{LearnState, PuzzleSet};
use super::series::Series;
use crate::board::{ByStone, Stone};
use crate::coach::course::PracticeGame;
use crate::coach::review::Review;
use crate::engine::Program;
use crate::formats::Encoding;
use crate::game::{
    Action, Bookmark, Edit, GameSetup, Level, Move, NodeId, Player, Position, ProfileId, Table,
};
use crate::gomoku::opening::RenjuOpening;
use crate::net::{NetAction, NetSnapshot, Peer};
use crate::rating::Pool;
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
    /// An engine has been saved, and may or may not be able to analyse.
    ProbeEngine(Program),
    ChoosePin,
    /// Takes the input that waited for the PIN.
    Unlocked,
    DescribeDevice,
    TryScreen(Screen),
    PowerOff,
    OpenSettings,
    OpenLearn(LearnState),
    /// New game, set up for someone who has just finished a unit of the course.
    OfferGame(PracticeGame),

    /// Replaces the game on the board. A network game has to be left first.
    Replace(Replacement),
    /// The player has agreed to leave the network game.
    LeaveFor(Replacement),
    StartOpening(RenjuOpening),
    /// Starts a game from the position on the board.
    PlayOn(ByStone<Player>),
    /// Another game of the collection on the board, by its index.
    ShowGame(usize),
    EditRecord(Edit),
    /// Puts the moves into the study's tree, and steps to the first.
    AddLine(Vec<Move>),
    ShowNode(NodeId),
    /// Goes to the same position in another game of the collection.
    ShowPositionIn(usize),
    /// Opens a file at the game with that index, where it has the position.
    OpenAt(PathBuf, usize, Box<Position>),
    EditInfo(Edit),
    Resign(Stone),
    /// The library's copy of the game on the board was chosen.
    ReturnToGame(OpenMode),
    StartPuzzles(PuzzleSet),
    /// The coach has shown the player something.
    NoteHelp,
    SetLevel(Level),
    /// Match me has been chosen in the settings.
    MatchLevel,
    /// Starts the same kind of game on a board with this many lines.
    SetSide(i32),
    /// Brings the game on the board into line with the settings' level and size.
    FollowSettings,

    Pick(PickPurpose),
    /// The picker's answer. `None` stands for a guest, or for everyone.
    Picked(PickPurpose, Option<ProfileId>),
    EditProfile(ProfileId),
    /// The unfinished game of the player who has been switched to.
    Resume(Box<OpenDocument>),
    /// The roster has changed.
    FollowRoster,
    /// A review has been completed.
    LearnFrom(Box<Review>),
    /// Asks which side of the reviewed game was the player's.
    AskSide(Box<Review>),
    ClaimSide(Stone, Box<Review>),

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
    NewGame(Box<GameSetup>),
    Rematch(Box<GameSetup>, Series),
    /// A new game that is more than its setup: it has stones already, or belongs to a round-robin.
    Prepared(Box<Table>),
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

/// What a player is being picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickPurpose {
    /// To be the one at the window.
    Switch,
    /// For either seat of the New game dialog.
    Own,
    Friend,
    LibraryFilter,
    /// To take over this player's games.
    Merge(ProfileId),
    /// Several are picked.
    RoundRobin(Pool),
}

impl Request {
    pub fn new_game(setup: GameSetup) -> Self {
        Self::Replace(Replacement::NewGame(Box::new(setup)))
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
