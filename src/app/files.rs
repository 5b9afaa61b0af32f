//! Opening and saving games, and exporting diagrams.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use tr::tr;

use super::choosing::Purpose;
use super::state::App;
use super::view;
use crate::atomic;
use crate::formats::{Loss, ReadError, Target};
use crate::language::io_cause;
use crate::paint::{Diagram, ImageFormat};
use crate::store::{Game, Opened, Recent, Report, Wish, file_name};

/// More would cover the panel. The tree flags every illegal move.
const MOST_REMARKS: usize = 3;

impl App {
    pub fn open(&mut self, path: PathBuf) {
        let written = self.session.store.until_written();
        self.in_background(|| {
            written();
            let result = Game::open(&path, Wish::Resume);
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
            self.open(path.clone());
        }
    }

    pub fn take_opened(&mut self, opened: Opened) {
        self.leaving(|app| app.show_opened(opened));
    }

    fn show_opened(&mut self, Opened { game, warnings }: Opened) {
        self.put_on_board(game);
        let more = warnings.len().saturating_sub(MOST_REMARKS);
        let remarks = warnings.iter().take(MOST_REMARKS).map(ToString::to_string);
        let remarks: Vec<_> =
            remarks.chain((more > 0).then(|| tr!("More warnings: {}", more))).collect();
        if !remarks.is_empty() {
            self.notices.file_problem(remarks.join("\n"));
        }
        self.suggest_gomoku();
        self.suggest_solving();
    }

    pub fn save(&mut self) {
        let game = self.session.game();
        if let Some(path) = game.save_path() {
            return self.session.save_as(path.into());
        }
        if let Some(path) = game.path().filter(|_| game.was_changed_elsewhere()) {
            self.notices.file_problem(tr!("Another program has changed {}", file_name(path)));
        }
        self.choose_file(Purpose::Save);
    }

    /// A poorer format is only a copy: the game's own file stays what it was.
    pub fn save_as(&mut self, path: PathBuf) {
        let target = Target::of_path(&path);
        let Some(target) = target.filter(|&it| it != Target::Sgf) else {
            return self.session.save_as(path);
        };
        let study = self.session.as_study();
        let (export, has_others) = (target.write(study.record(), &[]), study.games().len() > 1);
        drop(study);
        match export {
            Ok(export) => {
                let losses =
                    has_others.then_some(Loss::OtherGames).into_iter().chain(export.losses);
                self.write_copy(path, losses.collect(), move || Ok(export.text.into_bytes()));
            }
            Err(error) => self.cannot_save(&path, &error),
        }
    }

    /// The board as it is shown.
    pub fn export_diagram(&mut self, path: PathBuf) {
        let format = ImageFormat::of_path(&path).unwrap_or(ImageFormat::Png);
        let look = self.settings.board;
        let diagram = Diagram {
            position: self.session.shown().clone(),
            markup: self.session.as_study().markup(),
            orientation: self.orientation,
            surface: self.shown_surface(),
            stones: look.stones,
            coordinates: look.coordinates,
            numbered: view::is_numbered(&self.session, &look),
        };
        self.write_copy(path, Vec::new(), move || diagram.encode(format));
    }

    pub fn reported(&mut self, report: Report) {
        match report {
            Report::Saved(path, result) => {
                self.session.note_saved(&path, result.as_ref().ok().copied());
                if result.is_ok() {
                    self.change_recent(|recent| recent.add(&path));
                }
                self.tell_written(&path, result.map(drop), &[]);
            }
            Report::Found(problem) => self.notices.problem(problem.to_string()),
            Report::CannotSave(path, error) => self.notices.problem(tr!(
                "Cannot save {}: {}. You can play on, and Tengen will keep trying.",
                file_name(&path),
                io_cause(&error)
            )),
        }
    }

    fn write_copy(
        &self,
        path: PathBuf,
        losses: Vec<Loss>,
        bytes: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
    ) {
        self.in_background(move || {
            let result = bytes().and_then(|bytes| atomic::write(&path, &bytes));
            move |app: &mut Self| app.tell_written(&path, result, &losses)
        });
    }

    fn tell_written(&mut self, path: &Path, result: io::Result<()>, losses: &[Loss]) {
        let saved = tr!("Saved as {}", file_name(path));
        match result {
            Ok(()) if losses.is_empty() => self.notices.hint(saved, self.now),
            Ok(()) => {
                let lines = [saved].into_iter().chain(losses.iter().map(ToString::to_string));
                self.notices.file_problem(lines.collect::<Vec<_>>().join("\n"));
            }
            Err(error) => self.cannot_save(path, &io_cause(&error)),
        }
    }

    fn cannot_save(&mut self, path: &Path, cause: &dyn Display) {
        self.notices.file_problem(tr!("Cannot save {}: {}", file_name(path), cause));
    }

    fn change_recent(&mut self, change: impl FnOnce(&mut Recent)) {
        let before = self.recent.clone();
        change(&mut self.recent);
        if self.recent != before {
            self.session.store.save_recent(&self.recent);
            view::files::show_recent(&self.window, &self.recent);
        }
    }
}
