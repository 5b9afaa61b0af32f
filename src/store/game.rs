//! The open game or study, and what is known of its copies on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::GameId;
use super::base::{Base, Checksum};
use super::save::Save;
use super::snapshot::{LibraryFile, Snapshot};
use crate::formats::{self, Document, Encoding, Format, Hints, ReadError};
use crate::game::{
    Activity, Bookmark, Event, NodeId, Record, Recorded, Study, Table, Unplayable, Warning,
    property,
};

const ROOT: NodeId = Record::ROOT;
/// What `current.sgf` says of the game besides its record and its id.
const NOTES: [&str; 6] = [
    property::BOOKMARK,
    property::FILE,
    property::FILE_CHECKSUM,
    property::KEPT,
    property::KEPT_CHECKSUM,
    property::SAVED,
];

/// The open game or study, and its files. `A` is a `Table`, a `Study`, or either as an [`Activity`]
/// or a `dyn Recorded`.
pub struct OpenDocument<A: ?Sized = Activity> {
    library: LibraryFile,
    /// Whether the document belongs in `games/`. A record that was only opened belongs in its file.
    is_own: bool,
    /// Whether a copy in `games/` would add nothing.
    is_kept: bool,
    file: Option<File>,
    pub activity: A,
}

/// Where a game came from, or was last saved.
#[derive(Clone)]
struct File {
    path: PathBuf,
    /// The file's checksum, only if Tengen holds all that the file held. Else Save asks for a name.
    base: Base,
    /// The version of the activity that the file holds.
    version: Option<u64>,
    /// The games as they were read from the file.
    originals: Vec<Arc<Record>>,
}

pub struct Opened {
    pub game: OpenDocument,
    pub warnings: Vec<Warning>,
}

/// Whether an unfinished game that was played in Tengen opens for play or for replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenMode {
    Resume,
    Replay,
}

impl<A> OpenDocument<A> {
    pub fn new(activity: A) -> Self {
        Self::with_id(activity, GameId::fresh())
    }

    pub fn with_id(activity: A, id: GameId) -> Self {
        Self {
            activity,
            library: LibraryFile::new(id, None),
            is_own: true,
            is_kept: false,
            file: None,
        }
    }

    /// The same document, with its activity converted.
    pub fn map<B>(self, convert: impl FnOnce(A) -> B) -> OpenDocument<B> {
        let (activity, OpenDocument { library, is_own, is_kept, file, .. }) = self.take_activity();
        OpenDocument { library, is_own, is_kept, file, activity: convert(activity) }
    }

    pub fn take_activity(self) -> (A, OpenDocument<()>) {
        let Self { library, is_own, is_kept, file, activity } = self;
        (activity, OpenDocument { library, is_own, is_kept, file, activity: () })
    }
}

impl OpenDocument {
    /// Opens a file under a fresh id, so that nothing but Save ever writes to the file.
    pub fn open(
        path: &Path,
        open_mode: OpenMode,
        encoding: Option<&'static Encoding>,
    ) -> Result<Opened, ReadError> {
        let (document, checksum) = read(path, encoding)?;
        Ok(Self::of_file(document, checksum, path, open_mode)?)
    }

    /// Opens a file in `games/`. One that Tengen wrote keeps its id; any other opens as usual.
    pub fn open_kept(path: &Path, open_mode: OpenMode) -> Result<Opened, ReadError> {
        let (mut document, checksum) = read(path, None)?;
        let id = GameId::of_kept(path, &document.first);
        let Some(id) = id.filter(|_| document.rewrite_loss().is_none()) else {
            return Ok(Self::of_file(document, checksum, path, open_mode)?);
        };
        document.first.remove(ROOT, property::ID);
        let Opened { game, warnings } = Self::of_document(document, open_mode)?;
        let library = LibraryFile::new(id, Some(checksum));
        Ok(Opened { game: Self { library, is_kept: true, ..game }, warnings })
    }

    /// Opens pasted text. The player has it elsewhere, so it is kept only once it has been changed.
    pub fn of_text(text: &str) -> Result<Opened, ReadError> {
        let mut document = formats::read(text.as_bytes())?;
        // After a restart, nothing else would tell it from a game that was played here.
        if document.can_resume() {
            document.first.note_copy();
        }
        let Opened { game, warnings } = Self::of_document(document, OpenMode::Replay)?;
        Ok(Opened { game: Self { is_own: false, is_kept: true, ..game }, warnings })
    }

    /// Restores the document from the contents of `current.sgf`.
    pub(super) fn restore(mut document: Document) -> Result<Self, Unplayable> {
        let mut take = |name| {
            let text = document.first.get(ROOT, name).map(String::from);
            document.first.remove(ROOT, name);
            text
        };
        let id = take(property::ID).and_then(|text| GameId::parse(&text));
        let [bookmark, path, file_checksum, kept, kept_checksum, saved] = NOTES.map(&mut take);
        let checksum = |text: Option<String>| Checksum::parse(&text?);
        let activity = if bookmark.is_none() && document.others.is_empty() {
            Activity::Play(Table::from_record(document.first, &mut Vec::new())?)
        } else {
            let mut study = Study::new(document.into_games(), &mut Vec::new())?;
            if let Some(bookmark) = bookmark.as_deref().and_then(Bookmark::parse) {
                study.go_to_bookmark(bookmark);
            }
            Activity::Study(study)
        };
        let file = path.map(|path| File {
            path: path.into(),
            base: Base::new(checksum(file_checksum)),
            version: saved.is_some().then(|| activity.version()),
            originals: Vec::new(),
        });
        Ok(Self {
            library: LibraryFile::new(id.unwrap_or_else(GameId::fresh), checksum(kept_checksum)),
            is_own: file.is_none() || (activity.table().is_some() && saved.is_none()),
            is_kept: kept.is_some(),
            file,
            activity,
        })
    }

