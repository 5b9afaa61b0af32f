//! The roster and the results in memory. The log is read on another thread, so that its length
//! does not delay the launch.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::jobs::{self, Job, Jobs};
use crate::players::{History, LogEntry, Roster, RosterEdit};
use crate::store::{Log, Store, read_roster};

/// Reading a log of more bytes than this would slow the launch, and so waits until that is over.
const LONG_LOG: u64 = 1 << 20;
const LAUNCH_TIME: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Ledger {
    roster: Roster,
    log: Log,
    is_loaded: bool,
    loading: Option<Job<Reading>>,
    /// Why the log could not be read, until the player has been told.
    error: Option<io::Error>,
    /// What this run has changed, and the files may lack when they have been read.
    edits: Vec<RosterEdit>,
    entries: Vec<LogEntry>,
    /// What the player was told of each edit, and the edit that takes it back.
    undo_stack: Vec<(String, RosterEdit)>,
    revision: u64,
}

/// The files' contents, with the first `edits` of this run applied.
struct Reading {
    roster: Roster,
    log: io::Result<Log>,
    edits: usize,
}

impl Ledger {
    pub fn new(roster: Roster) -> Self {
        Self { roster, ..Self::default() }
    }

    pub const fn roster(&self) -> &Roster {
        &self.roster
    }

    /// It is empty until the log has been read.
    pub const fn history(&self) -> &History {
        &self.log.history
    }

    pub const fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    pub const fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub const fn bad_lines(&self) -> usize {
        self.log.bad_lines
    }

    /// Changes whenever the roster or the history does.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// What [`Ledger::undo`] would take back.
    pub fn last_change(&self) -> Option<&str> {
        self.undo_stack.last().map(|(description, _)| description.as_str())
    }

    /// Reads the files, which brings in what another running copy has written.
    pub(super) fn load(&mut self, jobs: &Jobs, store: &Store) {
        if self.is_loading() {
            return;
        }
        // Replaying an edit that has been written would take back what another copy has done since.
        let written = self.is_loaded.then(|| store.until_written());
        self.edits.retain(|edit| written.is_none() || matches!(edit, RosterEdit::Add(_)));
        let (home, known, edits) = (store.home().clone(), self.roster.clone(), self.edits.clone());
        self.loading = Some(jobs.spawn(move |_| {
            match written {
                Some(written) => written(),
                None if is_long(&home.results()) => std::thread::sleep(LAUNCH_TIME),
                None => {}
            }
            let found = read_roster(&home.players()).ok().filter(|it| it.first().is_some());
            let mut roster = found.unwrap_or(known);
            edits.iter().cloned().for_each(|edit| roster.apply(edit));
            Reading { log: Log::read(&home, &roster), roster, edits: edits.len() }
        }));
    }

    /// Takes the files' contents once they have been read, and tells whether they just were.
    pub(super) fn poll(&mut self, store: &Store) -> bool {
        jobs::finished(&mut self.loading).map(|reading| self.take(reading, store)).is_some()
    }

    /// Blocks until the log has been read for the first time, which only happens just after launch.
    pub(super) fn finish_loading(&mut self, store: &Store) {
        if let Some(reading) = self.loading.take_if(|_| !self.is_loaded).and_then(|it| it.wait()) {
            self.take(reading, store);
        }
    }

    pub(super) const fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    pub(super) fn edit(&mut self, edit: RosterEdit, store: &Store) {
        store.edit_roster(edit.clone());
        self.edits.push(edit.clone());
        self.apply(edit);
    }

    pub(super) fn edit_undoably(&mut self, edit: RosterEdit, description: String, store: &Store) {
        self.undo_stack.extend(self.roster.inverse(&edit).map(|inverse| (description, inverse)));
        self.edit(edit, store);
    }

    pub(super) fn undo(&mut self, store: &Store) {
        if let Some((_, inverse)) = self.undo_stack.pop() {
            self.edit(inverse, store);
        }
    }

    pub(super) fn record(&mut self, entry: LogEntry, store: &Store) {
        store.log(vec![entry.clone()]);
        self.entries.push(entry.clone());
        self.log.history.apply(entry, &self.roster);
        self.revision += 1;
    }

    fn apply(&mut self, edit: RosterEdit) {
        let may_merge = matches!(edit, RosterEdit::Status(..));
        self.roster.apply(edit);
        if may_merge {
            self.log.history.recompute(&self.roster);
        }
        self.revision += 1;
    }

    fn take(&mut self, Reading { roster, log, edits }: Reading, store: &Store) {
        self.roster = roster;
        self.is_loaded = true;
        self.revision += 1;
        match log {
            Ok(log) => self.log = log,
            Err(error) => self.error = Some(error),
        }
        store.log(std::mem::take(&mut self.log.imported));
        for index in edits..self.edits.len() {
            self.apply(self.edits[index].clone());
        }
        for entry in &self.entries {
            self.log.history.apply(entry.clone(), &self.roster);
        }
        for profile in self.log.unlisted_players(&self.roster) {
            self.edit(RosterEdit::Add(profile), store);
        }
    }
}

fn is_long(log: &Path) -> bool {
    log.metadata().is_ok_and(|it| it.len() > LONG_LOG)
}
