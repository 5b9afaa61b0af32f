//! Groups and their eyes, once the dead stones are known.

use std::collections::BTreeSet;

use super::reading::{Area, Fight};
use super::region::{enclosed, flood, floods, neighbours, regions, without};
use crate::board::{Grid, Point, Stone};

/// An eye space of this many points is taken to hold two eyes, whatever its shape.
const ROOMY: usize = 9;
/// An eye space that takes longer than this to read is no simple dead shape.
const MAX_NODES: usize = 2_000;

pub struct Groups<'a> {
    grid: &'a Grid,
    living: Grid,
    /// The owner of each point that the living stones surround.
    enclosed: Grid,
}

impl<'a> Groups<'a> {
    pub fn new(grid: &'a Grid, dead: &BTreeSet<Point>) -> Self {
        let living = without(grid, dead);
        Self { grid, enclosed: enclosed(&living), living }
    }

    pub const fn living(&self) -> &Grid {
        &self.living
    }

    /// The points of each group of this colour that has fewer than two eyes.
    pub fn short_of_eyes(&self, stone: Stone) -> Vec<Vec<Point>> {
        let size = self.grid.size();
        let stones = size.points().filter(|&point| self.living[point] == Some(stone));
        let mut groups = floods(size, stones, |from, to| self.links(stone, from, to));
        groups.retain(|group| !self.has_two_eyes(stone, group));
        groups
    }

    /// A group is its stones and its territory. It also holds together across a single dame,
    /// where it could connect, but not along a run of them, where it could be cut.
    pub fn links(&self, stone: Stone, from: Point, to: Point) -> bool {
        let owner = |point| self.living[point].or(self.enclosed[point]);
        owner(to).or(owner(from)) == Some(stone)
    }

    fn has_two_eyes(&self, stone: Stone, group: &[Point]) -> bool {
        let is_enclosed = |point| self.enclosed[point].is_some();
        let inside = group.iter().copied().filter(|&point| is_enclosed(point));
        let real: Vec<_> = inside.filter(|&it| !self.is_false_eye(stone, it)).take(ROOMY).collect();
        let divides = |&vital: &Point| {
            let is_left = |point| point != vital && real.contains(&point);
            self.grid[vital].is_none() && regions(self.grid.size(), is_left).len() > 1
        };
        real.len() == ROOMY || real.iter().any(divides) || self.lives_in(stone, real)
    }

    /// Whether a solid wall around these points would live, moving first, with the dead stones
    /// that stand there. A large eye is only one if they hold its vital point.
    fn lives_in(&self, stone: Stone, space: Vec<Point>) -> bool {
        if space.len() < 2 {
            return false;
        }
        let mut walled = self.grid.clone();
        let wall: Vec<_> = walled.size().points().filter(|point| !space.contains(point)).collect();
        wall.iter().for_each(|&point| walled[point] = Some(stone));
        let area = Area { contested: space, ..Area::default() };
        let fight = wall.first().and_then(|&wall| Fight::new(&walled, wall, &area));
        fight.and_then(|fight| fight.read(stone, MAX_NODES)) != Some(true)
    }

    /// A point is a false eye if the group falls apart without it, since it must be filled to
    /// save one of the parts. Unlike a look at the diagonals, this spares a two-headed dragon.
    fn is_false_eye(&self, stone: Stone, eye: Point) -> bool {
        let size = self.grid.size();
        let sides: Vec<_> = neighbours(size, eye).collect();
        let around = flood(size, sides[0], |from, to| to != eye && self.links(stone, from, to));
        sides.iter().any(|side| !around.contains(side))
    }
}
