//! Finds the groups that live in seki, whose eyes are no territory under Japanese rules.
//!
//! The rule book calls any group with a dame a seki, but players leave dame unfilled. So eyes
//! decide here: a seki is where living groups of both colours meet, and neither has two eyes.

use std::collections::BTreeSet;

use super::eyes::Groups;
use super::region::surroundings;
use crate::board::{ByStone, Grid, Point, Stone};

/// The points of the groups that live in seki, their eyes included, once the `dead` stones are off.
pub fn in_seki(grid: &Grid, dead: &BTreeSet<Point>) -> BTreeSet<Point> {
    let groups = Groups::new(grid, dead);
    let needy = ByStone::from_fn(|stone| groups.short_of_eyes(stone));
    let mut in_seki = BTreeSet::new();
    for stone in Stone::BOTH {
        let rivals = needy[stone.other()].iter().flatten().copied();
        let rivals: BTreeSet<_> = rivals.filter(|&it| groups.living()[it].is_some()).collect();
        for group in &needy[stone] {
            if surroundings(grid.size(), group).any(|point| rivals.contains(&point)) {
                in_seki.extend(group);
            }
        }
    }
    in_seki
}
