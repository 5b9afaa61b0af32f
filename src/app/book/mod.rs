//! The Book tab: what the open record, the library and the player's folders play next.

mod comments;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tr::tr;

pub use self::comments::CommentHit;
use super::context::Context;
use super::jobs::{self, Job};
use super::request::Request;
use super::study::StudyMode;
use crate::game::{Book, BookGame, BookLookup, BookMove, BookSource, Edit, Record, Study};
use crate::language::io_cause;
use crate::store::{FileBook, FileVersion, file_name};

/// The index of the files outlasts the tab, so that they are read only once.
#[derive(Default)]
pub struct BookPane {
    files: Arc<FileBook>,
    /// It yields a remark on the files that could not be read.
    reading: Option<Job<Option<String>>>,
    open: Option<OpenTab>,
    revision: u64,
}

#[derive(Default)]
struct OpenTab {
    /// The folders that the files were last brought into line with.
    folders: Option<Vec<String>>,
    /// The record that `own` is, or is about to be, the book of, with the rest of its collection.
    record: Option<Arc<Record>>,
    own: Book<FileVersion>,
    indexing: Option<Job<Book<FileVersion>>>,
    /// The files that the open record stands in for.
    own_paths: Vec<PathBuf>,
    search: String,
    searching: Option<Job<Vec<CommentHit>>>,
    /// The board's revision that the rows are for.
    looked_up: Option<u64>,
    rows: Vec<BookRow>,
    records: usize,
}

#[derive(Clone, Debug)]
pub enum BookRow {
    Move(BookMove),
    /// The path is empty for a game of the open collection.
    Game(PathBuf, BookGame),
    Folder(String),
    Comment(CommentHit),
}

#[derive(Clone, Debug)]
pub enum BookInput {
    /// A row, by its index.
    Choose(usize),
    Remove(usize),
    Search(String),
}

impl BookPane {
    pub fn rows(&self) -> &[BookRow] {
        self.open.as_ref().map_or(&[], |tab| &tab.rows)
    }

    /// How many records play on from the position.
    pub fn records(&self) -> usize {
        self.open.as_ref().map_or(0, |tab| tab.records)
    }

    pub fn search(&self) -> &str {
        self.open.as_ref().map_or("", |tab| &tab.search)
    }

    pub const fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Changes with the rows.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn add_folder(path: &Path, cx: &mut Context) {
        let Some(folder) = path.to_str().map(String::from) else {
            let cause = tr!("its path is not valid Unicode");
            return cx.notices.file_problem(tr!("Cannot use {}: {}", file_name(path), cause));
        };
        cx.change_settings(|settings| {
            settings.book.folders.retain(|it| *it != folder);
            settings.book.folders.push(folder);
        });
    }

    pub(super) fn close(&mut self) {
        self.revision += u64::from(self.open.take().is_some());
    }

    pub(super) fn update(
        &mut self,
        input: BookInput,
        study: &Study,
        cx: &mut Context,
    ) -> Option<Request> {
        let tab = self.open.as_mut()?;
        match input {
            BookInput::Search(text) => {
                tab.search = text;
                tab.looked_up = None;
            }
            BookInput::Remove(row) => {
                let BookRow::Folder(folder) = tab.rows.get(row)? else { return None };
                cx.change_settings(|settings| settings.book.folders.retain(|it| it != folder));
            }
            BookInput::Choose(row) => {
                return Some(match tab.rows.get(row)?.clone() {
                    BookRow::Move(found) => Request::EditRecord(Edit::Play(found.at)),
                    BookRow::Comment(hit) => Request::ShowNode(hit.node),
                    BookRow::Game(path, game) if path.as_os_str().is_empty() => {
                        Request::ShowPositionIn(game.index)
                    }
                    BookRow::Game(path, game) => {
                        Request::OpenAt(path, game.index, Box::new(study.position().clone()))
                    }
                    BookRow::Folder(_) => return None,
                });
            }
        }
        None
    }

    /// `mode` is `None` while the tab is not shown.
    pub(super) fn poll(&mut self, mode: Option<&StudyMode>, cx: &mut Context) -> Option<Request> {
        let read = jobs::finished(&mut self.reading);
        self.revision += u64::from(read.is_some());
        let Some(mode) = mode else {
            self.close();
            return None;
        };
        let tab = self.open.get_or_insert_default();
        if read.is_some() || tab.folders.is_none() {
            tab.own_paths = own_paths(mode, cx);
        }
        if let Some(remark) = read {
            remark.into_iter().for_each(|it| cx.notices.file_problem(it));
            tab.looked_up = None;
        }
        let folders = &cx.settings().book.folders;
        if tab.folders.as_ref() != Some(folders) {
            (tab.folders, tab.looked_up) = (Some(folders.clone()), None);
            self.reading = Some(read_files(&self.files, cx));
        }
        let has_new_rows = tab.poll(mode.study(), &self.files, cx);
        self.revision += u64::from(has_new_rows);
        (has_new_rows && tab.records > 0).then_some(Request::NoteHelp)
    }
}

