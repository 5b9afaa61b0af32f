//! What records play next from a position, whatever the move order and the symmetry.

mod key;
mod lookup;
mod source;

use self::key::{Hasher, Key};
pub use self::lookup::{BookLookup, BookMove};
pub use self::source::{BookGame, BookSource, MoveNote};
use super::{GameSetup, NodeId, Position, Record, Replay};

/// An index of moves by position. `N` names a source, such as a file.
pub struct Book<N> {
    sources: Vec<BookSource<N>>,
    /// The moves of all sources, sorted.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: Key,
    source: u32,
    stretch: u32,
}

impl<N> Default for Book<N> {
    fn default() -> Self {
        Self { sources: Vec::new(), entries: Vec::new() }
    }
}

impl<N> Extend<BookSource<N>> for Book<N> {
    fn extend<I: IntoIterator<Item = BookSource<N>>>(&mut self, sources: I) {
        for mut new in sources {
            let (source, moves) = (self.sources.len() as u32, std::mem::take(&mut new.moves));
            self.entries.extend(moves.into_iter().map(|(key, stretch)| Entry {
                key,
                source,
                stretch,
            }));
            new.games.shrink_to_fit();
            new.stretches.shrink_to_fit();
            self.sources.push(new);
        }
        self.entries.sort_unstable();
        self.entries.shrink_to_fit();
    }
}

impl<N> From<BookSource<N>> for Book<N> {
    fn from(source: BookSource<N>) -> Self {
        let mut book = Self::default();
        book.extend([source]);
        book
    }
}

impl<N: Clone> Book<N> {
    pub fn names(&self) -> impl Iterator<Item = &N> {
        self.sources.iter().map(|it| &it.name)
    }

    pub fn retain(&mut self, keeps: impl Fn(&N) -> bool) {
        let mut next_index = 0..;
        let new_indices: Vec<Option<u32>> =
            self.names().map(|it| if keeps(it) { next_index.next() } else { None }).collect();
        self.sources.retain(|it| keeps(&it.name));
        self.entries.retain_mut(|entry| {
            new_indices[entry.source as usize].map(|index| entry.source = index).is_some()
        });
    }

    /// Adds to `lookup` what the sources that are wanted have on its position.
    pub fn look_up(&self, lookup: &mut BookLookup<N>, is_wanted: impl Fn(&N) -> bool) {
        let (position, size) = (lookup.position(), lookup.position().size());
        let (key, orientation) =
            Hasher::new(position.rules().kind(), size).key(position, position.turn());
        let rule = source::gomoku_rule(position.rules());
        let from = self.entries.partition_point(|it| it.key.position() < key.position());
        let to = self.entries.partition_point(|it| it.key.position() <= key.position());
        let mut by_move: Vec<_> = self.entries[from..to].chunk_by(|a, b| a.key == b.key).collect();
        by_move.sort_by_key(|entries| (entries[0].source, entries[0].stretch));

        let mut hits = Vec::with_capacity(to - from);
        for entries in by_move {
            let slot = lookup.slot(entries[0].key.to_move(orientation, size));
            hits.extend(entries.iter().map(|it| (it.source, it.stretch, slot)));
        }
        // In the order of the sources, memory is read in sequence and a game's hits are together.
        hits.sort_unstable_by_key(|it| u64::from(it.0) << 32 | u64::from(it.1));
        let mut last_game = None;
        for (index, stretch, slot) in hits {
            let source = &self.sources[index as usize];
            if !is_wanted(&source.name) {
                continue;
            }
            let stretch = &source.stretches[stretch as usize];
            let game = &source.games[stretch.game as usize];
            lookup.moves[slot].count(stretch, game, rule);
            if last_game != Some((index, stretch.game)) {
                lookup.add_game(&source.name, game);
            }
            last_game = Some((index, stretch.game));
        }
    }
}

/// The first node after which the record plays on from the position, or from a mirror image.
pub fn find_position(record: &Record, setup: &GameSetup, wanted: &Position) -> Option<NodeId> {
    let (key, _) = Hasher::new(wanted.rules().kind(), wanted.size()).key(wanted, wanted.turn());
    let (mut hasher, mut found) = (Hasher::new(setup.rules.kind(), setup.size), None);
    Replay::each_move(record, setup, |node, played, before| {
        if found.is_none() && hasher.key(before, played.stone).0 == key {
            found = record.parent(node);
        }
        found.is_none()
    });
    found
}
