//! The puzzles that come with Tengen. `tools/puzzles/` makes them.

use std::sync::{Arc, LazyLock};

use super::Puzzle;
use crate::formats;

pub const GRADES: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Gomoku,
    Renju,
    Capture,
    Life,
}

impl Shelf {
    pub const ALL: [Self; 4] = [Self::Gomoku, Self::Renju, Self::Capture, Self::Life];

    /// The shelf's puzzles, easiest first. Parsed on first use.
    pub fn puzzles(self) -> &'static [Puzzle] {
        static SHELVES: LazyLock<[Vec<Puzzle>; 4]> = LazyLock::new(|| Shelf::ALL.map(Shelf::read));
        &SHELVES[self as usize]
    }

    pub fn of_grade(self, grade: u8) -> impl Iterator<Item = &'static Puzzle> {
        self.puzzles().iter().filter(move |puzzle| puzzle.grade() == Some(grade))
    }

    fn read(self) -> Vec<Puzzle> {
        let bytes: &[u8] = match self {
            Self::Gomoku => include_bytes!("../../../assets/puzzles/gomoku.sgf"),
            Self::Renju => include_bytes!("../../../assets/puzzles/renju.sgf"),
            Self::Capture => include_bytes!("../../../assets/puzzles/capture.sgf"),
            Self::Life => include_bytes!("../../../assets/puzzles/life.sgf"),
        };
        let games = formats::read(bytes).into_iter().flat_map(formats::Document::into_games);
        games.map(Arc::new).filter_map(Puzzle::read).collect()
    }
}
