//! Opening records.

use std::io;
use std::path::PathBuf;

use tr::tr;

use super::state::App;
use super::ui::Overlay;
use super::{view, wording};
use crate::formats::{self, Encoding, ReadError};
use crate::store::{Game, Opened, Recent, Wish, file_name};

/// More would cover the panel. The tree flags every illegal move.
const MOST_REMARKS: usize = 3;

impl App {
    pub fn open(&mut self, path: PathBuf, encoding: Option<&'static Encoding>) {
        let written = self.session.store.until_written();
        self.in_background(move || {
            written();
            let result = Game::open(&path, Wish::Resume, encoding);
            move |app: &mut Self| match result {
                Ok(opened) => {
                    app.change_recent(|recent| {
                        opened.game.path().into_iter().for_each(|it| recent.add(it))
                    });
                    app.take_opened(opened);
                }
                Err(error) => {
                    if matches!(&error, ReadError::Io(it) if it.kind() == io::ErrorKind::NotFound) {
                        app.change_recent(|recent| recent.remove(&path));
                    }
                    app.notices.file_problem(tr!("Cannot open {}: {}", file_name(&path), error));
                }
            }
        });
    }

    pub fn open_recent(&mut self, index: usize) {
        if let Some(path) = self.recent.paths().get(index).filter(|_| !self.is_modal()) {
            self.open(path.clone(), None);
        }
    }

    /// Lists the encodings, each with some of the file's text as it would read.
    pub fn offer_encodings(&mut self) {
        let Some(path) = self.session.game().path().map(PathBuf::from) else { return };
        self.in_background(move || {
            let bytes = formats::read_regular_file(&path, formats::MOST_BYTES)
                .map_err(ReadError::Io)
                .and_then(|bytes| bytes.ok_or(ReadError::TooLarge));
            let rows = bytes.map(|bytes| {
                let row = |(encoding, label)| {
                    wording::joined([label, formats::preview(&bytes, encoding)])
                };
                formats::common_encodings().map(row)
            });
            move |app: &mut Self| match rows {
                _ if app.session.game().path() != Some(&path) || app.is_modal() => {}
                Ok(rows) => {
                    view::list::show_encodings(&app.window, &rows);
                    app.overlay = Overlay::Encodings;
                }
                Err(error) => {
                    app.notices.file_problem(tr!("Cannot open {}: {}", file_name(&path), error))
                }
            }
        });
    }

    /// Reads the file again. Changes that were made to it meanwhile go to the library.
    pub fn choose_encoding(&mut self, row: usize) {
        self.overlay = Overlay::None;
        let encoding = formats::common_encodings().get(row).map(|(encoding, _)| *encoding);
        if let Some(path) = self.session.game().path() {
            self.open(path.into(), encoding);
        }
    }

    pub fn take_opened(&mut self, opened: Opened) {
        self.leaving(|app| app.show_opened(opened));
    }

    fn show_opened(&mut self, Opened { game, warnings }: Opened) {
        self.put_on_board(game);
        let has_file = self.session.game().path().is_some();
        let (of_encoding, warnings): (Vec<_>, Vec<_>) =
            warnings.into_iter().partition(|it| has_file && it.is_about_encoding());
        self.notices.doubt_encoding(of_encoding.first().map(ToString::to_string));
        let more = warnings.len().saturating_sub(MOST_REMARKS);
        let remarks = warnings.iter().take(MOST_REMARKS).map(ToString::to_string);
        let remarks: Vec<_> =
            remarks.chain((more > 0).then(|| tr!("More warnings: {}", more))).collect();
        if !remarks.is_empty() {
            self.notices.file_problem(remarks.join("\n"));
        }
        self.suggest_other_terms();
        self.suggest_solving();
    }

    pub fn change_recent(&mut self, change: impl FnOnce(&mut Recent)) {
        let before = self.recent.clone();
        change(&mut self.recent);
        if self.recent != before {
            self.session.store.save_recent(&self.recent);
            view::files::show_recent(&self.window, &self.recent);
        }
    }
}
