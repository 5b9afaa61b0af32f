//! What is on the board, and what is known of its copies on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::GameId;
use crate::formats::{self, Document, Format, ReadError};
use crate::game::{
    Activity, Bookmark, Event, NodeId, Record, Study, Table, Unplayable, Warning, property,
};

const ROOT: NodeId = Record::ROOT;
/// What `current.sgf` says of the game besides its record and its id.
const NOTES: [&str; 4] = [property::BOOKMARK, property::FILE, property::KEPT, property::SAVED];

pub struct Game {
    pub activity: Activity,
    id: GameId,
    /// Whether `games/` is its home. A record that was only opened belongs in its file.
    is_own: bool,
    /// Whether a copy in `games/` would add nothing.
    is_kept: bool,
    file: Option<File>,
}

/// Where a game came from, or was last saved.
struct File {
    path: PathBuf,
    /// When it was written, if Tengen holds all that it held then. Save asks about any other file.
    known_since: Option<SystemTime>,
    /// The activity's version that it holds.
    version: Option<u64>,
}

pub struct Opened {
    pub game: Game,
    pub warnings: Vec<Warning>,
}

/// What the player wants with an unfinished game of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Resume,
    Replay,
}

impl Game {
    pub fn new(activity: Activity) -> Self {
        Self::with_id(activity, GameId::fresh())
    }

    pub const fn with_id(activity: Activity, id: GameId) -> Self {
        Self { activity, id, is_own: true, is_kept: false, file: None }
    }

    /// It gets an id of its own, so that nothing but Save ever writes to the file.
    pub fn open(path: &Path, wish: Wish) -> Result<Opened, ReadError> {
        Ok(Self::of_file(formats::read_file(path)?, path, wish)?)
    }

    /// A game that Tengen put in `games/` stays one entry. Any other is an opened file.
    pub fn open_kept(path: &Path, wish: Wish) -> Result<Opened, ReadError> {
        let mut document = formats::read_file(path)?;
        let Some(id) = GameId::of_kept(path, &document.first).filter(|_| is_whole(&document))
        else {
            return Ok(Self::of_file(document, path, wish)?);
        };
        document.first.remove(ROOT, property::ID);
        let Opened { game, warnings } = Self::of_document(document, wish)?;
        Ok(Opened { game: Self { id, is_kept: true, ..game }, warnings })
    }

    /// Whoever pasted it has it elsewhere, so it is kept only once it has been changed.
    pub fn of_text(text: &str) -> Result<Opened, ReadError> {
        let Opened { game, warnings } =
            Self::of_document(formats::read(text.as_bytes())?, Wish::Replay)?;
        Ok(Opened { game: Self { is_own: false, is_kept: true, ..game }, warnings })
    }

    /// Reads `current.sgf`, and tells whether all of it could be.
    pub(super) fn restore(path: &Path) -> Result<(Self, bool), ReadError> {
        let mut document = formats::read_file(path)?;
        let is_whole = is_whole(&document);
        let mut take = |name| {
            let text = document.first.get(ROOT, name).map(String::from);
            document.first.remove(ROOT, name);
            text
        };
        let (id, [bookmark, file, kept, saved]) = (take(property::ID), NOTES.map(&mut take));
        let activity = if bookmark.is_none() && document.others.is_empty() {
            Activity::Play(Table::from_record(document.first, &mut Vec::new())?)
        } else {
            let mut study = Study::new(document.into_games(), &mut Vec::new())?;
            if let Some(bookmark) = bookmark.as_deref().and_then(Bookmark::parse) {
                study.go_to_bookmark(bookmark);
            }
            Activity::Study(study)
        };
        let version = saved.is_some().then(|| activity.version());
        let game = Self {
            id: id.and_then(|text| GameId::parse(&text)).unwrap_or_else(GameId::fresh),
            is_own: file.is_none() || (activity.table().is_some() && saved.is_none()),
            is_kept: kept.is_some(),
            file: file.map(|path| File { path: path.into(), known_since: None, version }),
            activity,
        };
        Ok((game, is_whole))
    }

    fn of_file(document: Document, path: &Path, wish: Wish) -> Result<Opened, Unplayable> {
        let known_since = modified(path).filter(|_| is_whole(&document));
        let Opened { game, warnings } = Self::of_document(document, wish)?;
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let file = Some(File { path, known_since, version: Some(game.activity.version()) });
        Ok(Opened { game: Self { is_own: false, file, ..game }, warnings })
    }

