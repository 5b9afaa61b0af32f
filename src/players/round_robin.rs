use serde::{Deserialize, Serialize};

use crate::board::ByStone;
use crate::game::ProfileId;
use crate::rating::Pool;

/// A tournament in which everyone plays everyone else once. Its results are in the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundRobin {
    pub id: u32,
    #[serde(rename = "game")]
    pub pool: Pool,
    pub players: Vec<ProfileId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// From 1.
    pub round: usize,
    pub players: ByStone<ProfileId>,
}

impl RoundRobin {
    pub const MIN_PLAYERS: usize = 2;

    pub fn new(pool: Pool, players: Vec<ProfileId>) -> Self {
        Self { id: rand::random(), pool, players }
    }

    /// The Berger tables: nobody plays twice in a round, and everyone has Black about half the time.
    pub fn pairings(&self) -> impl Iterator<Item = Pairing> {
        // With an odd number of players, whoever meets the empty last seat sits the round out.
        let seats = self.players.len().next_multiple_of(2);
        let last = seats.saturating_sub(1);
        let boards = (0..last).flat_map(move |round| (0..seats / 2).map(move |it| (round, it)));
        boards.filter_map(move |(round, board)| {
            let start = round * seats / 2;
            let (black, white) = match (board, round % 2) {
                (0, 0) => (start % last, last),
                (0, _) => (last, start % last),
                _ => ((start + board) % last, (start + last - board) % last),
            };
            let (black, white) = (*self.players.get(black)?, *self.players.get(white)?);
            Some(Pairing { round: round + 1, players: ByStone { black, white } })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn everyone_meets_everyone_once_with_colours_shared_fairly() {
        for count in 0..=12usize {
            let event = RoundRobin::new(Pool::Go, (0..count).map(|_| ProfileId::fresh()).collect());
            let games: Vec<_> = event.pairings().map(|it| (it.round, it.players)).collect();
            let pairs: BTreeSet<_> =
                games.iter().map(|(_, it)| BTreeSet::from([it.black, it.white])).collect();
            let turns: BTreeSet<_> = games
                .iter()
                .flat_map(|&(round, it)| [(round, it.black), (round, it.white)])
                .collect();
            let wanted = count * count.saturating_sub(1) / 2;
            assert_eq!([games.len(), pairs.len(), turns.len() / 2], [wanted; 3]);
            for &id in &event.players {
                let blacks = games.iter().filter(|(_, it)| it.black == id).count();
                assert!((2 * blacks).abs_diff(count - 1) <= 1, "{blacks} of {count}");
            }
        }
    }
}
