//! Saving games and diagrams, and what the player hears when that fails.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tr::tr;

use super::choosing::Purpose;
use super::state::App;
use super::ui::Overlay;
use super::view;
use crate::atomic;
use crate::formats::{Loss, Target};
use crate::language::io_cause;
use crate::paint::{Diagram, ImageFormat};
use crate::store::{Failure, Report, SaveError, file_name};

impl App {
    pub fn save(&mut self) {
        let game = self.session.game();
        if let Some(path) = game.save_path() {
            return self.session.save_as(path.into());
        }
        let is_sgf = |path: &&Path| Target::of_path(path) == Some(Target::Sgf);
        if let Some(path) = game.path().filter(is_sgf) {
            let text =
                tr!("Saving over {} could lose part of it. Choose a new name.", file_name(path));
            self.notices.file_problem(text);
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

    /// Quits once everything is written, and asks first if part of a game could not be.
    pub fn quit(&mut self) {
        self.finish();
        let written = self.session.store.until_written();
        self.in_background(move || {
            written();
            |app: &mut Self| {
                app.take_reports();
                if app.unsaved.is_none() {
                    _ = slint::quit_event_loop();
                    return;
                }
                app.close_library();
                (app.overlay, app.browser, app.draft) = (Overlay::Unsaved, None, None);
            }
        });
    }

    pub fn take_reports(&mut self) {
        while let Some(report) = self.session.store.take_report() {
            match report {
                Report::Saved(path, result) => self.saved(&path, result),
                Report::Found(problem) => self.notices.problem(problem.to_string()),
                Report::CannotSave(failure) => self.notices.save_problem(tr!(
                    "Cannot save {}: {}. You can play on, and Tengen will keep trying.",
                    file_name(&failure.path),
                    io_cause(&failure.error)
                )),
                Report::Unsaved(failure) => self.set_unsaved(failure),
            }
        }
    }

    fn set_unsaved(&mut self, failure: Option<Arc<Failure>>) {
        if failure.is_none() {
            self.notices.forget_save_problem();
            self.announce(&tr!("The game is saved."));
            if self.overlay == Overlay::Unsaved {
                self.overlay = Overlay::None;
            }
        }
        self.unsaved = failure;
    }

    fn saved(&mut self, path: &Path, result: Result<u64, SaveError>) {
        self.session.note_saved(path, result.as_ref().ok().copied());
        match result {
            Ok(_) => {
                self.change_recent(|recent| recent.add(path));
                self.tell_written(path, Ok(()), &[]);
            }
            Err(SaveError::Io(error)) => self.tell_written(path, Err(error), &[]),
            Err(SaveError::Conflict) => {
                self.notices.file_problem(tr!("Another program has changed {}", file_name(path)));
                if self.session.game().path() == Some(path) && !self.is_modal() {
                    self.choose_file(Purpose::Save);
                }
            }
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
}
