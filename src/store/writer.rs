//! The thread that writes, so that a slow disk never holds up the window.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::base::{Checksum, SaveError};
use super::game_writer::{Failure, GameWriter};
use super::recovery::{Problem, copy_aside};
use super::save::Save;
use super::settings::{self, Settings};
use super::snapshot::Snapshot;
use super::{Advance, Home, Progress, players};
use crate::atomic;
use crate::paint::Picture;
use crate::players::{LogEntry, RosterEdit};

const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub enum Job {
    Settings(Box<Settings>),
    Picture(Arc<Picture>),
    Recent(String),
    Progress(PathBuf, Advance),
    Roster(RosterEdit),
    Log(Vec<LogEntry>),
    Keep(Snapshot),
    Current(Snapshot),
    Save(Save),
    /// A sender that is dropped once the next round of writing has been reported.
    Signal(mpsc::Sender<()>),
}

#[derive(Debug)]
pub enum Report {
    /// An automatic save failed. It is reported once, and retried until it works.
    CannotSave(Arc<Failure>),
    /// Why part of a game is in no file, or `None` once it is saved again.
    Unsaved(Option<Arc<Failure>>),
    Saved(PathBuf, Result<u64, SaveError>),
    Found(Problem),
}

pub struct Writer {
    jobs: Option<mpsc::Sender<Job>>,
    reports: mpsc::Receiver<Report>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    /// `settings` and `current_base` are what the files held at launch.
    pub fn spawn(
        home: Home,
        settings: Settings,
        current_base: Option<Checksum>,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let thread = thread::spawn(move || {
            home.folders().iter().for_each(|folder| atomic::sweep(folder));
            Pending::new(home, settings, current_base).serve(&inbox, |report| {
                _ = outbox.send(report);
                wake();
            });
        });
        Self { jobs: Some(jobs), reports, thread: Some(thread) }
    }

    pub fn queue(&self, job: Job) {
        if let Some(jobs) = &self.jobs {
            _ = jobs.send(job);
        }
    }

    pub fn take_report(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.jobs = None;
        if let Some(thread) = self.thread.take() {
            // A panic on the thread has already been printed.
            _ = thread.join();
        }
    }
}

/// The newest state of each file that is not on disk yet.
struct Pending {
    home: Home,
    games: GameWriter,
    settings: Option<Settings>,
    written_settings: Settings,
    picture: Option<Arc<Picture>>,
    recent: Option<String>,
    advances: BTreeMap<PathBuf, Vec<Advance>>,
    roster_edits: Vec<RosterEdit>,
    log_entries: Vec<LogEntry>,
    signals: Vec<mpsc::Sender<()>>,
    problems: Vec<Problem>,
}

/// Whether there was anything to write.
type Written = Result<bool, Arc<Failure>>;

/// How many kinds of file are written: games, the picture, settings, progress and players.
const KINDS: usize = 5;

impl Pending {
    fn new(home: Home, written_settings: Settings, current_base: Option<Checksum>) -> Self {
        Self {
            games: GameWriter::new(home.clone(), current_base),
            home,
            settings: None,
            written_settings,
            picture: None,
            recent: None,
            advances: BTreeMap::new(),
            roster_edits: Vec::new(),
            log_entries: Vec::new(),
            signals: Vec::new(),
            problems: Vec::new(),
        }
    }

