//! The library while it is open: what has been read of it, and what has been deleted.

use std::rc::Rc;

use tr::tr;

use super::state::App;
use super::ui::Overlay;
use super::view;
use crate::game::Activity;
use crate::language::io_cause;
use crate::store::library::{self, Deleted, Entry, File, Filter};
use crate::store::{Game, Wish, file_name};

/// Enough for the tallest window, so that it shows before the rest is read.
const FIRST_PAGE: usize = 24;
const BATCH: usize = 500;

#[derive(Default)]
pub struct Library {
    pub entries: Vec<Rc<Entry>>,
    pub filter: Filter,
    /// How many files there are still to read, once that is known.
    pub unread: Option<usize>,
    pub message: String,
    deleted: Vec<(Rc<Entry>, Deleted)>,
    /// Tells this visit's background work from an earlier one's.
    visit: u64,
}

impl Library {
    pub fn can_undo(&self) -> bool {
        !self.deleted.is_empty()
    }

    fn insert(&mut self, entry: Rc<Entry>) {
        let place = self.entries.partition_point(|it| it.file.order() < entry.file.order());
        self.entries.insert(place, entry);
    }
}

impl App {
    pub fn open_library(&mut self) {
        let visit = rand::random();
        self.library = Some(Library { visit, ..Library::default() });
        self.overlay = Overlay::Library;
        view::library::reset(&self.window);
        self.change_library(visit, |_| ());

        let (folder, written) =
            (self.session.store.home().games(), self.session.store.until_written());
        self.in_background(move || {
            written();
            let listed = library::list(&folder).map(|files| read_some(files, FIRST_PAGE));
            move |app: &mut Self| match listed {
                Ok(batch) => app.take_batch(visit, batch),
                Err(error) => app.change_library(visit, |library| {
                    library.unread = Some(0);
                    library.message =
                        tr!("Cannot open {}: {}", file_name(&folder), io_cause(&error));
                }),
            }
        });
    }

    /// What was deleted goes for good.
    pub fn close_library(&mut self) {
        if self.library.take().is_some() {
            self.overlay = Overlay::None;
            self.views.library.clear();
        }
    }

    pub fn filter_library(&mut self) {
        let filter = view::library::read_filter(&self.window);
        if let Some(visit) = self.visit() {
            self.change_library(visit, |library| library.filter = filter);
        }
    }

    pub fn open_entry(&mut self, row: usize, wish: Wish) {
        let Some((entry, visit)) = self.views.library.entry(row).zip(self.visit()) else { return };
        let path = entry.file.path.clone();
        let on_board = self.session.game().library_file().clone();
        let (written, is_locked) = (self.session.store.until_written(), self.is_locked());
        self.in_background(move || {
            written();
            let opened = match on_board.is_unchanged_at(&path) {
                true => Ok(None),
                // Behind a PIN the entry stays as it is, and what is done with it becomes another.
                false if is_locked => Game::open(&path, wish, None).map(Some),
                false => Game::open_kept(&path, wish).map(Some),
            };
            move |app: &mut Self| match opened {
                _ if app.visit() != Some(visit) => {}
                Ok(None) => app.return_to_board(wish),
                Ok(Some(mut opened)) => {
                    if let Activity::Study(study) = &mut opened.game.activity {
                        study.go_to(0);
                    }
                    app.take_opened(opened);
                }
                Err(error) => app.change_library(visit, |library| {
                    library.message = tr!("Cannot open {}: {}", file_name(&path), error);
                }),
            }
        });
    }

    pub fn delete_entry(&mut self, row: usize) {
        let Some((entry, visit)) = self.views.library.entry(row).zip(self.visit()) else { return };
        let path = entry.file.path.clone();
        self.in_background(move || {
            let deleted = Deleted::new(&path);
            move |app: &mut Self| {
                if deleted.is_ok() {
                    app.session.forget(&path);
                }
                app.change_library(visit, |library| {
                    // A second click may have asked for the same file.
                    let Some(place) = library.entries.iter().position(|it| it.file.path == path)
                    else {
                        return;
                    };
                    library.message = match deleted {
                        Ok(deleted) => {
                            let entry = library.entries.remove(place);
                            let message = tr!("Deleted: {}", view::library::name(&entry));
                            library.deleted.push((entry, deleted));
                            message
                        }
                        Err(error) => {
                            tr!("Cannot delete {}: {}", file_name(&path), io_cause(&error))
                        }
                    };
                });
            }
        });
    }

    /// One rename, made here so that closing the library cannot come between.
    pub fn undo_deletion(&mut self) {
        let Some(visit) = self.visit() else { return };
        self.change_library(visit, |library| {
            let Some((entry, deleted)) = library.deleted.pop() else { return };
            match deleted.restore() {
                Ok(()) => {
                    library.message = tr!("Restored: {}", view::library::name(&entry));
                    library.insert(entry);
                }
                Err((deleted, error)) => {
                    let name = file_name(&entry.file.path);
                    library.message = tr!("Cannot restore {}: {}", name, io_cause(&error));
                    library.deleted.push((entry, deleted));
                }
            }
        });
    }

    /// The chosen entry is the game on the board, which has a later state of it than the file.
    fn return_to_board(&mut self, wish: Wish) {
        self.close_library();
        match wish {
            Wish::Resume if !self.session.game().activity.has_result() => self.session.end_study(),
            _ => self.session.start_study(),
        }
    }

    fn take_batch(&mut self, visit: u64, (entries, rest): Batch) {
        self.change_library(visit, |library| {
            library.entries.extend(entries.into_iter().map(Rc::new));
            library.unread = Some(rest.len());
        });
        if self.visit() == Some(visit) && !rest.is_empty() {
            self.in_background(move || {
                let batch = read_some(rest, BATCH);
                move |app: &mut Self| app.take_batch(visit, batch)
            });
        }
    }

    fn visit(&self) -> Option<u64> {
        self.library.as_ref().map(|library| library.visit)
    }

    fn change_library(&mut self, visit: u64, change: impl FnOnce(&mut Library)) {
        if let Some(library) = self.library.as_mut().filter(|library| library.visit == visit) {
            change(library);
            self.views.library.show(&self.window, library);
        }
    }
}

/// The entries that were read, and the files that are left.
type Batch = (Vec<Entry>, Vec<File>);

fn read_some(mut files: Vec<File>, count: usize) -> Batch {
    let entries = files.drain(..count.min(files.len())).map(File::read).collect();
    (entries, files)
}
