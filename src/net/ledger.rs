//! The entries of a game, and where they have led.

use std::io;
use std::path::Path;

use super::journal::{Journal, Pact};
use super::wire::{Deed, Entry, Reason, Role};
use super::{Duel, Ending};
use crate::game::Event;

/// With every rematch.
const MOST_ENTRIES: usize = 50_000;

/// The game as the window is to show it.
#[derive(Clone, Debug)]
pub struct Standing {
    pub duel: Duel,
    pub own: Role,
    /// How many entries have led here.
    pub entries: usize,
    pub is_linked: bool,
    /// The entry that is new, with what it changed.
    pub latest: Option<(Entry, Vec<Event>)>,
}

impl Standing {
    /// Whether the other side has just put something up for this one's consent.
    pub fn is_new_question(&self) -> bool {
        self.latest.as_ref().is_some_and(|(Entry { by, deed, .. }, _)| {
            *by != self.own
                && matches!(
                    deed,
                    Deed::Ask(_) | Deed::OfferDraw | Deed::ToggleGroup(_) | Deed::ToggleChain(_)
                )
        })
    }
}

pub struct Ledger {
    pub pact: Pact,
    pub duel: Duel,
    pub entries: Vec<Entry>,
    journal: Option<Journal>,
    /// How many of the entries the journal holds.
    saved: usize,
}

impl Ledger {
    pub fn new(pact: Pact) -> Result<Self, Ending> {
        let duel = Duel::new(&pact.offer, &pact.guest_name, pact.own);
        let duel = duel.ok_or(Ending::Refused(Reason::Malformed))?;
        Ok(Self { pact, duel, entries: Vec::new(), journal: None, saved: 0 })
    }

    pub fn read(path: &Path) -> io::Result<Self> {
        let (pact, entries) = Journal::read(path)?;
        let senseless = |_| io::Error::from(io::ErrorKind::InvalidData);
        let mut ledger = Self::new(pact).map_err(senseless)?;
        entries.into_iter().try_for_each(|it| ledger.add(it).map(drop)).map_err(senseless)?;
        Ok(ledger)
    }

    pub fn add(&mut self, entry: Entry) -> Result<(Entry, Vec<Event>), Ending> {
        if self.entries.len() >= MOST_ENTRIES {
            return Err(Ending::Refused(Reason::TooMany));
        }
        let (duel, events) = self.duel.after(&entry)?;
        self.duel = duel;
        self.entries.push(entry.clone());
        Ok((entry, events))
    }

    /// After a failure, the next call writes the whole journal afresh.
    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        self.journal = Some(match self.journal.take() {
            Some(journal) if self.saved == self.entries.len() => journal,
            Some(mut journal) => journal.append(&self.entries[self.saved..]).map(|()| journal)?,
            None => Journal::create(path, &self.pact, &self.entries)?,
        });
        self.saved = self.entries.len();
        Ok(())
    }

    /// The game will not resume.
    pub fn close(self) {
        self.journal.into_iter().for_each(Journal::remove);
    }

    pub fn standing(&self, is_linked: bool, latest: Option<(Entry, Vec<Event>)>) -> Standing {
        let (duel, entries) = (self.duel.clone(), self.entries.len());
        Standing { duel, own: self.pact.own, entries, is_linked, latest }
    }
}
