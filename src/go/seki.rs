//! Finds the groups that live in seki, whose eyes are no territory under Japanese rules.
//!
//! The rule book calls any group with a dame a seki, but players leave dame unfilled. So eyes
//! decide here: a seki is where living groups of both colours meet, and neither has two eyes.

use std::collections::BTreeSet;

use super::region::{flood, floods, neighbours, regions, surroundings};
use crate::board::{ByStone, Grid, Point, Size, Stone};

/// An eye space of this many points is taken to hold two eyes, whatever its shape.
const ROOMY: usize = 6;

/// The points of every group in seki, its eyes included. `living` is `grid` without the dead
/// stones, and `enclosed` gives the owner of each point that they surround.
pub fn points(grid: &Grid, living: &Grid, enclosed: &Grid) -> BTreeSet<Point> {
    let survey = Survey { size: grid.size(), grid, living, enclosed };
    let needy = ByStone::from_fn(|stone| survey.groups_short_of_eyes(stone));
    let mut in_seki = BTreeSet::new();
    for stone in Stone::BOTH {
        let rivals = needy[stone.other()].iter().flatten().copied();
        let rivals: BTreeSet<_> = rivals.filter(|&point| living[point].is_some()).collect();
        for group in &needy[stone] {
            if surroundings(survey.size, group).any(|point| rivals.contains(&point)) {
                in_seki.extend(group);
            }
        }
    }
    in_seki
}

struct Survey<'a> {
    size: Size,
    grid: &'a Grid,
    living: &'a Grid,
    enclosed: &'a Grid,
}

impl Survey<'_> {
    fn groups_short_of_eyes(&self, stone: Stone) -> Vec<Vec<Point>> {
        let stones = self.size.points().filter(|&point| self.living[point] == Some(stone));
        let mut groups = floods(self.size, stones, |from, to| self.links(stone, from, to));
        groups.retain(|group| !self.has_two_eyes(stone, group));
        groups
    }

    /// A group is its stones and its territory. It also holds together across a single dame,
    /// where it could connect, but not along a run of them, where it could be cut.
    fn links(&self, stone: Stone, from: Point, to: Point) -> bool {
        let owner = |point| self.living[point].or(self.enclosed[point]);
        owner(to).or(owner(from)) == Some(stone)
    }

    fn has_two_eyes(&self, stone: Stone, group: &[Point]) -> bool {
        let is_enclosed = |point| self.enclosed[point].is_some();
        let starts = group.iter().copied().filter(|&point| is_enclosed(point));
        let spaces = floods(self.size, starts, |_, to| is_enclosed(to));
        spaces.into_iter().map(|space| self.eyes_in(stone, space)).sum::<usize>() >= 2
    }

    /// How many eyes an enclosed space gives, up to two.
    fn eyes_in(&self, stone: Stone, space: Vec<Point>) -> usize {
        let real = space.into_iter().filter(|&point| !self.is_false_eye(stone, point));
        let real: Vec<_> = real.take(ROOMY).collect();
        let divides = |&vital: &Point| {
            self.grid[vital].is_none()
                && regions(self.size, |point| point != vital && real.contains(&point)).len() > 1
        };
        match real.len() {
            0 => 0,
            ROOMY => 2,
            _ => 1 + usize::from(real.iter().any(divides)),
        }
    }

    /// A point is a false eye if the group falls apart without it, since it must be filled to
    /// save one of the parts. Unlike a look at the diagonals, this spares a two-headed dragon.
    fn is_false_eye(&self, stone: Stone, eye: Point) -> bool {
        let sides: Vec<_> = neighbours(self.size, eye).collect();
        let around =
            flood(self.size, sides[0], |from, to| to != eye && self.links(stone, from, to));
        sides.iter().any(|side| !around.contains(side))
    }
}
