//! Long cycles, such as triple ko and eternal life, under the rules that have no superko.

use crate::board::Stone;

/// The latest positions, each with the side that moved into it, as far back as the sides took
/// turns at placing stones.
///
/// A repetition among these costs both sides the same, and both have chosen it. One that needs a
/// pass, like sending two and returning one, costs one side prisoners and is no long cycle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repetitions {
    positions: Vec<(Stone, u64)>,
}

impl Repetitions {
    /// Notes a stone that turned the board with the hash `before` into that with the hash `after`.
    pub fn push(&mut self, mover: Stone, before: u64, after: u64) {
        let retakes_ko = self.positions.iter().nth_back(1) == Some(&(mover, after));
        if retakes_ko || self.positions.last() != Some(&(mover.other(), before)) {
            self.positions = vec![(mover.other(), before)];
        }
        self.positions.push((mover, after));
    }

    pub fn clear(&mut self) {
        self.positions.clear();
    }

    /// How often the latest position has come back.
    pub fn count(&self) -> usize {
        let Some((latest, earlier)) = self.positions.split_last() else { return 0 };
        earlier.iter().filter(|&position| position == latest).count()
    }
}
