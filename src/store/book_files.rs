//! A book of record files. It is held in memory, and reads again only the files that have changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use crate::engine::StopSignal;
use crate::formats::{self, Format, Hints};
use crate::game::{Book, BookLookup, BookSource};

#[derive(Default)]
pub struct FileBook(RwLock<Book<FileVersion>>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileVersion {
    pub path: PathBuf,
    modified: Option<SystemTime>,
    length: u64,
}

impl FileBook {
    /// Beyond so many moves, a position belongs to one game, and would only take memory.
    pub const MAX_MOVES: usize = 100;

    /// Brings the book into line with these folders or files, and tells `refuse` of each file that
    /// it cannot read. That is not tried again until it changes.
    pub fn refresh(
        &self,
        folders: &[PathBuf],
        stop: &StopSignal,
        mut refuse: impl FnMut(&Path, String),
    ) {
        let found = folders.iter().filter_map(|it| it.canonicalize().ok());
        let found = found.flat_map(|it| records_in(&it).flatten());
        let files: Vec<_> =
            found.take_while(|_| !stop.is_cancelled()).filter_map(version).collect();
        let mut unread: HashSet<_> = files.iter().collect();
        let book = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let is_current =
            book.names().all(|it| unread.contains(it)) && book.names().count() == unread.len();
        drop(book);
        if is_current || stop.is_cancelled() {
            return;
        }

        let mut book = self.0.write().unwrap_or_else(PoisonError::into_inner);
        book.retain(|it| unread.contains(it));
        book.names().for_each(|it| _ = unread.remove(it));
        let read = |file: &FileVersion| {
            let (mut source, mut indices) = (BookSource::new(file.clone()), 0..);
            let add = |record| source.add(&record, indices.next().unwrap_or(0), Self::MAX_MOVES);
            if let Err(error) = formats::read_each_game(&file.path, Hints::default(), add) {
                refuse(&file.path, error.to_string());
            }
            source
        };
        let new = files.iter().filter(|it| unread.remove(it));
        book.extend(new.take_while(|_| !stop.is_cancelled()).map(read));
    }

    /// Never waits: while files are being read, it adds nothing.
    pub fn look_up(&self, lookup: &mut BookLookup<FileVersion>, passed_over: &[PathBuf]) {
        if let Ok(book) = self.0.try_read() {
            let is_wanted = |it: &FileVersion| {
                passed_over.iter().all(|path| path.as_os_str() != it.path.as_os_str())
            };
            book.look_up(lookup, is_wanted);
        }
    }
}

/// The records in a folder and below it, by name. Hidden files are passed over, and so are `.txt`
/// files, of which few are move lists.
pub fn records_in(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> + use<> {
    let is_visible =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    let is_record = |path: &PathBuf| {
        Format::of_path(path).is_some_and(|it| it != Format::MoveList) && path.is_file()
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
    entries
        .map(|it| it.map(DirEntry::into_path))
        .filter(move |it| it.as_ref().map_or(true, is_record))
}

fn version(path: PathBuf) -> Option<FileVersion> {
    let metadata = path.metadata().ok()?;
    Some(FileVersion { path, modified: metadata.modified().ok(), length: metadata.len() })
}
