//! One player’s progress: the puzzles and lessons that are done, and the mistakes scheduled for review.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::base::is_absent;
use crate::formats;
use crate::rating::FirstTry;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u32,
    pub solved: BTreeSet<String>,
    pub mistakes: BTreeMap<String, Mistake>,
    /// Oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tries: Vec<FirstTry>,
    /// The days on which a puzzle of the day was solved.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub daily: BTreeSet<NaiveDate>,
    /// The puzzles whose move was shown on the latest day that any was.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub shown: BTreeMap<String, NaiveDate>,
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
    Tried(FirstTry),
    SolvedDaily(NaiveDate),
    Shown(String, NaiveDate),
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
            Advance::Tried(first_try) if self.has_tried(&first_try.puzzle) => {}
            Advance::Tried(first_try) => self.tries.push(first_try),
            Advance::Shown(id, day) => {
                self.shown.retain(|_, other| *other == day);
                self.shown.insert(id, day);
            }
            Advance::SolvedDaily(day) => _ = self.daily.insert(day),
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
        other.tries.iter().for_each(|it| self.apply(Advance::Tried(it.clone())));
        self.daily.extend(&other.daily);
    }

    pub fn has_tried(&self, id: &str) -> bool {
        self.tries.iter().any(|it| it.puzzle == id)
    }

    /// The days in a row on which a puzzle of the day was solved. Today's may still be to come.
    pub fn streak(&self, today: NaiveDate) -> usize {
        let days = std::iter::successors(Some(today), NaiveDate::pred_opt);
        let days = days.skip(usize::from(!self.daily.contains(&today)));
        days.take_while(|day| self.daily.contains(day)).count()
    }

    pub fn knows(&self, id: &str) -> bool {
        self.solved.contains(id) || self.mistakes.contains_key(id)
    }
}
