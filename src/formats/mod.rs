//! Files to records and back. Whatever the format, a record holds ordinary SGF properties.

mod encoding;
mod error;
mod export;
mod format;
mod gib;
mod lines;
mod move_list;
mod ngf;
mod pos;
mod psq;
mod rec;
mod renlib;
pub mod sgf;
mod transcript;
mod ugf;
mod yixin;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use self::encoding::{decode, narrow};
pub use self::error::{Fault, Place, ReadError};
pub use self::export::{Export, Loss, Target, WriteError};
pub use self::format::{EXTENSIONS, Format};
use crate::game::{Kind, Record, Warning, property};

pub const MOST_BYTES: u64 = 64 << 20;
pub const MOST_NODES: usize = Record::MOST_NODES;

/// The games in a file.
#[derive(Debug)]
pub struct Document {
    pub format: Format,
    pub first: Record,
    pub others: Vec<Record>,
    pub warnings: Vec<Warning>,
}

impl Document {
    pub fn into_games(self) -> Vec<Record> {
        [self.first].into_iter().chain(self.others).collect()
    }

    /// Whether it is one game that was played in Tengen, and has no result yet.
    pub fn can_resume(&self) -> bool {
        let has = |name| self.first.get(Record::ROOT, name).is_some();
        has(property::VERSION) && !has("RE") && self.others.is_empty()
    }
}

/// What is known of a file besides its bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// The format to try when the content shows none.
    pub format: Option<Format>,
    /// Which game it is, whatever the file says.
    pub kind: Option<Kind>,
}

pub fn read_file(path: &Path) -> Result<Document, ReadError> {
    read_file_as(path, None)
}

pub fn read_file_as(path: &Path, kind: Option<Kind>) -> Result<Document, ReadError> {
    let bytes = read_at_most(path, MOST_BYTES)?.ok_or(ReadError::TooLarge)?;
    let format = Format::of_path(path);
    read_with(&bytes, Hints { format, kind })
}

pub fn read(bytes: &[u8]) -> Result<Document, ReadError> {
    read_with(bytes, Hints::default())
}

pub fn read_with(bytes: &[u8], hints: Hints) -> Result<Document, ReadError> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut document = format::read(bytes, hints)?;
    if let Some(kind) = hints.kind {
        for record in std::iter::once(&mut document.first).chain(&mut document.others) {
            kind.mark(record);
        }
    }
    Ok(document)
}

/// A file's bytes, or `None` if it has more than `limit`.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    // Windows refuses a folder for lack of permission.
    let file = File::open(path)
        .map_err(|error| if path.is_dir() { io::ErrorKind::IsADirectory.into() } else { error })?;
    let length = file.metadata()?.len();
    if length > limit {
        return Ok(None);
    }
    // A pipe or a device states no length, so the reading is bounded too.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}
