//! What outlives the program: settings, the current game, finished games and the background.

mod atomic;
mod home;
mod recovery;
pub mod settings;
mod writer;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::atomic::write as write_atomically;
pub use self::home::{GameId, Home};
pub use self::recovery::Problem;
use self::recovery::{load_game, load_settings};
use self::settings::Settings;
pub use self::writer::Report;
use self::writer::{Job, Writer};
use crate::formats::{self, Format, ReadError};
use crate::game::{Record, Table, Warning, property};
use crate::paint::{Picture, PictureError};

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// What the last run left.
pub struct Found {
    pub settings: Settings,
    pub game: Option<(Table, GameId)>,
    pub problems: Vec<Problem>,
}

/// Writes in the background, in order, and finishes its work when dropped.
pub struct Store {
    home: Home,
    writer: Writer,
    /// Whether this copy may write `current.sgf`.
    owns_current: bool,
    owns_settings: bool,
    /// Declared after the writer, so that it is released after the last write.
    _lock: Option<File>,
}

impl Store {
    /// `wake` is called when [`Store::take_report`] has something to say.
    pub fn open(home: Home, wake: impl Fn() + Send + 'static) -> (Self, Found) {
        let mut problems = Vec::new();
        let settings = load_settings(&home.settings(), &mut problems);
        let lock = lock(&home);
        let game = if matches!(lock, Err(TryLockError::WouldBlock)) {
            problems.push(Problem::SecondCopy);
            None
        } else {
            load_game(&home.current(), &mut problems)
        };

        let left_alone = |path: PathBuf| {
            problems
                .iter()
                .any(|problem| matches!(problem, Problem::LeftAlone(file) if *file == path))
        };
        let store = Self {
            owns_current: !matches!(lock, Err(TryLockError::WouldBlock))
                && !left_alone(home.current()),
            owns_settings: !left_alone(home.settings()),
            writer: Writer::spawn(home.clone(), settings.clone(), wake),
            home,
            _lock: lock.ok(),
        };
        (store, Found { settings, game, problems })
    }

    pub const fn home(&self) -> &Home {
        &self.home
    }

    pub fn save_settings(&self, settings: &Settings) {
        if self.owns_settings {
            self.writer.queue(Job::Settings(settings.clone()));
        }
    }

    pub fn save_current(&self, table: &Table, id: &GameId) {
        if self.owns_current {
            self.writer.queue(Job::Current(identified(table, id)));
        } else if !table.is_blank() {
            self.keep(table, id);
        }
    }

    /// Puts a game in `games/`, in place of its own earlier state.
    pub fn keep(&self, table: &Table, id: &GameId) {
        self.writer.queue(Job::Keep(id.clone(), identified(table, id)));
    }

    pub fn export(&self, table: &Table, path: PathBuf) {
        self.writer.queue(Job::Export(path, table.to_record()));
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
        &formats::read_at_most(path, Picture::MOST_BYTES)?.ok_or(PictureError::TooLarge)?,
    )
}

/// A file's first game, ready to play on.
pub struct Opened {
    pub table: Table,
    pub id: Option<GameId>,
    pub games: usize,
    /// Whether the table, saved over the file, would lose nothing of it.
    pub is_whole: bool,
    pub warnings: Vec<Warning>,
}

pub fn read_game(path: &Path) -> Result<Opened, ReadError> {
    let formats::Document { mut first, others, mut warnings, format } = formats::read_file(path)?;
    let id = first.get(Record::ROOT, property::ID).and_then(|text| GameId::parse(&text));
    first.remove(Record::ROOT, property::ID);
    let table = Table::from_record(first, &mut warnings)?;
    let is_whole =
        format == Format::Sgf && others.is_empty() && !warnings.iter().any(Warning::loses_text);
    Ok(Opened { table, id, games: others.len() + 1, is_whole, warnings })
}

fn identified(table: &Table, id: &GameId) -> Record {
    let mut record = table.to_record();
    record.set(Record::ROOT, property::ID, id.as_str());
    record
}

/// The lock is on a file of its own, because each save replaces `current.sgf` with a new file.
fn lock(home: &Home) -> Result<File, TryLockError> {
    let path = home.lock();
    let file = atomic::create_parent(&path)
        .and_then(|()| File::options().create(true).append(true).open(&path));
    let file = file.map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}
