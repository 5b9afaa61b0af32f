//! Files to records and back. Whatever the format, a record holds ordinary SGF properties.

mod document;
mod encoding;
mod error;
mod export;
mod format;
mod gib;
mod lines;
mod main_line;
mod move_list;
mod ngf;
mod pos;
mod preview;
mod psq;
mod readers;
mod rec;
mod renlib;
mod rif;
pub mod sgf;
mod transcript;
mod ugf;
mod yixin;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use encoding_rs::Encoding;

pub use self::document::{Document, RewriteLoss};
pub use self::encoding::{decode_utf8, encoding_for_label};
pub use self::error::{Fault, Place, ReadError, WriteError};
pub use self::export::{Export, Loss, Target};
pub use self::format::{EXTENSIONS, Format};
pub use self::preview::{common_encodings, preview};
pub use crate::game::property::narrow;
use crate::game::{GameKind, Record, Warning};
use crate::language::Language;

pub const MAX_BYTES: u64 = 64 << 20;
pub const MAX_NODES: usize = Record::MAX_NODES;

/// What is known of a file besides its bytes.
#[derive(Clone, Copy, Debug)]
pub struct Hints {
    /// The format to try when the content shows none.
    pub format: Option<Format>,
    /// Which game it is, whatever the file says.
    pub kind: Option<GameKind>,
    /// Which encoding it is in, unless it has a byte-order mark.
    pub encoding: Option<&'static Encoding>,
    /// The reader's language, which favours its encodings in a guess.
    pub language: Language,
}

impl Default for Hints {
    fn default() -> Self {
        Self { format: None, kind: None, encoding: None, language: Language::selected() }
    }
}

pub fn read_file(path: &Path) -> Result<Document, ReadError> {
    read_file_with(path, Hints::default())
}

/// The extension stands in for a format that `hints` leaves open.
pub fn read_file_with(path: &Path, hints: Hints) -> Result<Document, ReadError> {
    let bytes = read_at_most(path, MAX_BYTES)?.ok_or(ReadError::TooLarge)?;
    read_with(&bytes, Hints { format: hints.format.or(Format::of_path(path)), ..hints })
}

/// Hands over a file's games in order. A RIF database may have any number of them.
pub fn read_each_game(
    path: &Path,
    hints: Hints,
    mut take: impl FnMut(Record),
) -> Result<Vec<Warning>, ReadError> {
    let bytes = read_at_most(path, MAX_BYTES)?.ok_or(ReadError::TooLarge)?;
    if let Some(outcome) = readers::read_database(&bytes, hints, &mut take) {
        return outcome;
    }
    let Document { first, others, warnings, .. } =
        read_with(&bytes, Hints { format: hints.format.or(Format::of_path(path)), ..hints })?;
    [first].into_iter().chain(others).for_each(take);
    Ok(warnings)
}

pub fn read(bytes: &[u8]) -> Result<Document, ReadError> {
    read_with(bytes, Hints::default())
}

pub fn read_with(bytes: &[u8], hints: Hints) -> Result<Document, ReadError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut document = readers::read(bytes, hints)?;
    if let Some(kind) = hints.kind {
        for record in std::iter::once(&mut document.first).chain(&mut document.others) {
            kind.mark(record);
        }
    }
    Ok(document)
}

/// As [`read_at_most`], for a file that nobody has just named. Opening a pipe would wait for ever.
pub fn read_regular_file(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    read_at_most(path, limit)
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
