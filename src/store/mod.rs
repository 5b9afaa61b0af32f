//! What outlives the program: settings, the current game, finished games, players, their
//! results and progress, and the background.

mod base;
mod book_files;
mod drives;
mod game;
mod game_writer;
mod home;
mod import;
pub mod library;
mod players;
mod problem_files;
mod progress;
mod recent;
mod recovery;
mod save;
pub mod settings;
mod snapshot;
mod writer;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

pub use self::base::{Checksum, SaveError, replace};
pub use self::book_files::{FileBook, FileVersion, records_in};
pub use self::drives::drives;
pub use self::game::{OpenDocument, OpenMode, Opened};
pub use self::game_writer::Failure;
pub use self::home::{GameId, Home};
pub use self::players::{Log, read_roster};
pub use self::problem_files::sgf_files;
pub use self::progress::{Advance, Mistake, Progress};
pub use self::recent::Recent;
pub use self::recovery::{Problem, move_aside};
use self::recovery::{load, load_game, load_settings};
use self::settings::Settings;
pub use self::snapshot::LibraryFile;
pub use self::writer::Report;
use self::writer::{Job, Writer};
use crate::game::Recorded;
use crate::paint::{Picture, PictureError};
use crate::players::{LogEntry, Roster, RosterEdit};
use crate::{atomic, formats};

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// What was loaded from disk at launch.
pub struct Found {
    pub settings: Settings,
    pub game: Option<OpenDocument>,
    pub recent: Recent,
    pub roster: Roster,
    pub problems: Vec<Problem>,
}

/// Writes in the background, in order, and finishes its work when dropped.
pub struct Store {
    home: Home,
    writer: Writer,
    /// Whether this instance of the program may write `current.sgf`.
    owns_current: bool,
    /// The files that could be neither read nor set aside, and so are not written.
    left_alone: Vec<PathBuf>,
    /// Declared after the writer, so that it is released after the last write.
    _lock: Option<File>,
}

impl Store {
    /// `wake` is called when [`Store::take_report`] has something to say.
    pub fn open(home: Home, wake: impl Fn() + Send + 'static) -> (Self, Found) {
        let mut problems = Vec::new();
        let settings = load_settings(&home.settings(), &mut problems);
        let roster = load(&home.players(), read_roster, &mut problems);
        let lock = lock(&home);
        let current = if matches!(lock, Err(TryLockError::WouldBlock)) {
            problems.push(Problem::SecondCopy);
            None
        } else {
            load_game(&home, &mut problems)
        };
        let (game, current_base) = current.unzip();

        let left_alone: Vec<_> = problems.iter().filter_map(Problem::left_alone).collect();
        let recent = Recent::read(&home.recent());
        let store = Self {
            owns_current: !matches!(lock, Err(TryLockError::WouldBlock))
                && !left_alone.contains(&home.current()),
            left_alone,
            writer: Writer::spawn(home.clone(), settings.clone(), current_base, wake),
            home,
            _lock: lock.ok(),
        };
        (store, Found { settings, game, recent, roster, problems })
    }

    pub const fn home(&self) -> &Home {
        &self.home
    }

    /// Where a network game is kept for the next launch, if this instance may write it.
    pub fn journal(&self) -> Option<PathBuf> {
        self.owns_current.then(|| self.home.journal())
    }

    pub fn save_settings(&self, settings: &Settings) {
        if !self.left_alone.contains(&self.home.settings()) {
            self.writer.queue(Job::Settings(settings.clone().into()));
        }
    }

    pub fn save_current(&self, game: &OpenDocument<impl Recorded + ?Sized>) {
        if self.owns_current {
            self.writer.queue(Job::Current(game.snapshot()));
        } else if game.needs_keeping() {
            self.writer.queue(Job::Keep(game.snapshot()));
        }
    }

    /// Puts a game in `games/`, in place of its own earlier state.
    pub fn keep(&self, game: &mut OpenDocument<impl Recorded + ?Sized>) {
        self.writer.queue(Job::Keep(game.snapshot()));
        game.note_kept();
    }

    /// Saves a change to the game on the board. A finished game also goes to `games/`.
    pub fn save_change(&self, game: &mut OpenDocument<impl Recorded>) {
        if game.is_shelved() {
            self.keep(game);
        }
        self.save_current(game);
    }

    /// Writes a game to its file. [`Report::Saved`] tells how that went.
    pub fn save_as(&self, game: &mut OpenDocument<impl Recorded + ?Sized>, path: PathBuf) {
        self.writer.queue(Job::Save(game.save_at(path)));
    }

    /// `path` is that of one player's progress.
    pub fn read_progress(&mut self, path: &Path) -> (Progress, Vec<Problem>) {
        let mut problems = Vec::new();
        let progress = load(path, Progress::read, &mut problems);
        self.left_alone.extend(problems.iter().filter_map(Problem::left_alone));
        (progress, problems)
    }

    pub fn save_progress(&self, path: PathBuf, advance: Advance) {
        if !self.left_alone.contains(&path) {
            self.writer.queue(Job::Progress(path, advance));
        }
    }

    pub fn edit_roster(&self, edit: RosterEdit) {
        if !self.left_alone.contains(&self.home.players()) {
            self.writer.queue(Job::Roster(edit));
        }
    }

    pub fn log(&self, entries: Vec<LogEntry>) {
        self.writer.queue(Job::Log(entries));
    }

    pub fn save_recent(&self, recent: &Recent) {
        self.writer.queue(Job::Recent(recent.to_text()));
    }

    /// Returns a function that blocks until every write queued so far has been attempted.
    pub fn until_written(&self) -> impl FnOnce() + Send + use<> {
        let (sender, receiver) = mpsc::channel();
        self.writer.queue(Job::Signal(sender));
        move || _ = receiver.recv()
    }

    pub fn save_picture(&self, picture: Arc<Picture>) {
        self.writer.queue(Job::Picture(picture));
    }

    pub fn take_report(&self) -> Option<Report> {
        self.writer.take_report()
    }
}

pub fn read_picture(path: &Path) -> Result<Picture, PictureError> {
    Picture::decode(
        &formats::read_regular_file(path, Picture::MAX_BYTES)?.ok_or(PictureError::TooLarge)?,
    )
}

/// The lock is on a file of its own, because each save replaces `current.sgf` with a new file.
fn lock(home: &Home) -> Result<File, TryLockError> {
    let path = home.lock();
    // Opened only for writing, a pipe of that name would wait for a reader.
    let file = atomic::create_parent(&path)
        .and_then(|()| File::options().create(true).read(true).append(true).open(&path));
    let file = file.map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}
