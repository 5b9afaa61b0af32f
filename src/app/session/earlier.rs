//! The games that have left the board, and can come back in one step.

use std::path::{Path, PathBuf};

use crate::game::{Activity, Bookmark, Position, Recorded};
use crate::store::{GameId, Home, OpenDocument};

/// A file of more nodes takes some megabytes, and is not held once it has left the board.
const MAX_NODES_HELD: usize = 50_000;

#[derive(Default)]
pub struct Earlier {
    /// The last game or record that was replaced.
    previous: Option<Previous>,
    own: OwnGame,
}

pub enum Previous {
    Game(Box<OpenDocument>),
    /// A large record that its file holds unchanged, and the place that was shown.
    File(PathBuf, Bookmark),
}

/// Where the game is that was last played, and that Play returns to.
#[derive(Default)]
enum OwnGame {
    #[default]
    Nowhere,
    OnBoard,
    Previous,
    /// More than one record has been opened since.
    Waiting(Previous),
    /// Between [`Earlier::take_previous_game`] and [`Earlier::push`].
    Returning,
}

impl Earlier {
    pub const fn previous(&self) -> Option<&Previous> {
        self.previous.as_ref()
    }

    pub const fn is_own_on_board(&self) -> bool {
        matches!(self.own, OwnGame::OnBoard)
    }

    /// The position of the own game, if that is off the board.
    pub fn own_position(&self) -> Option<&Position> {
        let Previous::Game(game) = self.own_off_board()? else { return None };
        Some(match &game.activity {
            Activity::Play(table) => table.position(),
            Activity::Study(study) => study.position(),
        })
    }

    /// The game on the board is being played. Tells whether it was not the own game until now.
    pub fn adopt_board(&mut self) -> bool {
        !matches!(std::mem::replace(&mut self.own, OwnGame::OnBoard), OwnGame::OnBoard)
    }

    /// Makes the own game the previous one. Tells whether there is one off the board.
    pub fn recall_own(&mut self) -> bool {
        match std::mem::take(&mut self.own) {
            OwnGame::Waiting(game) => (self.previous, self.own) = (Some(game), OwnGame::Previous),
            own => self.own = own,
        }
        matches!(self.own, OwnGame::Previous)
    }

    /// Takes out the previous game, if it is held, for the caller to put on the board.
    pub fn take_previous_game(&mut self) -> Option<OpenDocument> {
        let held = self.previous.take_if(|it| matches!(it, Previous::Game(_)));
        let Some(Previous::Game(game)) = held else { return None };
        if matches!(self.own, OwnGame::Previous) {
            self.own = OwnGame::Returning;
        }
        Some(*game)
    }

    /// Takes the game that has left the board, unless it is blank, for `new`.
    pub fn push(&mut self, old: OpenDocument, new: &OpenDocument<dyn Recorded>) {
        // A game that returns to the board leaves no earlier state of itself to bring back.
        let is_new = |it: &Previous| match it {
            Previous::Game(game) => game.id() == new.id(),
            Previous::File(path, _) => new.path() == Some(path),
        };
        let own_returns = match self.own {
            OwnGame::OnBoard => old.id() == new.id(),
            OwnGame::Returning => true,
            _ => self.own_off_board().is_some_and(is_new),
        };
        let old = (!old.activity.is_blank()).then(|| Previous::of(old));
        let (has_old, displaced) = (old.is_some(), old.and_then(|old| self.previous.replace(old)));
        self.previous.take_if(|previous| is_new(previous));
        self.own = match (std::mem::take(&mut self.own), displaced) {
            _ if own_returns => OwnGame::OnBoard,
            (OwnGame::OnBoard, _) if has_old => OwnGame::Previous,
            (OwnGame::OnBoard, _) => OwnGame::Nowhere,
            (OwnGame::Previous, Some(own)) => OwnGame::Waiting(own),
            (own, _) => own,
        };
    }

    /// Drops the game whose file in the library has been deleted.
    pub fn forget(&mut self, path: &Path, home: &Home) {
        let is_deleted = |it: &Previous| it.id().is_some_and(|id| home.game(&id) == path);
        if self.own_off_board().is_some_and(is_deleted) {
            self.own = OwnGame::Nowhere;
        }
        self.previous.take_if(|previous| is_deleted(previous));
    }

    const fn own_off_board(&self) -> Option<&Previous> {
        match &self.own {
            OwnGame::Previous => self.previous.as_ref(),
            OwnGame::Waiting(game) => Some(game),
            OwnGame::Nowhere | OwnGame::OnBoard | OwnGame::Returning => None,
        }
    }
}

impl Previous {
    fn of(game: OpenDocument) -> Self {
        if let (Some(path), Some(study)) = (game.save_path(), game.activity.study())
            && !game.is_edited()
            && study.games().iter().flat_map(|it| it.walk()).nth(MAX_NODES_HELD).is_some()
        {
            return Self::File(path.into(), study.bookmark());
        }
        Self::Game(Box::new(game))
    }

    fn id(&self) -> Option<GameId> {
        if let Self::Game(game) = self { Some(game.id()) } else { None }
    }
}