    fn serve(mut self, inbox: &mpsc::Receiver<Job>, report: impl Fn(Report)) {
        let mut complaints = Complaints::default();
        let (mut wait, mut was_unsaved) = (Duration::MAX, false);
        loop {
            let first = match inbox.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => break,
                received => received.ok(),
            };
            for job in first.into_iter().chain(inbox.try_iter()) {
                if let Some(done) = self.add(job) {
                    report(done);
                }
            }
            let results = self.write();
            // Retrying cannot help a record that is too large.
            let mut failures = results.iter().filter_map(|result| result.as_ref().err());
            let may_mend = failures.any(|it| it.error.kind() != io::ErrorKind::FileTooLarge);
            wait = if may_mend { RETRY_INTERVAL } else { Duration::MAX };

            let unsaved =
                if self.games.has_unsaved_play() { results[0].clone().err() } else { None };
            if let Some(complaint) = complaints.review(results) {
                report(complaint);
            }
            if std::mem::replace(&mut was_unsaved, unsaved.is_some()) != unsaved.is_some() {
                report(Report::Unsaved(unsaved));
            }
            self.problems.drain(..).map(Report::Found).for_each(&report);
            self.signals.clear();
        }
        _ = self.write();
    }

    /// A Save cannot be merged with a later one, so it is written at once.
    fn add(&mut self, job: Job) -> Option<Report> {
        match job {
            Job::Settings(settings) => self.settings = Some(*settings),
            Job::Picture(picture) => self.picture = Some(picture),
            Job::Recent(text) => self.recent = Some(text),
            Job::Progress(path, advance) => self.advances.entry(path).or_default().push(advance),
            Job::Roster(edit) => self.roster_edits.push(edit),
            Job::Log(entries) => self.log_entries.extend(entries),
            Job::Keep(game) => self.games.keep(game),
            Job::Current(game) => self.games.set_current(game),
            Job::Signal(signal) => self.signals.push(signal),
            Job::Save(save) => {
                let result = save.write().map(|()| save.version);
                return Some(Report::Saved(save.path, result));
            }
        }
        None
    }

    fn write(&mut self) -> [Written; KINDS] {
        let written = [
            self.games.write(&mut self.problems).map_err(Arc::new),
            self.write_picture(),
            self.write_settings(),
            self.write_progress(),
            self.write_players(),
        ];
        if let Some(text) = self.recent.take() {
            // Losing the list of recent files is not worth a message.
            _ = at(self.home.recent(), |path| atomic::write(path, text.as_bytes()));
        }
        written
    }

    fn write_picture(&mut self) -> Written {
        let Some(picture) = &self.picture else { return Ok(false) };
        at(self.home.picture(), |path| atomic::write(path, &picture.to_png()?))?;
        self.picture = None;
        Ok(true)
    }

    fn write_progress(&mut self) -> Written {
        let had_work = !self.advances.is_empty();
        while let Some(file) = self.advances.first_entry() {
            at(file.key().clone(), |path| {
                let mut progress = Progress::read(path)?;
                file.get().iter().cloned().for_each(|advance| progress.apply(advance));
                atomic::write(path, &serde_json::to_vec_pretty(&progress)?)
            })?;
            file.remove();
        }
        Ok(had_work)
    }

    /// A result is written even if the roster cannot be. One that is written twice counts once.
    fn write_players(&mut self) -> Written {
        let had_work = !self.roster_edits.is_empty() || !self.log_entries.is_empty();
        let mut edited = Ok(());
        if !self.roster_edits.is_empty() {
            edited =
                at(self.home.players(), |_| players::edit_roster(&self.home, &self.roster_edits));
            self.roster_edits.retain(|_| edited.is_err());
        }
        if !self.log_entries.is_empty() {
            at(self.home.results(), |path| players::append(path, &self.log_entries))?;
            self.log_entries.clear();
        }
        edited?;
        Ok(had_work)
    }

    /// The file is read again first, since a person or another copy may have changed it.
    fn write_settings(&mut self) -> Written {
        let Some(settings) = &self.settings else { return Ok(false) };
        at(self.home.settings(), |path| {
            let file = settings::File::read(path)?;
            let is_damaged = file.is_damaged();
            let text = file.updated(&self.written_settings, settings);
            // The draft comes first, so that a write that keeps failing makes no copies.
            let draft = atomic::Draft::new(path, text.as_bytes())?;
            if is_damaged {
                self.problems.push(copy_aside(path));
            }
            draft.commit()
        })?;
        self.written_settings.clone_from(settings);
        self.settings = None;
        Ok(true)
    }
}

/// Reports a failing disk once. A kind of file is reported again only after it has been written.
#[derive(Default)]
struct Complaints {
    is_covered: [bool; KINDS],
}

impl Complaints {
    fn review(&mut self, results: [Written; KINDS]) -> Option<Report> {
        let mut complaint = None;
        for (result, is_covered) in results.into_iter().zip(&mut self.is_covered) {
            match result {
                Ok(true) => *is_covered = false,
                Err(failure) if !*is_covered => {
                    _ = complaint.get_or_insert(Report::CannotSave(failure))
                }
                _ => {}
            }
        }
        if complaint.is_some() {
            self.is_covered.fill(true);
        }
        complaint
    }
}

fn at(path: PathBuf, write: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), Failure> {
    let result = atomic::create_parent(&path).and_then(|()| write(&path));
    result.map_err(|error| Failure { path, error })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_told_once_until_that_kind_of_file_has_been_written_again() {
        let error = || io::ErrorKind::StorageFull.into();
        let full = || Err(Arc::new(Failure { path: PathBuf::new(), error: error() }));
        let mut complaints = Complaints::default();
        let rounds = [
            [Ok(false), Ok(false), full(), Ok(false), Ok(false)],
            [full(), Ok(false), full(), Ok(false), Ok(false)],
            [Ok(true), Ok(false), full(), Ok(false), Ok(false)],
            [full(), Ok(false), full(), Ok(false), Ok(false)],
        ];
        assert_eq!(
            rounds.map(|round| complaints.review(round).is_some()),
            [true, false, false, true]
        );
    }
}
