//! `players.json`, and `results.jsonl`, to which lines are only ever added.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use tr::tr;

use super::Home;
use super::base::is_absent;
use super::import::results_in_library;
use crate::players::{History, LogEntry, Profile, Roster, RosterEdit};
use crate::{atomic, formats};

const VERSION: u32 = 1;
/// Room for some millions of results.
const MAX_LOG_BYTES: u64 = 1 << 30;

/// What the log holds.
#[derive(Default)]
pub struct Log {
    pub history: History,
    /// What the history has from the library, and the log still lacks.
    pub imported: Vec<LogEntry>,
    /// How many lines could not be read. They stay in the file.
    pub bad_lines: usize,
}

/// A missing file reads as an empty roster.
pub fn read_roster(path: &Path) -> io::Result<Roster> {
    match read_text(path, formats::MAX_BYTES)? {
        Some(text) => Ok(serde_json::from_str(&text)?),
        None => Ok(Roster::default()),
    }
}

/// The file is read again first, under a lock, since another running copy may have changed it.
pub(super) fn edit_roster(home: &Home, edits: &[RosterEdit]) -> io::Result<()> {
    let _lock = open_locked(&home.results())?;
    let mut roster = read_roster(&home.players())?;
    edits.iter().cloned().for_each(|edit| roster.apply(edit));
    atomic::write(&home.players(), &serde_json::to_vec_pretty(&roster)?)
}

impl Log {
    /// Reads the log, and the library too if its games have never been imported.
    pub fn read(home: &Home, roster: &Roster) -> io::Result<Self> {
        let text = read_text(&home.results(), MAX_LOG_BYTES)?.unwrap_or_default();
        let (mut log, mut has_imported) = (Self::default(), false);
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            match serde_json::from_str(line) {
                Ok(LogEntry::Imported { .. }) => has_imported = true,
                Ok(entry) => log.history.apply(entry, roster),
                Err(_) => log.bad_lines += 1,
            }
        }
        if !has_imported {
            let mut results = results_in_library(&home.games(), roster);
            results.retain(|it| log.history.game(&it.id).is_none());
            log.imported = results.into_iter().map(LogEntry::Result).collect();
            log.imported.iter().for_each(|entry| log.history.apply(entry.clone(), roster));
            log.imported.push(LogEntry::Imported { version: VERSION });
        }
        Ok(log)
    }

    /// Profiles for those who have results but are not in the roster, as after its file was lost.
    pub fn unlisted_players(&self, roster: &Roster) -> Vec<Profile> {
        let names = (2..).map(|number| tr!("Player {}", number));
        let ids = self.history.players().filter(|&id| roster.get(id).is_none());
        let profile = |(id, name): (_, String)| Profile::with_id(id, &name, roster.spare_colour());
        ids.zip(names.filter(|name| roster.named(name).is_none())).map(profile).collect()
    }
}

/// Adds the lines in one write, and returns once they are on the disk.
pub(super) fn append(path: &Path, entries: &[LogEntry]) -> io::Result<()> {
    let mut file = open_locked(path)?;
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    // A crash may have left half a line, which must not spoil the next.
    let mut text = if last == *b"\n" { Vec::new() } else { b"\n".to_vec() };
    for entry in entries {
        serde_json::to_writer(&mut text, entry)?;
        text.push(b'\n');
    }
    file.write_all(&text)?;
    atomic::sync_with_folder(&file, path)
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).read(true).append(true).open(path)?;
    if !file.metadata()?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    // Some network drives have no locks, which is no reason to lose a result.
    _ = file.lock();
    Ok(file)
}

fn read_text(path: &Path, limit: u64) -> io::Result<Option<String>> {
    match formats::read_regular_file(path, limit) {
        Ok(Some(bytes)) => Ok(Some(formats::decode_utf8(&bytes).0.into())),
        Ok(None) => Err(io::ErrorKind::FileTooLarge.into()),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(error),
    }
}
