//! One player’s progress: the puzzles and lessons that are done, and the mistakes scheduled for review.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::base::is_absent;
use crate::formats;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u32,
    pub solved: BTreeSet<String>,
    pub mistakes: BTreeMap<String, Mistake>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub due: NaiveDate,
    pub streak: u8,
    pub sgf: String,
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

/// A change to the progress. Only changes are written, so two instances keep each other's.
#[derive(Clone, Debug)]
pub enum Advance {
    Solved(String),
    Scheduled(String, Mistake),
}

impl Progress {
    /// A missing file reads as no progress.
    pub fn read(path: &Path) -> io::Result<Self> {
        match formats::read_regular_file(path, formats::MAX_BYTES) {
            Ok(Some(bytes)) => Ok(serde_json::from_str(&formats::decode_utf8(&bytes).0)?),
            Ok(None) => Err(io::ErrorKind::FileTooLarge.into()),
            Err(error) if is_absent(&error) => Ok(Self::default()),
            Err(error) => Err(error),
        }
    }

    pub fn apply(&mut self, advance: Advance) {
        self.version = self.version.max(VERSION);
        match advance {
            Advance::Solved(id) => {
                self.mistakes.remove(&id);
                self.solved.insert(id);
            }
            Advance::Scheduled(id, mistake) => _ = self.mistakes.insert(id, mistake),
        }
    }

    /// Adds the progress of a player who has been merged into this one.
    pub fn absorb(&mut self, other: &Self) {
        for (id, mistake) in &other.mistakes {
            if !self.knows(id) {
                self.mistakes.insert(id.clone(), mistake.clone());
            }
        }
        self.solved.extend(other.solved.iter().cloned());
    }

    pub fn knows(&self, id: &str) -> bool {
        self.solved.contains(id) || self.mistakes.contains_key(id)
    }
}
