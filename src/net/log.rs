//! A network game's log of entries, and the state that they lead to.

use std::io;
use std::path::Path;

use super::journal::{Agreement, Journal};
use super::wire::{Entry, NetAction, Reason, Role};
use super::{Ending, NetGame};
use crate::game::Event;

/// The limit on a log's length, including all rematches.
const MAX_ENTRIES: usize = 50_000;

/// The game as the window is to show it.
#[derive(Clone, Debug)]
pub struct NetSnapshot {
    pub net_game: NetGame,
    pub own: Role,
    /// How many entries have led here.
    pub entries: usize,
    pub is_linked: bool,
    /// The entry that is new, with what it changed.
    pub latest: Option<(Entry, Vec<Event>)>,
}

impl NetSnapshot {
    /// Whether the other side has just put something up for this one's consent.
    pub fn is_new_question(&self) -> bool {
        self.latest.as_ref().is_some_and(|(Entry { by, net_action, .. }, _)| {
            *by != self.own
                && matches!(
                    net_action,
                    NetAction::Ask(_)
                        | NetAction::OfferDraw
                        | NetAction::ToggleGroup(_)
                        | NetAction::ToggleChain(_)
                )
        })
    }
}

pub struct GameLog {
    pub agreement: Agreement,
    pub net_game: NetGame,
    pub entries: Vec<Entry>,
    journal: Option<Journal>,
    /// How many of the entries the journal holds.
    saved: usize,
}

impl GameLog {
    pub fn new(agreement: Agreement) -> Result<Self, Ending> {
        let net_game = NetGame::new(&agreement.offer, &agreement.guest_name, agreement.own);
        let net_game = net_game.ok_or(Ending::Refused(Reason::Malformed))?;
        Ok(Self { agreement, net_game, entries: Vec::new(), journal: None, saved: 0 })
    }

    pub fn read(path: &Path) -> io::Result<Self> {
        let (agreement, entries) = Journal::read(path)?;
        let senseless = |_| io::Error::from(io::ErrorKind::InvalidData);
        let mut log = Self::new(agreement).map_err(senseless)?;
        entries.into_iter().try_for_each(|it| log.add(it).map(drop)).map_err(senseless)?;
        Ok(log)
    }

    pub fn add(&mut self, entry: Entry) -> Result<(Entry, Vec<Event>), Ending> {
        if self.entries.len() >= MAX_ENTRIES {
            return Err(Ending::Refused(Reason::TooMany));
        }
        let (net_game, events) = self.net_game.after(&entry)?;
        self.net_game = net_game;
        self.entries.push(entry.clone());
        Ok((entry, events))
    }

    /// After a failure, the next call writes the whole journal afresh.
    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        self.journal = Some(match self.journal.take() {
            Some(journal) if self.saved == self.entries.len() => journal,
            Some(mut journal) => journal.append(&self.entries[self.saved..]).map(|()| journal)?,
            None => Journal::create(path, &self.agreement, &self.entries)?,
        });
        self.saved = self.entries.len();
        Ok(())
    }

    /// Deletes the journal, so that the game will not resume.
    pub fn close(self) {
        if let Some(journal) = self.journal {
            journal.remove();
        }
    }

    pub fn snapshot(&self, is_linked: bool, latest: Option<(Entry, Vec<Event>)>) -> NetSnapshot {
        let (net_game, entries) = (self.net_game.clone(), self.entries.len());
        NetSnapshot { net_game, own: self.agreement.own, entries, is_linked, latest }
    }
}
