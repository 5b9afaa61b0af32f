//! The library while it is open: what has been read of it, and what has been deleted.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use tr::tr;

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::app::request::Request;
use crate::app::wording;
use crate::formats::ReadError;
use crate::game::{Activity, GameKind, ProfileId};
use crate::language::io_cause;
use crate::store::library::{self, Deleted, Entry, File, Filter, ResultFilter};
use crate::store::{LibraryFile, OpenDocument, OpenMode, Opened, file_name};

/// Enough for the tallest window, so that it shows before the rest is read.
const FIRST_PAGE: usize = 24;
const BATCH: usize = 500;

/// The Library dialog. Dropping it makes its deletions permanent.
pub struct Library {
    entries: Vec<Rc<Entry>>,
    filter: Filter,
    /// The player at the window.
    viewer: ProfileId,
    unread: Option<usize>,
    message: String,
    deleted: Vec<(Rc<Entry>, Deleted)>,
    revision: u64,
    /// The file of the game on the board.
    on_board: LibraryFile,
    listing: Job<io::Result<Batch>>,
    opening: Option<Job<Result<Choice, (PathBuf, ReadError)>>>,
}

#[derive(Clone, Debug)]
pub enum LibraryInput {
    Search(String),
    FilterGame(Option<GameKind>),
    FilterResult(ResultFilter),
    FilterPlayer(Option<ProfileId>),
    Open(Rc<Entry>, OpenMode),
    Delete(Rc<Entry>),
    UndoDeletion,
}

struct Batch {
    entries: Vec<Entry>,
    unread: usize,
}

enum Choice {
    /// The game already on the board, whose state is newer than its file's.
    OnBoard(OpenMode),
    Other(Box<Opened>),
}

impl Library {
    pub fn open(on_board: LibraryFile, cx: &mut Context) -> Self {
        cx.ledger.finish_loading(&cx.store);
        let (folder, written) = (cx.store.home().games(), cx.store.until_written());
        let listing = cx.jobs.stream(move |stop, send| {
            written();
            let mut files = match library::list(&folder) {
                Ok(files) => files.into_iter(),
                Err(error) => return send(Err(error)),
            };
            for count in [FIRST_PAGE].into_iter().chain(std::iter::repeat(BATCH)) {
                let entries = files.by_ref().take(count).map(File::read).collect();
                send(Ok(Batch { entries, unread: files.len() }));
                if files.len() == 0 || stop.is_cancelled() {
                    break;
                }
            }
        });
        Self {
            entries: Vec::new(),
            filter: Filter::default(),
            viewer: cx.player(),
            unread: None,
            message: String::new(),
            deleted: Vec::new(),
            revision: 0,
            on_board,
            listing,
            opening: None,
        }
    }

    pub fn entries(&self) -> &[Rc<Entry>] {
        &self.entries
    }

    /// The entries that the filter admits.
    pub fn found(&self) -> impl Iterator<Item = &Rc<Entry>> {
        let admits = self.filter.test(self.viewer);
        self.entries.iter().filter(move |entry| admits(entry))
    }

    pub const fn filter(&self) -> &Filter {
        &self.filter
    }

    /// How many files there are still to read, once that is known.
    pub const fn unread(&self) -> Option<usize> {
        self.unread
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub const fn can_undo(&self) -> bool {
        !self.deleted.is_empty()
    }

    /// Changes whenever the dialog's contents do.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn update(&mut self, input: LibraryInput, cx: &Context) -> Option<Request> {
        self.revision += 1;
        match input {
            LibraryInput::Search(text) => self.filter.search = text,
            LibraryInput::FilterGame(kind) => self.filter.kind = kind,
            LibraryInput::FilterResult(standing) => self.filter.standing = standing,
            LibraryInput::FilterPlayer(player) => self.filter.player = player,
            LibraryInput::Open(entry, open_mode) => {
                self.open_entry(entry.file.path.clone(), open_mode, cx)
            }
            LibraryInput::Delete(entry) => return self.delete(entry, cx),
            LibraryInput::UndoDeletion => self.undo_deletion(cx),
        }
        None
    }

    pub(super) fn poll(&mut self, cx: &Context) -> Option<Request> {
        while let Some(batch) = self.listing.take() {
            self.revision += 1;
            let batch = batch.unwrap_or_else(|error| {
                let folder = file_name(&cx.store.home().games());
                self.message = tr!("Cannot open {}: {}", folder, io_cause(&error));
                Batch { entries: Vec::new(), unread: 0 }
            });
            let attributed = |it: Entry| it.attributed(cx.ledger.roster(), cx.ledger.history());
            self.entries.extend(batch.entries.into_iter().map(attributed).map(Rc::new));
            self.unread = Some(batch.unread);
        }
        match jobs::finished(&mut self.opening)? {
            Ok(Choice::OnBoard(open_mode)) => Some(Request::ReturnToGame(open_mode)),
            Ok(Choice::Other(opened)) => Some(Request::show(*opened)),
            Err((path, error)) => {
                self.message = tr!("Cannot open {}: {}", file_name(&path), error);
                self.revision += 1;
                None
            }
        }
    }

    fn open_entry(&mut self, path: PathBuf, open_mode: OpenMode, cx: &Context) {
        let (on_board, written, is_locked) =
            (self.on_board.clone(), cx.store.until_written(), cx.is_locked());
        self.opening = Some(cx.jobs.spawn(move |_| {
            written();
            if on_board.is_unchanged_at(&path) {
                return Ok(Choice::OnBoard(open_mode));
            }
            // While locked by the PIN, the entry is left untouched and changes go to a new one.
            let opened = if is_locked {
                OpenDocument::open(&path, open_mode, None)
            } else {
                OpenDocument::open_kept(&path, open_mode)
            };
            let mut opened = opened.map_err(|error| (path, error))?;
            if let Activity::Study(study) = &mut opened.game.activity {
                study.go_to(0);
            }
            Ok(Choice::Other(Box::new(opened)))
        }));
    }

    /// Deleting and restoring are one rename each, made here so that closing cannot come between.
    fn delete(&mut self, entry: Rc<Entry>, cx: &Context) -> Option<Request> {
        let index = self.entries.iter().position(|it| Rc::ptr_eq(it, &entry))?;
        let path = entry.file.path.clone();
        match Deleted::new(&path) {
            Ok(deleted) => {
                self.entries.remove(index);
                self.message = tr!("Deleted: {}", wording::entry_name(&entry, cx.ledger.roster()));
                self.deleted.push((entry, deleted));
                Some(Request::NoteDeleted(path))
            }
            Err(error) => {
                self.message = tr!("Cannot delete {}: {}", file_name(&path), io_cause(&error));
                None
            }
        }
    }

    fn undo_deletion(&mut self, cx: &Context) {
        let Some((entry, deleted)) = self.deleted.pop() else { return };
        match deleted.restore() {
            Ok(()) => {
                self.message = tr!("Restored: {}", wording::entry_name(&entry, cx.ledger.roster()));
                let index = self.entries.partition_point(|it| it.file.order() < entry.file.order());
                self.entries.insert(index, entry);
            }
            Err((deleted, error)) => {
                self.message =
                    tr!("Cannot restore {}: {}", file_name(&entry.file.path), io_cause(&error));
                self.deleted.push((entry, deleted));
            }
        }
    }
}
