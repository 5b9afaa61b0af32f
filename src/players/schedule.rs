//! How far a round-robin has got.

use std::collections::{BTreeMap, BTreeSet};

use super::career::Results;
use super::history::{History, LoggedGame};
use super::roster::Roster;
use super::round_robin::{Pairing, RoundRobin};
use crate::board::{ByStone, Stone};
use crate::game::ProfileId;
use crate::rating::Score;

/// Each pairing, with its game once that has been played. Whoever has been removed has no more.
pub struct Schedule<'a>(Vec<(Pairing, Option<&'a LoggedGame>)>);

impl<'a> Schedule<'a> {
    pub fn new(event: &RoundRobin, roster: &Roster, history: &'a History) -> Self {
        let pair = |a: Option<ProfileId>, b: Option<ProfileId>| (a.min(b), a.max(b));
        let of_event = history.games().iter().filter(|it| it.result.round_robin == Some(event.id));
        let played: BTreeMap<_, _> =
            of_event.rev().map(|it| (pair(it.owners.black, it.owners.white), it)).collect();
        let mut listed = BTreeSet::new();
        let with_game = |Pairing { round, players }| {
            let players = ByStone::from_fn(|stone| roster.resolve(players[stone]));
            let pair = pair(Some(players.black), Some(players.white));
            let game = played.get(&pair).copied();
            let are_here = Stone::BOTH.iter().all(|&it| roster.find(players[it]).is_some());
            // After a merge, a player could meet themselves, or someone else twice.
            let is_due = pair.0 != pair.1 && (are_here || game.is_some()) && listed.insert(pair);
            is_due.then_some((Pairing { round, players }, game))
        };
        Self(event.pairings().filter_map(with_game).collect())
    }

    /// The games that are still to be played, by round.
    pub fn open(&self) -> impl Iterator<Item = Pairing> {
        self.0.iter().filter(|(_, game)| game.is_none()).map(|&(pairing, _)| pairing)
    }

    pub fn played(&self) -> impl Iterator<Item = (Pairing, &'a LoggedGame)> {
        self.0.iter().filter_map(|&(pairing, game)| Some((pairing, game?)))
    }

    /// Each player's place and results, the leader first. Equal points share a place.
    pub fn score(&self) -> Vec<(usize, ProfileId, Results)> {
        let mut all = BTreeMap::<ProfileId, Results>::new();
        for (pairing, game) in &self.0 {
            for id in Stone::BOTH.map(|stone| pairing.players[stone]) {
                let results = all.entry(id).or_default();
                if let Some(game) = game {
                    let stone =
                        if game.owners.black == Some(id) { Stone::Black } else { Stone::White };
                    results.add(Score::of(game.result.winner, stone));
                }
            }
        }
        let place = |own: Results| 1 + all.values().filter(|it| it.points() > own.points()).count();
        let mut rows: Vec<_> =
            all.iter().map(|(&id, &results)| (place(results), id, results)).collect();
        rows.sort_by_key(|&(place, ..)| place);
        rows
    }
}