    fn of_file(
        document: Document,
        checksum: Checksum,
        path: &Path,
        open_mode: OpenMode,
    ) -> Result<Opened, Unplayable> {
        let base = Base::new(document.rewrite_loss().is_none().then_some(checksum));
        let Opened { game, warnings } = Self::of_document(document, open_mode)?;
        let file = Some(File {
            path: std::path::absolute(path).unwrap_or_else(|_| path.into()),
            base,
            version: Some(game.activity.version()),
            originals: game.activity.to_games(),
        });
        Ok(Opened { game: Self { is_own: false, file, ..game }, warnings })
    }

    fn of_document(mut document: Document, open_mode: OpenMode) -> Result<Opened, Unplayable> {
        // A copy of `current.sgf` must not bring its bookkeeping properties along.
        NOTES.iter().for_each(|name| document.first.remove(ROOT, name));
        let mut warnings = std::mem::take(&mut document.warnings);
        let activity = if open_mode == OpenMode::Resume && document.can_resume() {
            Activity::Play(Table::from_record(document.first, &mut warnings)?)
        } else {
            Activity::Study(Study::new(document.into_games(), &mut warnings)?)
        };
        Ok(Opened { game: Self::new(activity), warnings })
    }
}

impl<A: Recorded + ?Sized> OpenDocument<A> {
    pub fn id(&self) -> GameId {
        self.library.id.get()
    }

    pub const fn library_file(&self) -> &LibraryFile {
        &self.library
    }

    pub fn path(&self) -> Option<&Path> {
        Some(&self.file.as_ref()?.path)
    }

    /// Whether it began here, or has been played on here.
    pub const fn is_own(&self) -> bool {
        self.is_own
    }

    /// Where Save writes without asking.
    pub fn save_path(&self) -> Option<&Path> {
        self.file.as_ref().filter(|file| file.base.get().is_some()).map(|file| &*file.path)
    }

    /// Whether the document has a file that lacks some of its changes.
    pub fn is_edited(&self) -> bool {
        self.file.is_some() && !self.is_saved()
    }

    /// Whether dropping the document with no copy in `games/` would lose something.
    pub fn needs_keeping(&self) -> bool {
        !self.is_kept && (self.is_own || !self.is_saved()) && !self.activity.is_blank()
    }

    /// Whether the copy in `games/` is updated on each change, not only when the document closes.
    pub fn is_shelved(&self) -> bool {
        self.is_own && self.activity.has_result()
    }

    /// The same document, switched from play to study or back.
    pub fn switched_to<B: Recorded>(&self, activity: B) -> OpenDocument<B> {
        let version = self.is_saved().then(|| activity.version());
        OpenDocument {
            library: self.library.clone(),
            is_own: self.is_own,
            is_kept: self.is_kept || self.activity.is_blank(),
            file: self.file.clone().map(|file| File { version, ..file }),
            activity,
        }
    }

    pub const fn note_edit(&mut self) {
        self.is_kept = false;
    }

    pub fn note_play(&mut self, events: &[Event]) {
        self.is_own = true;
        // Stepping through a kept game adds nothing, and must not cost its copy the result.
        self.is_kept &= events.contains(&Event::Undone) || events.contains(&Event::Redone);
    }

    pub(super) const fn note_kept(&mut self) {
        self.is_kept = true;
    }

    /// Notes that the copy in `games/` was deleted. A finished game stays deleted; edits are kept.
    pub fn note_deleted(&mut self) {
        self.is_kept = self.is_shelved();
    }

    /// Makes `path` the game's file, and returns the write that puts the game there.
    pub(super) fn save_at(&mut self, path: PathBuf) -> Save {
        let known = self.file.take().filter(|file| file.path == path);
        let file = self.file.insert(known.unwrap_or_else(|| File {
            path: path.clone(),
            base: Base::default(),
            version: None,
            originals: Vec::new(),
        }));
        let (games, version) = (self.activity.to_games(), self.activity.version());
        Save { path, games, base: file.base.clone(), version }
    }

    /// Notes a save's result. `version` is `None` if it failed, and Save then asks for a path.
    pub fn note_saved(&mut self, path: &Path, version: Option<u64>) {
        if let Some(file) = self.file.as_mut().filter(|file| file.path == path) {
            file.version = version;
            if version.is_none() {
                file.base = Base::default();
            }
        }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let (games, bookmark) = (self.activity.to_games(), self.activity.place());
        let originals = self.file.as_ref().map_or(&[][..], |file| &file.originals);
        let shown = bookmark.map_or(0, Bookmark::game);
        let is_edited = |&index: &usize| {
            index != shown && originals.get(index).is_none_or(|it| !Arc::ptr_eq(it, &games[index]))
        };
        let essential = [shown].into_iter().chain((0..games.len()).filter(is_edited));
        Snapshot {
            essential_games: essential.map(|index| Arc::clone(&games[index])).collect(),
            games,
            library: self.library.clone(),
            file: self.file.as_ref().map(|file| (file.path.clone(), file.base.clone())),
            bookmark,
            is_kept: self.is_kept,
            is_in_own_file: self.is_saved(),
            is_saved: self.is_saved() && !self.is_own,
            needs_keeping: self.needs_keeping(),
        }
    }

    fn is_saved(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.version == Some(self.activity.version()))
    }
}

fn read(
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<(Document, Checksum), ReadError> {
    let bytes = formats::read_at_most(path, formats::MAX_BYTES)?.ok_or(ReadError::TooLarge)?;
    let hints = Hints { format: Format::of_path(path), encoding, ..Hints::default() };
    Ok((formats::read_with(&bytes, hints)?, Checksum::of(&bytes)))
}
