//! Every result, and all that is computed from them.

use std::collections::{BTreeMap, HashMap};

use compact_str::CompactString;

use super::career::Career;
use super::log_entry::{GameResult, LogEntry, Side};
use super::roster::Roster;
use crate::board::{ByStone, Stone};
use crate::game::ProfileId;
use crate::rating::{ByPool, Pool, Rating};

/// The ids in it are those after any merges, except in a [`GameResult`].
#[derive(Clone, Debug, Default)]
pub struct History {
    games: Vec<LoggedGame>,
    indices: HashMap<CompactString, usize>,
    careers: BTreeMap<ProfileId, ByPool<Career>>,
}

#[derive(Clone, Debug)]
pub struct LoggedGame {
    pub result: GameResult,
    pub owners: ByStone<Option<ProfileId>>,
    /// In percent.
    pub accuracy: ByStone<Option<u8>>,
}

impl History {
    pub fn new(entries: impl IntoIterator<Item = LogEntry>, roster: &Roster) -> Self {
        let mut history = Self::default();
        entries.into_iter().for_each(|entry| history.apply(entry, roster));
        history
    }

    pub fn apply(&mut self, entry: LogEntry, roster: &Roster) {
        match entry {
            LogEntry::Result(result) if !self.indices.contains_key(&result.id) => {
                let (index, owners, accuracy) =
                    (self.games.len(), ByStone::default(), ByStone::default());
                self.indices.insert(result.id.clone(), index);
                self.games.push(LoggedGame { result, owners, accuracy });
                self.credit(index, roster);
            }
            LogEntry::Accuracy(accuracy) => {
                if let Some(&index) = self.indices.get(&accuracy.id) {
                    self.games[index].accuracy = accuracy.percent;
                }
            }
            LogEntry::Result(_) | LogEntry::Imported { .. } => {}
        }
    }

    /// Computes every rating again, as after a merge.
    pub fn recompute(&mut self, roster: &Roster) {
        self.careers.clear();
        (0..self.games.len()).for_each(|index| self.credit(index, roster));
    }

    pub fn games(&self) -> &[LoggedGame] {
        &self.games
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.indices.get(id).copied()
    }

    pub fn game(&self, id: &str) -> Option<&LoggedGame> {
        Some(&self.games[self.index_of(id)?])
    }

    /// Everyone who has a result.
    pub fn players(&self) -> impl Iterator<Item = ProfileId> {
        self.careers.keys().copied()
    }

    /// `None` if the player has no game in that pool.
    pub fn career(&self, id: ProfileId, pool: Pool) -> Option<&Career> {
        Some(&self.careers.get(&id)?[pool]).filter(|career| !career.games.is_empty())
    }

    /// The mean accuracy of the player's latest games before the one at `index`.
    pub fn usual_accuracy(&self, id: ProfileId, pool: Pool, index: usize) -> Option<u8> {
        const LATEST: usize = 20;
        const LEAST: usize = 3;
        let earlier = self.career(id, pool)?.games.iter().rev().filter(|it| it.game < index);
        let percents = earlier.filter_map(|it| self.games[it.game].accuracy[it.stone]);
        let percents: Vec<usize> = percents.take(LATEST).map(usize::from).collect();
        (percents.len() >= LEAST).then(|| (percents.iter().sum::<usize>() / percents.len()) as u8)
    }

    fn credit(&mut self, index: usize, roster: &Roster) {
        let LoggedGame { result, owners, .. } = &mut self.games[index];
        *owners = ByStone::from_fn(|stone| Some(roster.resolve(result.sides[stone].player()?)));
        // A game between two players who have since been merged says nothing.
        if owners.black == owners.white {
            return;
        }
        let (pool, scale) = (result.conditions.pool, result.conditions.scale());
        let before = ByStone::from_fn(|stone| match result.sides[stone] {
            Side::Level(level) => Some(Rating::fixed(scale.rating_of(level))),
            _ => self.careers.get(&owners[stone]?)?[pool].rating(result.date),
        });
        for stone in Stone::BOTH {
            if let Some(id) = owners[stone] {
                self.careers.entry(id).or_default()[pool].add(
                    index,
                    result,
                    stone,
                    before[stone.other()],
                );
            }
        }
    }
}
