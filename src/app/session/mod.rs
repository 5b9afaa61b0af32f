//! The game on screen, with the opponent that plays in it and the store that follows it.

mod drill;
mod play;
mod remote;
mod study;

use std::path::{Path, PathBuf};
use std::time::Instant;

pub use self::drill::{Drill, Source};
pub use self::play::{Mishap, Play};
use self::remote::Remote;
pub use self::study::Seek;
use crate::board::Stone;
use crate::engine::Worker;
use crate::game::{Activity, Event, Markup, Position, Scoring, Study, Table, Terms};
use crate::store::{Game, Store};

pub struct Session {
    game: Game,
    /// The last game that was replaced.
    previous: Option<Game>,
    /// An earlier position that the player is looking at, while the game goes on.
    earlier: Option<Position>,
    /// While it has the board, the game waits behind it.
    drill: Option<Drill>,
    /// When the running clock was last charged.
    charged_at: Option<Instant>,
    undo_limit: Option<u32>,
    /// What has happened since the window last asked.
    events: Vec<Event>,
    revision: u64,
    opponent: Worker,
    remote: Option<Remote>,
    /// It outlasts the connection, since the record does not tell.
    remote_stone: Option<Stone>,
    pub store: Store,
}

/// A game that begins today.
pub fn begun(mut table: Table) -> Game {
    table.set_date(&today());
    Game::new(Activity::Play(table))
}

/// As a record spells it.
pub fn today() -> String {
    chrono::Local::now().format("%Y-%m-%d").to_string()
}

impl Session {
    pub fn new(game: Game, opponent: Worker, store: Store) -> Self {
        Self {
            game,
            previous: None,
            earlier: None,
            drill: None,
            charged_at: None,
            undo_limit: None,
            events: Vec::new(),
            revision: 0,
            opponent,
            remote: None,
            remote_stone: None,
            store,
        }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub const fn terms(&self) -> &Terms {
        self.game.activity.terms()
    }

    pub fn play(&self) -> Option<Play<'_>> {
        let table = self.game.activity.table().filter(|_| self.drill.is_none())?;
        let (earlier, standing) = (self.earlier.as_ref(), self.standing());
        Some(Play { table, earlier, standing, is_thinking: self.opponent.is_busy() })
    }

    pub fn study(&self) -> Option<&Study> {
        self.game.activity.study().filter(|_| self.drill.is_none())
    }

    /// The position on the board.
    pub fn shown(&self) -> &Position {
        match (&self.drill, &self.game.activity) {
            (Some(drill), _) => drill.attempt.shown(),
            (None, Activity::Play(table)) => self.earlier.as_ref().unwrap_or(table.position()),
            (None, Activity::Study(study)) => study.position(),
        }
    }

    pub fn markup(&self) -> Markup {
        let of_drill = self.drill().map(|drill| drill.attempt.markup());
        of_drill.or_else(|| self.study().map(Study::markup)).unwrap_or_default()
    }

    /// Marks the game, if it is one that is still to be decided.
    pub fn note_help(&mut self) {
        let activity = &mut self.game.activity;
        if self.drill.is_some() || activity.has_result() {
            return;
        }
        match activity {
            Activity::Play(table) if !table.was_helped() => table.note_help(),
            Activity::Study(study) if study.is_played() && !study.was_helped() => study.note_help(),
            _ => return,
        }
        self.save();
    }

    /// Puts a copy in the library now, and not only once it is replaced.
    pub fn keep(&mut self) {
        self.store.keep(&mut self.game);
        self.save();
    }

    /// The count, if it belongs to the position on the board.
    pub fn shown_scoring(&self) -> Option<&Scoring> {
        self.play()?.shown_scoring()
    }

    pub fn can_estimate(&self) -> bool {
        self.shown().counter().is_some() && self.shown_scoring().is_none() && self.drill.is_none()
    }

    pub const fn has_previous(&self) -> bool {
        self.previous.is_some()
    }

    /// Changes whenever the stones or the record may have.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Puts another game on the board, and returns the old one if it had to go into the library.
    pub fn replace(&mut self, game: Game) -> Option<&Game> {
        let mut old = std::mem::replace(&mut self.game, game);
        let needs_keeping = old.needs_keeping();
        if needs_keeping {
            self.store.keep(&mut old);
        }
        if !old.activity.is_blank() {
            self.previous = Some(old);
        }
        // A game that returns from the library leaves no earlier state of itself to bring back.
        self.previous.take_if(|previous| previous.id() == self.game.id());
        self.remote_stone = None;
        self.take_up();
        self.previous.as_ref().filter(|_| needs_keeping)
    }

    pub fn take_previous(&mut self) -> Option<Game> {
        self.previous.take()
    }

    /// Takes note that the player has deleted a file of the library.
    pub fn forget(&mut self, path: &Path) {
        if self.store.home().game(&self.game.id()) == path {
            self.game.note_deleted();
            self.save();
        }
        let home = self.store.home();
        self.previous.take_if(|previous| home.game(&previous.id()) == path);
    }

    pub fn save(&self) {
        self.store.save_current(&self.game);
    }

    pub fn save_as(&mut self, path: PathBuf) {
        self.store.save_as(&mut self.game, path);
    }

    pub fn note_saved(&mut self, path: &Path, version: Option<u64>) {
        self.game.note_saved(path, version);
        self.revision += 1;
        self.save();
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Starts afresh with whatever the game's activity now is.
    fn take_up(&mut self) {
        self.opponent.rest();
        self.set_undo_limit(self.undo_limit);
        (self.earlier, self.drill, self.charged_at) = (None, None, None);
        self.events.clear();
        self.revision += 1;
        self.save();
    }

    fn follow_change(&mut self) {
        self.revision += 1;
        if self.game.is_shelved() {
            self.store.keep(&mut self.game);
        }
        self.save();
    }
}