    fn of_document(mut document: Document, wish: Wish) -> Result<Opened, Unplayable> {
        // A copy of `current.sgf` must not bring them along.
        NOTES.iter().for_each(|name| document.first.remove(ROOT, name));
        let mut warnings = std::mem::take(&mut document.warnings);
        let activity = if wish == Wish::Resume && document.can_resume() {
            Activity::Play(Table::from_record(document.first, &mut warnings)?)
        } else {
            Activity::Study(Study::new(document.into_games(), &mut warnings)?)
        };
        Ok(Opened { game: Self::new(activity), warnings })
    }

    pub const fn id(&self) -> &GameId {
        &self.id
    }

    pub fn path(&self) -> Option<&Path> {
        Some(&self.file.as_ref()?.path)
    }

    /// Where Save writes without asking.
    pub fn save_path(&self) -> Option<&Path> {
        let file = self.file.as_ref().filter(|file| file.known_since.is_some())?;
        (!self.was_changed_elsewhere()).then_some(&file.path)
    }

    /// Whether another program has written its file since Tengen read or wrote it.
    pub fn was_changed_elsewhere(&self) -> bool {
        let times = self.file.as_ref().and_then(|file| file.known_since.zip(modified(&file.path)));
        times.is_some_and(|(known, present)| known != present)
    }

    /// Whether it has a file that lacks some of its changes.
    pub fn is_edited(&self) -> bool {
        self.file.is_some() && !self.is_saved()
    }

    /// Whether something would be lost, were it dropped with no copy in `games/`.
    pub fn needs_keeping(&self) -> bool {
        !self.is_kept && (self.is_own || !self.is_saved()) && !self.activity.is_blank()
    }

    /// Whether its copy in `games/` follows each change, and not only when it is replaced.
    pub fn is_shelved(&self) -> bool {
        self.is_own && self.activity.has_result()
    }

    /// Turns from playing the record to studying it, or back.
    pub fn switch_to(&mut self, activity: Activity) {
        let was_saved = self.is_saved();
        self.is_kept |= self.activity.is_blank();
        self.activity = activity;
        if let Some(file) = &mut self.file {
            file.version = was_saved.then(|| self.activity.version());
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

    /// The player has deleted its copy. A finished game was meant to go, and edits were not.
    pub fn note_deleted(&mut self) {
        self.is_kept = self.is_shelved();
    }

    /// Save is about to write here.
    pub(super) fn set_file(&mut self, path: PathBuf) {
        if self.path() != Some(&path) {
            self.file = Some(File { path, known_since: None, version: None });
        }
    }

    /// `version` is none if the write failed, and Save then asks for another place.
    pub fn note_saved(&mut self, path: &Path, version: Option<u64>) {
        if let Some(file) = self.file.as_mut().filter(|file| file.path == path) {
            (file.known_since, file.version) = (version.and_then(|_| modified(path)), version);
        }
    }

    pub(super) fn to_kept(&self) -> Vec<Arc<Record>> {
        self.with_notes(&[(property::ID, Some(self.id.as_str().into()))])
    }

    pub(super) fn to_current(&self) -> Vec<Arc<Record>> {
        let flag = |is_set: bool| is_set.then(String::new);
        self.with_notes(&[
            (property::ID, Some(self.id.as_str().into())),
            (property::BOOKMARK, self.activity.study().map(|study| study.bookmark().to_string())),
            (property::FILE, self.path().map(|path| path.display().to_string())),
            (property::KEPT, flag(self.is_kept)),
            // A game of the player's own belongs in the library, wherever else it is.
            (property::SAVED, flag(self.is_saved() && !self.is_own)),
        ])
    }

    fn with_notes(&self, notes: &[(&str, Option<String>)]) -> Vec<Arc<Record>> {
        let mut games = self.activity.to_games();
        if let Some(first) = games.first_mut().map(Arc::make_mut) {
            notes.iter().for_each(|(name, text)| first.set_or_remove(ROOT, name, text.as_ref()));
        }
        games
    }

    fn is_saved(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.version == Some(self.activity.version()))
    }
}

/// Whether the games, saved over their file, would lose nothing of it.
fn is_whole(document: &Document) -> bool {
    document.format == Format::Sgf && !document.warnings.iter().any(Warning::loses_text)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
