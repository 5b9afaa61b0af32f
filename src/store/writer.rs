//! The thread that writes, so that a slow disk never holds up the window.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use super::recovery::{Problem, copy_aside};
use super::settings::{self, Settings};
use super::{Advance, GameId, Home, Progress};
use crate::atomic;
use crate::formats::sgf;
use crate::game::Record;
use crate::paint::Picture;

type Games = Vec<Arc<Record>>;

pub enum Job {
    Settings(Box<Settings>),
    Picture(Arc<Picture>),
    Recent(String),
    Progress(Advance),
    Keep(GameId, Games),
    Current(Games),
    /// With the version to report back.
    Save(PathBuf, Games, u64),
    /// It is dropped after the next round of writing.
    Signal(mpsc::Sender<()>),
}

#[derive(Debug)]
pub enum Report {
    /// Saving on the player's behalf fails. It is said once, and tried again with each change.
    CannotSave(PathBuf, io::Error),
    Saved(PathBuf, io::Result<u64>),
    Found(Problem),
}

pub struct Writer {
    jobs: Option<mpsc::Sender<Job>>,
    reports: mpsc::Receiver<Report>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn spawn(
        home: Home,
        loaded: Settings,
        is_first_copy: bool,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let thread = thread::spawn(move || {
            let report = |report| {
                _ = outbox.send(report);
                wake();
            };
            // A second copy could take a deletion that the first can still undo.
            if is_first_copy {
                home.folders().iter().for_each(|folder| atomic::sweep(folder));
            }
            let mut pending = Pending { written_settings: loaded, ..Pending::default() };
            let mut complaints = Complaints::default();
            while let Ok(first) = inbox.recv() {
                for job in std::iter::once(first).chain(inbox.try_iter()) {
                    if let Some(done) = pending.add(job) {
                        report(done);
                    }
                }
                complaints.review(pending.write(&home)).into_iter().for_each(report);
                pending.problems.drain(..).map(Report::Found).for_each(report);
            }
            _ = pending.write(&home);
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
#[derive(Default)]
struct Pending {
    settings: Option<Settings>,
    written_settings: Settings,
    picture: Option<Arc<Picture>>,
    recent: Option<String>,
    advances: Vec<Advance>,
    games: BTreeMap<GameId, Games>,
    current: Option<Games>,
    signals: Vec<mpsc::Sender<()>>,
    problems: Vec<Problem>,
}

type Failure = (PathBuf, io::Error);

/// Whether there was anything to write.
type Written = Result<bool, Failure>;

/// Games, the picture, settings and progress.
const KINDS: usize = 4;

impl Pending {
    /// A Save cannot be merged with a later one, so it is written at once.
    fn add(&mut self, job: Job) -> Option<Report> {
        match job {
            Job::Settings(settings) => self.settings = Some(*settings),
            Job::Picture(picture) => self.picture = Some(picture),
            Job::Recent(text) => self.recent = Some(text),
            Job::Progress(advance) => self.advances.push(advance),
            Job::Keep(id, games) => _ = self.games.insert(id, games),
            Job::Current(games) => self.current = Some(games),
            Job::Signal(signal) => self.signals.push(signal),
            Job::Save(path, games, version) => {
                let result = write_sgf(&path, &games).map(|()| version);
                return Some(Report::Saved(path, result));
            }
        }
        None
    }

    fn write(&mut self, home: &Home) -> [Written; KINDS] {
        let written = [
            self.write_games(home),
            self.write_picture(home),
            self.write_settings(home),
            self.write_progress(home),
        ];
        if let Some(text) = self.recent.take() {
            // Its loss is not worth a message.
            _ = at(home.recent(), |path| atomic::write(path, text.as_bytes()));
        }
        self.signals.clear();
        written
    }

    /// `current.sgf` moves on only once the game that it held is safe, in `games/` or beside it.
    fn write_games(&mut self, home: &Home) -> Written {
        let mut written = Ok(!self.games.is_empty());
        while let Some(entry) = self.games.first_entry() {
            let write = |path: &Path| write_sgf(path, entry.get());
            if let Err(failure) = at(home.game(entry.key()), write) {
                at(home.stray_game(entry.key()), write)?;
                written = Err(failure);
            }
            entry.remove();
        }
        let Some(games) = &self.current else { return written };
        at(home.current(), |path| write_sgf(path, games))?;
        self.current = None;
        written.and(Ok(true))
    }

    fn write_picture(&mut self, home: &Home) -> Written {
        let Some(picture) = &self.picture else { return Ok(false) };
        at(home.picture(), |path| atomic::write(path, &picture.to_png()?))?;
        self.picture = None;
        Ok(true)
    }

    fn write_progress(&mut self, home: &Home) -> Written {
        if self.advances.is_empty() {
            return Ok(false);
        }
        at(home.progress(), |path| {
            let mut progress = Progress::read(path)?;
            self.advances.iter().cloned().for_each(|advance| progress.apply(advance));
            atomic::write(path, &serde_json::to_vec_pretty(&progress)?)
        })?;
        self.advances.clear();
        Ok(true)
    }

    /// The file is read again first, since a person or another copy may have changed it.
    fn write_settings(&mut self, home: &Home) -> Written {
        let Some(settings) = &self.settings else { return Ok(false) };
        at(home.settings(), |path| {
            let file = settings::File::read(path)?;
            if file.is_damaged() {
                self.problems.push(copy_aside(path));
            }
            atomic::write(path, file.updated(&self.written_settings, settings).as_bytes())
        })?;
        self.written_settings.clone_from(settings);
        self.settings = None;
        Ok(true)
    }
}

/// One bad disk earns one message. A kind of file that has been written since earns another.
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
                Err((path, error)) if !*is_covered => {
                    _ = complaint.get_or_insert(Report::CannotSave(path, error))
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
    atomic::create_parent(&path).and_then(|()| write(&path)).map_err(|error| (path, error))
}

fn write_sgf(path: &Path, games: &Games) -> io::Result<()> {
    atomic::write(path, games.iter().map(|game| sgf::write(game)).collect::<String>().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_told_once_until_that_kind_of_file_has_been_written_again() {
        let full = || Err((PathBuf::new(), io::ErrorKind::StorageFull.into()));
        let mut complaints = Complaints::default();
        let rounds = [
            [Ok(false), Ok(false), full(), Ok(false)],
            [full(), Ok(false), full(), Ok(false)],
            [Ok(true), Ok(false), full(), Ok(false)],
            [full(), Ok(false), full(), Ok(false)],
        ];
        assert_eq!(
            rounds.map(|round| complaints.review(round).is_some()),
            [true, false, false, true]
        );
    }
}
