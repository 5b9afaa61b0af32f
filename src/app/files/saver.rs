//! Saving and copying games and diagrams, and what the player hears when that fails.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tr::tr;

use crate::app::context::Context;
use crate::app::effect::Effect;
use crate::app::file_request::FilePurpose;
use crate::app::jobs::{self, Job};
use crate::app::mode::Mode;
use crate::app::request::Request;
use crate::atomic;
use crate::formats::{Loss, Target, sgf};
use crate::language::io_cause;
use crate::paint::{Diagram, ImageFormat};
use crate::players::standings_csv;
use crate::rating::Pool;
use crate::store::{Failure, Report, SaveError, file_name};

#[derive(Default)]
pub struct Saver {
    /// Why part of a game is still unsaved, if any is.
    unsaved: Option<Arc<Failure>>,
    /// Where a Save last failed. The player has been told why.
    failed_path: Option<PathBuf>,
    exports: Vec<Export>,
    /// The job that waits for pending writes before quitting.
    quitting: Option<Job<()>>,
}

/// A file that is being written, and will not become the game's own.
struct Export {
    path: PathBuf,
    losses: Vec<Loss>,
    job: Job<io::Result<()>>,
}

impl Saver {
    pub fn unsaved(&self) -> Option<&Failure> {
        self.unsaved.as_deref()
    }

    pub fn save(&mut self, mode: &mut Mode, cx: &mut Context) -> Option<Request> {
        if let Some(path) = mode.game().save_path().map(PathBuf::from) {
            cx.store.save_as(mode.game_mut(), path);
            return None;
        }
        if let Some(path) = mode.game().path()
            && Target::of_path(path) == Some(Target::Sgf)
            && self.failed_path.as_deref() != Some(path)
        {
            let name = file_name(path);
            cx.notices.file_problem(tr!(
                "Saving over {} could lose part of it. Choose a new name.",
                name
            ));
        }
        Some(Request::ChooseFile(FilePurpose::Save))
    }

    /// Saves to `path`. Any format but SGF is only an export, and the game keeps its own file.
    pub fn save_as(&mut self, path: PathBuf, mode: &mut Mode, cx: &mut Context) {
        let Some(target) = Target::of_path(&path).filter(|&it| it != Target::Sgf) else {
            return cx.store.save_as(mode.game_mut(), path);
        };
        let study = mode.as_study();
        match target.write(study.record(), &[]) {
            Ok(export) => {
                let other_games = (study.games().len() > 1).then_some(Loss::OtherGames);
                let losses = other_games.into_iter().chain(export.losses).collect();
                self.export(path, losses, move || Ok(export.bytes), cx);
            }
            Err(error) => cannot_save(&path, &error, cx),
        }
    }

    pub fn export_diagram(&mut self, path: PathBuf, diagram: Diagram, cx: &Context) {
        let format = ImageFormat::of_path(&path).unwrap_or(ImageFormat::Png);
        self.export(path, Vec::new(), move || diagram.encode(format), cx);
    }

    pub fn export_standings(&mut self, path: PathBuf, pool: Pool, cx: &Context) {
        let table = standings_csv(cx.ledger.roster(), cx.ledger.history(), pool, cx.today());
        // Without the byte order mark, Excel misreads every name that is not ASCII.
        self.export(path, Vec::new(), move || Ok(["\u{feff}".as_bytes(), &table?].concat()), cx);
    }

    /// Copies the game on the board, without the rest of its collection.
    pub fn copy_sgf(mode: &Mode, cx: &mut Context) {
        cx.emit(Effect::Copy(sgf::write(mode.as_study().record())));
        cx.hint(tr!("The game was copied as SGF"));
    }

    pub fn copy_moves(mode: &Mode, cx: &mut Context) {
        match Target::MoveList.write(&mode.as_study().line_record(), &[]) {
            Ok(export) => {
                cx.emit(Effect::Copy(String::from_utf8_lossy(&export.bytes).trim_end().into()));
                cx.hint(tr!("The moves were copied"));
            }
            Err(error) => cx.hint(tr!("Cannot copy the moves: {}", error)),
        }
    }

    /// Quits once everything is written, and asks first if part of a game could not be.
    pub fn quit(&mut self, cx: &Context) {
        let written = cx.store.until_written();
        self.quitting = Some(cx.jobs.spawn(|_| written()));
    }

    /// Takes the store's reports, up to the first that concerns another feature.
    pub fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        self.exports.retain(|export| {
            let result = export.job.take();
            result.map(|it| tell_written(&export.path, it, &export.losses, cx)).is_none()
        });
        // The store reports before it ends the wait, so this order misses no report.
        let has_waited = jobs::finished(&mut self.quitting).is_some();
        while let Some(report) = cx.store.take_report() {
            if let Some(request) = self.take_report(report, cx) {
                if has_waited {
                    self.quit(cx);
                }
                return Some(request);
            }
        }
        if has_waited && self.unsaved.is_none() {
            cx.emit(Effect::Quit);
        }
        (has_waited && self.unsaved.is_some()).then_some(Request::AskToQuit)
    }

    fn take_report(&mut self, report: Report, cx: &mut Context) -> Option<Request> {
        match report {
            Report::Saved(path, Ok(version)) => {
                tell_written(&path, Ok(()), &[], cx);
                return Some(Request::NoteSaved(path, Some(version)));
            }
            Report::Saved(path, Err(SaveError::Io(error))) => {
                tell_written(&path, Err(error), &[], cx);
                self.failed_path = Some(path.clone());
                return Some(Request::NoteSaved(path, None));
            }
            Report::Saved(path, Err(SaveError::Conflict)) => {
                cx.notices.file_problem(tr!("Another program has changed {}", file_name(&path)));
                return Some(Request::NoteConflict(path));
            }
            Report::Found(problem) => cx.notices.problem(problem.to_string()),
            Report::CannotSave(failure) => cx.notices.save_problem(tr!(
                "Cannot save {}: {}. You can play on, and Tengen will keep trying.",
                file_name(&failure.path),
                io_cause(&failure.error)
            )),
            Report::Unsaved(failure) => {
                if failure.is_none() {
                    cx.notices.forget_save_problem();
                    cx.announce(tr!("The game is saved."));
                }
                self.unsaved = failure;
            }
        }
        None
    }

    fn export(
        &mut self,
        path: PathBuf,
        losses: Vec<Loss>,
        bytes: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
        cx: &Context,
    ) {
        let target = path.clone();
        let job = cx.jobs.spawn(move |_| atomic::write(&target, &bytes()?));
        self.exports.push(Export { path, losses, job });
    }
}

fn tell_written(path: &Path, result: io::Result<()>, losses: &[Loss], cx: &mut Context) {
    let saved = tr!("Saved as {}", file_name(path));
    match result {
        Ok(()) if losses.is_empty() => cx.hint(saved),
        Ok(()) => {
            let lines = [saved].into_iter().chain(losses.iter().map(ToString::to_string));
            cx.notices.file_problem(lines.collect::<Vec<_>>().join("\n"));
        }
        Err(error) => cannot_save(path, &io_cause(&error), cx),
    }
}

fn cannot_save(path: &Path, cause: &dyn Display, cx: &mut Context) {
    cx.notices.file_problem(tr!("Cannot save {}: {}", file_name(path), cause));
}
