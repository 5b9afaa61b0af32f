//! A game as it stood at one moment, in the forms in which it is written.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::GameId;
use super::base::{self, Base, Checksum, Shared};
use crate::formats::{self, sgf};
use crate::game::{Bookmark, Record, property};

/// A game's place in `games/`. After a conflict the writer moves it to a new id.
#[derive(Clone, Debug)]
pub struct LibraryFile {
    pub(super) id: Shared<GameId>,
    pub(super) base: Base,
}

impl LibraryFile {
    pub(super) fn new(id: GameId, base: Option<Checksum>) -> Self {
        Self { id: Shared::new(id), base: Shared::new(base) }
    }

    /// Whether the file at `path` holds what the game last read there or wrote.
    pub fn is_unchanged_at(&self, path: &Path) -> bool {
        self.id.get().names(path) && base::is_unchanged(path, self.base.get())
    }
}

/// A document's state for the writer's thread to serialize. It shares the records, so is cheap.
pub struct Snapshot {
    pub games: Vec<Arc<Record>>,
    /// The game on the board, and any other that the collection's own file lacks.
    pub essential_games: Vec<Arc<Record>>,
    pub library: LibraryFile,
    pub file: Option<(PathBuf, Base)>,
    pub bookmark: Option<Bookmark>,
    pub is_kept: bool,
    /// Whether the file that the player opened or saved holds the whole document.
    pub is_in_own_file: bool,
    /// Whether that file is enough, since the document does not belong in the library.
    pub is_saved: bool,
    /// Whether the document holds something that no file does.
    pub needs_keeping: bool,
}

type Note = (&'static str, Option<String>);

impl Snapshot {
    /// The text of the document's file in `games/`.
    pub fn to_kept(&self, id: &GameId) -> io::Result<String> {
        let notes = [(property::ID, Some(id.as_str().into()))];
        write(&self.games, &notes).or_else(|_| write(&self.essential_games, &notes))
    }

    /// The text of `current.sgf`.
    pub fn to_current(&self) -> io::Result<String> {
        let flag = |is_set: bool| is_set.then(String::new);
        let checksum = |base: &Base| base.get().map(Checksum::to_text);
        let general = [
            (property::ID, Some(self.library.id.get().as_str().into())),
            (property::KEPT_CHECKSUM, checksum(&self.library.base)),
            (property::KEPT, flag(!self.needs_keeping)),
        ];
        let (path, base) = self.file.as_ref().map(|(path, base)| (path, base)).unzip();
        let of_whole = [
            (property::BOOKMARK, self.bookmark.map(|it| it.to_string())),
            (property::FILE, path.map(|it| it.display().to_string())),
            (property::FILE_CHECKSUM, base.and_then(checksum)),
            (property::KEPT, flag(self.is_kept)),
            (property::SAVED, flag(self.is_saved)),
        ];
        // A part of a collection must not name its file, which Save would replace with that part.
        let of_part = [(property::BOOKMARK, Some(Bookmark::default().to_string()))];
        write(&self.games, &[&general[..], &of_whole].concat())
            .or_else(|_| write(&self.essential_games, &[&general[..], &of_part].concat()))
    }

    /// Whether this game includes everything in a file that it never read, such as an earlier
    /// run's.
    pub fn includes(&self, bytes: &[u8]) -> bool {
        let Ok(found) = formats::read(bytes) else { return false };
        let is_included = matches!(&self.games[..], [game] if game.includes(&found.first));
        is_included && found.others.is_empty() && found.rewrite_loss().is_none()
    }
}

/// The games as SGF, with `notes` in the first root. Fails if Tengen could not read the text back,
/// as when a collection grows too large in UTF-8.
pub fn write(games: &[Arc<Record>], notes: &[Note]) -> io::Result<String> {
    let mut games = games.to_vec();
    if let Some(first) = games.first_mut().map(Arc::make_mut) {
        for (name, text) in notes {
            first.set_or_remove(Record::ROOT, name, text.as_ref());
        }
    }
    sgf::write_games(games.iter().map(Arc::as_ref))
        .map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))
}
