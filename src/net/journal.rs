//! The file from which a network game resumes: a line for the agreement, and one for each entry.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::wire::{Entry, Offer, Role};
use crate::{atomic, formats};

const VERSION: u32 = 1;

/// What the two sides have agreed on, as one of them knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agreement {
    version: u32,
    pub own: Role,
    pub offer: Offer,
    pub guest_name: String,
    /// Where the host listens.
    pub address: SocketAddr,
}

impl Agreement {
    pub const fn new(own: Role, offer: Offer, guest_name: String, address: SocketAddr) -> Self {
        Self { version: VERSION, own, offer, guest_name, address }
    }
}

pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Replaces the file as a whole. Only its owner may read it, since it holds the key.
    pub fn create(path: &Path, agreement: &Agreement, entries: &[Entry]) -> io::Result<Self> {
        atomic::write_secret(path, &[lines(&[agreement])?, lines(entries)?].concat())?;
        Ok(Self { path: path.into(), file: File::options().append(true).open(path)? })
    }

    /// Reads the journal, skipping a last line torn by a power cut, which was never announced.
    pub fn read(path: &Path) -> io::Result<(Agreement, Vec<Entry>)> {
        let bytes = formats::read_regular_file(path, formats::MAX_BYTES)?;
        let bytes = bytes.ok_or(io::ErrorKind::FileTooLarge)?;
        let (text, _) = formats::decode_utf8(&bytes);
        let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
        let agreement: Agreement = serde_json::from_str(lines.next().unwrap_or_default())?;
        if agreement.version != VERSION {
            return Err(io::Error::other(format!("version {}", agreement.version)));
        }
        let mut entries = Vec::new();
        while let Some(line) = lines.next() {
            match serde_json::from_str(line) {
                Err(_) if lines.peek().is_none() => {}
                entry => entries.push(entry?),
            }
        }
        Ok((agreement, entries))
    }

    /// Appends the entries, and syncs them to disk.
    pub fn append(&mut self, entries: &[Entry]) -> io::Result<()> {
        self.file.write_all(&lines(entries)?)?;
        self.file.sync_data()
    }

    pub fn remove(self) {
        drop(self.file);
        // A leftover journal only resumes a game that the player can leave again.
        _ = fs::remove_file(self.path);
    }
}

fn lines(values: &[impl Serialize]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for value in values {
        serde_json::to_writer(&mut bytes, value)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}
