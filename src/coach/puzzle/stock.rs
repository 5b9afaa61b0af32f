//! The puzzles that come with Tengen. `tools/puzzles/` makes them.

use std::sync::{Arc, OnceLock};

use super::Puzzle;
use crate::formats;
use crate::rating::Pool;

/// A game's puzzles, easiest first. They are parsed on first use.
pub fn stock(pool: Pool) -> &'static [Puzzle] {
    static STOCK: [OnceLock<Vec<Puzzle>>; 3] = [const { OnceLock::new() }; 3];
    STOCK[pool as usize].get_or_init(|| {
        let bytes: &[u8] = match pool {
            Pool::Gomoku => include_bytes!("../../../assets/puzzles/gomoku.sgf"),
            Pool::Renju => include_bytes!("../../../assets/puzzles/renju.sgf"),
            Pool::Go => include_bytes!("../../../assets/puzzles/go.sgf"),
        };
        let games = formats::read(bytes).into_iter().flat_map(formats::Document::into_games);
        games.map(Arc::new).filter_map(Puzzle::read).collect()
    })
}
