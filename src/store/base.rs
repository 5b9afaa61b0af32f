//! The rule for replacing a game's file: only with something derived from what it holds now.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::atomic::Draft;
use crate::formats;

/// Identifies a file's contents. A timestamp would not: copying keeps it, and FAT rounds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(u64);

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self(u64::from(crc.amount()) << 32 | u64::from(crc.sum()))
    }

    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(Self)
    }

    pub fn to_text(self) -> String {
        format!("{:x}", self.0)
    }
}

/// A value that a game shares with the writer's thread, which updates it as it writes.
#[derive(Clone, Debug, Default)]
pub struct Shared<T>(Arc<Mutex<T>>);

impl<T: Clone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    pub fn get(&self) -> T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, value: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = value;
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What a file held when a game last read or wrote it, if it ever did.
pub type Base = Shared<Option<Checksum>>;

#[derive(Debug)]
pub enum SaveError {
    /// The file holds something that the new contents were not derived from.
    Conflict,
    Io(io::Error),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Writes `text` unless the file holds something else, and `is_base` does not recognise that.
pub fn replace(
    path: &Path,
    contents: impl AsRef<[u8]>,
    is_base: impl FnOnce(&[u8]) -> bool,
) -> Result<Checksum, SaveError> {
    let bytes = contents.as_ref();
    // The slow part comes first, to leave another writer no time between the check and the rename.
    let draft = Draft::new(path, bytes)?;
    match formats::read_regular_file(path, formats::MAX_BYTES) {
        Ok(Some(found)) if found == bytes || is_base(&found) => {}
        Err(error) if is_absent(&error) => {}
        _ => return Err(SaveError::Conflict),
    }
    draft.commit()?;
    Ok(Checksum::of(bytes))
}

/// Whether the file holds exactly what `base` says.
pub fn is_unchanged(path: &Path, base: Option<Checksum>) -> bool {
    let found = formats::read_regular_file(path, formats::MAX_BYTES).ok().flatten();
    found.is_some_and(|bytes| base == Some(Checksum::of(&bytes)))
}
