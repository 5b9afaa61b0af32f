//! A session while puzzles have its board.

use super::Session;
use crate::coach::puzzle::{Attempt, Puzzle, Shelf};
use crate::game::Kind;

pub struct Drill {
    pub source: Source,
    pub attempt: Attempt,
    puzzles: Vec<Puzzle>,
    place: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// With the grade.
    Stock(Shelf, u8),
    Mistakes,
    File,
    Lesson(Kind),
    /// One moment of the game under review.
    Review,
}

impl Drill {
    pub fn new(source: Source, puzzles: Vec<Puzzle>, place: usize) -> Option<Self> {
        Some(Self { source, attempt: Attempt::new(puzzles.get(place)?.clone()), puzzles, place })
    }

    /// Which puzzle it is, from 1, and of how many.
    pub const fn progress(&self) -> (usize, usize) {
        (self.place + 1, self.puzzles.len())
    }

    pub const fn is_last(&self) -> bool {
        self.place + 1 == self.puzzles.len()
    }

    /// Tells whether there was a puzzle to turn to.
    pub fn step(&mut self, steps: isize) -> bool {
        let place = self.place.checked_add_signed(steps).filter(|&it| it < self.puzzles.len());
        place
            .inspect(|&it| {
                (self.place, self.attempt) = (it, Attempt::new(self.puzzles[it].clone()))
            })
            .is_some()
    }
}

impl Session {
    pub const fn drill(&self) -> Option<&Drill> {
        self.drill.as_ref()
    }

    /// With none, the game comes back as it was left.
    pub fn set_drill(&mut self, drill: Option<Drill>) {
        self.opponent.cancel();
        (self.drill, self.charged_at) = (drill, None);
        self.revision += 1;
    }

    pub fn with_drill<T>(&mut self, change: impl FnOnce(&mut Drill) -> T) -> Option<T> {
        let result = change(self.drill.as_mut()?);
        self.revision += 1;
        Some(result)
    }
}
