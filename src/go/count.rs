//! The score of a finished position, line by line.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::false_eye::false_eyes;
use super::region::{enclosed, without};
use super::{RuleSet, Score, in_seki};
use crate::board::{ByStone, Grid, Point, Stone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub tally: ByStone<Tally>,
    /// The owner of each point that scores as territory, under a dead stone or not.
    pub territory: Grid,
}

/// One side's sum. A line that the rules do not count is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub territory: u32,
    /// Living stones, under area counting.
    pub stones: u32,
    /// Captured and dead opposing stones, under territory counting.
    pub prisoners: u32,
    pub komi: Score,
    /// White's compensation for handicap stones.
    pub handicap: u32,
}

impl Tally {
    pub fn total(&self) -> Score {
        Score::from(self.territory + self.stones + self.prisoners + self.handicap) + self.komi
    }
}

impl Count {
    /// Who is ahead and by how much, or `None` for jigo.
    pub fn lead(&self) -> Option<(Stone, Score)> {
        let margin = self.tally.black.total() - self.tally.white.total();
        match margin.cmp(&Score::ZERO) {
            Ordering::Greater => Some((Stone::Black, margin)),
            Ordering::Less => Some((Stone::White, margin.abs())),
            Ordering::Equal => None,
        }
    }

    /// Counts everything but komi and handicap compensation.
    pub(super) fn of_position(
        grid: &Grid,
        dead: &BTreeSet<Point>,
        captured: ByStone<u32>,
        rules: RuleSet,
    ) -> Self {
        let living = living(grid, dead, rules);
        let mut territory = enclosed(&living);
        if !rules.counts_area() {
            let worthless = &in_seki(grid, dead) | &false_eyes(&living, &territory);
            territory = without(&territory, &worthless);
        }
        let tally = ByStone::from_fn(|stone| {
            let tally = Tally { territory: territory.count(stone) as u32, ..Tally::default() };
            if rules.counts_area() {
                Tally { stones: living.count(stone) as u32, ..tally }
            } else {
                let removed = grid.count(stone.other()) - living.count(stone.other());
                Tally { prisoners: captured[stone] + removed as u32, ..tally }
            }
        });
        Self { tally, territory }
    }
}

/// The stones that stay on the board for the count.
pub(super) fn living(grid: &Grid, dead: &BTreeSet<Point>, rules: RuleSet) -> Grid {
    if rules.removes_dead_stones() { without(grid, dead) } else { grid.clone() }
}
