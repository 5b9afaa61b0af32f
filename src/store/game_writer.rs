//! Writing `games/` and `current.sgf`. Where a file has changed meanwhile, both versions are kept.

use std::io;
use std::path::{Path, PathBuf};

use super::base::{self, Checksum, SaveError};
use super::recovery::{Problem, move_to_library};
use super::snapshot::Snapshot;
use super::{GameId, Home};
use crate::atomic;

/// A write that failed, and is still to be done.
#[derive(Debug)]
pub struct Failure {
    pub path: PathBuf,
    pub error: io::Error,
}

pub struct GameWriter {
    home: Home,
    /// The newest state of each game that is due in `games/`.
    kept: Vec<Snapshot>,
    current: Option<Snapshot>,
    current_base: Option<Checksum>,
    is_library_failing: bool,
}

impl GameWriter {
    pub const fn new(home: Home, current_base: Option<Checksum>) -> Self {
        Self { home, kept: Vec::new(), current: None, current_base, is_library_failing: false }
    }

    pub fn keep(&mut self, game: Snapshot) {
        self.kept.retain(|earlier| !earlier.library.id.is_shared_with(&game.library.id));
        self.kept.push(game);
    }

    pub fn set_current(&mut self, game: Snapshot) {
        self.current = Some(game);
    }

    /// Whether quitting now would lose part of a game.
    pub fn has_unsaved_play(&self) -> bool {
        let current = self.current.as_ref();
        let saved_id = current.filter(|game| game.is_in_own_file).map(|game| &game.library.id);
        let mut due = self.kept.iter().chain(current.filter(|game| game.needs_keeping));
        due.any(|game| {
            !game.is_in_own_file && saved_id.is_none_or(|id| !id.is_shared_with(&game.library.id))
        })
    }

    /// Writes what is pending, and returns whether there was any. `current.sgf` is replaced only
    /// once the game that it held is safe.
    pub fn write(&mut self, problems: &mut Vec<Problem>) -> Result<bool, Failure> {
        let had_work = !self.kept.is_empty() || self.current.is_some();
        let mut result = Ok(());
        for game in std::mem::take(&mut self.kept) {
            if let Err(failure) = self.write_kept(&game, problems) {
                result = Err(failure);
                self.kept.push(game);
            }
        }
        result?;
        if let Some(game) = &self.current {
            let path = self.home.current();
            let written = self.write_current(game, &path, problems);
            self.current_base = Some(written.map_err(|error| Failure { path, error })?);
            self.current = None;
        }
        Ok(had_work)
    }

    /// Where `games/` cannot be written, the game goes beside `current.sgf`.
    fn write_kept(&mut self, game: &Snapshot, problems: &mut Vec<Problem>) -> Result<(), Failure> {
        let Err(error) = write_in(&self.home.games(), game, problems) else {
            self.is_library_failing = false;
            return Ok(());
        };
        if write_in(self.home.data(), game, problems).is_err() {
            return Err(Failure { path: self.home.game(&game.library.id.get()), error });
        }
        if !std::mem::replace(&mut self.is_library_failing, true) {
            problems.push(Problem::OutsideLibrary(error));
        }
        Ok(())
    }

    fn write_current(
        &self,
        game: &Snapshot,
        path: &Path,
        problems: &mut Vec<Problem>,
    ) -> io::Result<Checksum> {
        let text = game.to_current()?;
        atomic::create_parent(path)?;
        let is_base = |found: &[u8]| self.current_base == Some(Checksum::of(found));
        loop {
            match base::replace(path, &text, is_base) {
                Ok(checksum) => return Ok(checksum),
                Err(SaveError::Io(error)) => return Err(error),
                Err(SaveError::Conflict) => {
                    let kept = move_to_library(&self.home, path)?;
                    problems.push(Problem::Conflict { file: path.into(), kept });
                }
            }
        }
    }
}

fn write_in(folder: &Path, game: &Snapshot, problems: &mut Vec<Problem>) -> io::Result<()> {
    let (first_id, known) = (game.library.id.get(), game.library.base.get());
    let is_base = |found: &[u8]| match known {
        Some(checksum) => checksum == Checksum::of(found),
        None => game.includes(found),
    };
    let (mut id, mut has_changed) = (first_id.clone(), false);
    atomic::create_parent(&id.path_in(folder))?;
    let checksum = loop {
        let path = id.path_in(folder);
        match base::replace(&path, &game.to_kept(&id)?, is_base) {
            Ok(checksum) => break checksum,
            // The player has protected that file, and not the library.
            Err(SaveError::Io(error))
                if error.kind() == io::ErrorKind::PermissionDenied && path.exists() =>
            {
                id = GameId::fresh();
            }
            Err(SaveError::Io(error)) => return Err(error),
            Err(SaveError::Conflict) => (id, has_changed) = (GameId::fresh(), true),
        }
    };
    if has_changed {
        let [file, kept] = [&first_id, &id].map(|id| id.path_in(folder));
        problems.push(Problem::Conflict { file, kept });
    }
    game.library.id.set(id);
    game.library.base.set(Some(checksum));
    Ok(())
}
