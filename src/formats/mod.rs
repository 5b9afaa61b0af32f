//! Files to records and back.

mod encoding;
pub mod sgf;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use tr::tr;

pub use self::encoding::decode;
use crate::game::{Record, Unplayable, Warning};
use crate::language::io_cause;

pub const MOST_BYTES: u64 = 64 << 20;
pub const MOST_NODES: usize = 1_000_000;

/// The games in a file.
#[derive(Debug)]
pub struct Document {
    pub first: Record,
    pub others: Vec<Record>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{}", io_cause(.0))]
    Io(#[from] io::Error),
    #[error("{}", tr!("it is larger than the limit of {} MiB", MOST_BYTES >> 20))]
    TooLarge,
    #[error("{}", tr!("it has more than the limit of {} nodes", MOST_NODES))]
    TooManyNodes,
    #[error("{}", tr!("it is empty"))]
    Empty,
    #[error("{}", tr!("it holds no SGF game, which would begin with “(;”"))]
    NoGame,
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}

pub fn read_file(path: &Path) -> Result<Document, ReadError> {
    read(&read_at_most(path, MOST_BYTES)?.ok_or(ReadError::TooLarge)?)
}

pub fn read(bytes: &[u8]) -> Result<Document, ReadError> {
    let (text, warning) = decode(bytes, sgf::declared_encoding(bytes));
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let mut document = sgf::read(&text)?;
    document.warnings.extend(warning);
    Ok(document)
}

/// A file's bytes, or `None` if it has more than `limit`.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Ok(None);
    }
    // A pipe or a device states no length, so the reading is bounded too.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}