impl OpenTab {
    /// Tells whether the rows have changed.
    fn poll(&mut self, study: &Study, files: &FileBook, cx: &Context) -> bool {
        let record = &study.games()[study.game()];
        if !self.record.as_ref().is_some_and(|it| Arc::ptr_eq(it, record)) {
            // The nodes of a search's hits may be gone.
            self.rows.retain(|it| !matches!(it, BookRow::Comment(_)));
            (self.record, self.looked_up) = (Some(Arc::clone(record)), None);
            self.indexing = Some(index_open_games(study, cx));
        }
        if let Some(book) = jobs::finished(&mut self.indexing) {
            (self.own, self.looked_up) = (book, None);
        }
        if self.looked_up.replace(cx.board_revision()) == Some(cx.board_revision()) {
            let Some(hits) = jobs::finished(&mut self.searching) else { return false };
            self.rows = hits.into_iter().map(BookRow::Comment).collect();
        } else if self.search.trim().is_empty() {
            self.searching = None;
            self.look_up(study, files);
        } else {
            let (record, text) = (Arc::clone(record), self.search.clone());
            self.searching =
                Some(cx.jobs.spawn(move |stop| comments::search(&record, &text, stop)));
        }
        true
    }

    fn look_up(&mut self, study: &Study, files: &FileBook) {
        let mut lookup = BookLookup::new(study.position().clone());
        self.own.look_up(&mut lookup, |_| true);
        lookup.games.retain(|(_, game)| game.index != study.game());
        files.look_up(&mut lookup, &self.own_paths);
        // A game under other rules may have a move that is forbidden here.
        let legal = lookup.moves().into_iter().filter(|it| study.check(it.at).is_ok());
        let moves = legal.cloned().map(BookRow::Move);
        let games =
            lookup.games.iter().map(|(file, game)| BookRow::Game(file.path.clone(), game.clone()));
        let folders = self.folders.iter().flatten().cloned().map(BookRow::Folder);
        (self.rows, self.records) = (moves.chain(games).chain(folders).collect(), lookup.records);
    }
}

/// The open record's file and its copy in the library, as the book names them.
fn own_paths(mode: &StudyMode, cx: &Context) -> Vec<PathBuf> {
    let copy = cx.store.home().game(&mode.game().id());
    let paths = [copy.as_path()].into_iter().chain(mode.game().path());
    paths.filter_map(|it| Some(it.parent()?.canonicalize().ok()?.join(it.file_name()?))).collect()
}

fn index_open_games(study: &Study, cx: &Context) -> Job<Book<FileVersion>> {
    let (games, shown) = (study.games().to_vec(), study.game());
    cx.jobs.spawn(move |stop| {
        let mut source = BookSource::new(FileVersion::default());
        // The shown game comes first, so that its moves stand for their mirror images.
        source.add(&games[shown], shown, usize::MAX);
        let others = games.iter().enumerate().filter(|it| it.0 != shown && !stop.is_cancelled());
        others.for_each(|(index, game)| source.add(game, index, FileBook::MAX_MOVES));
        source.into()
    })
}

fn read_files(files: &Arc<FileBook>, cx: &Context) -> Job<Option<String>> {
    let (files, written) = (Arc::clone(files), cx.store.until_written());
    let added = cx.settings().book.folders.iter().map(PathBuf::from);
    let folders: Vec<_> = [cx.store.home().games()].into_iter().chain(added).collect();
    cx.jobs.spawn(move |stop| {
        written();
        let missing = folders[1..].iter().filter_map(|it| Some((it, it.metadata().err()?)));
        let mut refusals: Vec<_> =
            missing.map(|(path, error)| (file_name(path), io_cause(&error))).collect();
        files.refresh(&folders, stop, |path, cause| refusals.push((file_name(path), cause)));
        let (name, cause) = refusals.first()?;
        let more = (refusals.len() > 1).then(|| tr!("More warnings: {}", refusals.len() - 1));
        let lines = [tr!("Cannot open {}: {}", name, cause)].into_iter().chain(more);
        Some(lines.collect::<Vec<_>>().join("\n"))
    })
}
