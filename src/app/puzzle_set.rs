//! Puzzles that are played one after another, and where they were picked.

use std::sync::Arc;

use tr::tr;

use crate::coach::course::{self, Unit};
use crate::coach::puzzle::{Puzzle, Topic};
use crate::rating::Pool;
use crate::store::Progress;

#[derive(Clone, Debug)]
pub struct PuzzleSet {
    pub source: PuzzleSource,
    pub puzzles: Arc<[Puzzle]>,
    /// The index of the puzzle to begin with.
    pub first: usize,
    /// Where the player returns to, if they came from Learn.
    pub origin: Option<Box<LearnState>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleSource {
    /// A unit of a game's course, by its index.
    Unit(Pool, usize),
    Topic(Topic),
    ForPlayer,
    Daily,
    Mistakes,
    /// A file or a folder of problems, by its name.
    File(String),
    /// One moment of the game under review.
    Review,
}

/// What the Learn page shows.
#[derive(Clone, Debug)]
pub struct LearnState {
    pub pool: Pool,
    /// A small screen has room for only one of the page's two halves.
    pub tab: LearnTab,
    /// The set whose puzzles are listed, in place of the page.
    pub list: Option<PuzzleSet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnTab {
    Course,
    Puzzles,
}

impl PuzzleSet {
    pub fn new(source: PuzzleSource, puzzles: impl Into<Arc<[Puzzle]>>) -> Self {
        Self { source, puzzles: puzzles.into(), first: 0, origin: None }
    }

    /// Begins with the first puzzle at or after `from` that is still to be solved.
    #[must_use]
    pub fn at_unsolved(self, from: usize, progress: &Progress) -> Self {
        let is_open = |&index: &usize| !progress.solved.contains(self.puzzles[index].id());
        Self { first: (from..self.puzzles.len()).find(is_open).unwrap_or(from), ..self }
    }

    pub fn count_solved(&self, progress: &Progress) -> usize {
        self.puzzles.iter().filter(|it| progress.solved.contains(it.id())).count()
    }
}

impl PuzzleSource {
    pub fn unit(&self) -> Option<&'static Unit> {
        if let Self::Unit(pool, index) = *self { course::units(pool).get(index) } else { None }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Unit(..) => self.unit().map(|it| it.title.get().into()).unwrap_or_default(),
            Self::Topic(topic) => topic.title(),
            Self::ForPlayer => tr!("Puzzles for you"),
            Self::Daily => tr!("Today’s puzzle"),
            Self::Mistakes => tr!("My mistakes"),
            Self::File(name) if name.is_empty() => tr!("Problems"),
            Self::File(name) => name.clone(),
            Self::Review => tr!("Try again"),
        }
    }
}

impl LearnState {
    pub const fn new(pool: Pool) -> Self {
        Self { pool, tab: LearnTab::Course, list: None }
    }
}
