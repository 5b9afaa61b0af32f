//! The part of the board that decides whether one chain lives.

use std::collections::BTreeSet;

use super::eyes::Groups;
use super::reading::{Area, Fight};
use super::region::{chain, flood, neighbours, surroundings};
use crate::board::{Grid, Point, Stone};

/// The largest shape that gives only one eye. Whoever captures more stones has room to live.
pub const MAX_NAKADE: usize = 6;
/// The most contested empty points that a fight may have and still be read.
const MAX_ROOM: usize = 14;
/// The node budget grows with the stones at stake, up to this many.
const MAX_STAKE: usize = 20;

pub struct Enclosure<'a> {
    pub grid: &'a Grid,
    pub defender: Stone,
    /// The stones that share the chain's fate, one of its own first.
    pub group: Vec<Point>,
    /// Everything up to the walls.
    pub points: Vec<Point>,
    /// The stones that live whatever comes of the fight.
    walls: Grid,
}

impl<'a> Enclosure<'a> {
    /// Returns `None` if the chain `target` has two eyes without capturing a neighbour.
    pub fn around(grid: &'a Grid, dead: &BTreeSet<Point>, target: &[Point]) -> Option<Self> {
        let (size, start) = (grid.size(), target[0]);
        let defender = grid[start]?;
        // An eye that depends on the fight's outcome does not count.
        let mut at_stake = rivals(grid, target, defender);
        if dead.contains(&start) {
            at_stake.extend(flood(size, start, |_, to| grid[to].is_none() || dead.contains(&to)));
        }
        let groups = Groups::new(grid, &(dead - &at_stake));
        let mut walls = groups.living().clone();
        let needy = Stone::BOTH.into_iter().flat_map(|stone| groups.short_of_eyes(stone));
        for point in needy.flatten().chain(dead.iter().copied()) {
            walls[point] = None;
        }
        if walls[start].is_some() {
            return None;
        }
        let is_linked = |from, to| walls[to].is_none() && groups.links(defender, from, to);
        let mut group = flood(size, start, is_linked);
        group.retain(|&point| grid[point] == Some(defender));
        loop {
            let points = flood(size, start, |_, to| walls[to].is_none());
            match loose_wall(grid, &walls, &points) {
                Some(stones) => stones.into_iter().for_each(|point| walls[point] = None),
                None => return Some(Self { grid, defender, group, points, walls }),
            }
        }
    }

    /// Whether the chain falls with `first` to move, or `None` if that is too hard to tell.
    pub fn is_captured(&self, first: Stone, nodes_per_stone: usize) -> Option<bool> {
        let mut area = Area::default();
        for point in self.points.iter().copied().filter(|&point| self.grid[point].is_none()) {
            let filler = Stone::BOTH.into_iter().find(|&it| self.is_outside_liberty(point, it));
            match filler {
                Some(filler) => {
                    let surrounded = self.chain_beside(point, filler.other()).into_iter().min();
                    area.outside[filler].entry(surrounded).or_default().push(point);
                }
                None => area.contested.push(point),
            }
        }
        if area.contested.len() > MAX_ROOM {
            return None;
        }
        let may_be_refilled = |&point: &Point| {
            self.grid[point].is_some() && chain(self.grid, point).len() <= MAX_NAKADE
        };
        area.contested.extend(self.points.iter().copied().filter(may_be_refilled));
        let nodes = nodes_per_stone * self.group.len().min(MAX_STAKE);
        Fight::new(self.grid, self.group[0], &area)?.read(first, nodes)
    }

    /// Whether the group has two eyes once the `dead` stones are off.
    pub fn has_two_eyes(&self, dead: &BTreeSet<Point>) -> bool {
        let needy = Groups::new(self.grid, dead).short_of_eyes(self.defender);
        !needy.iter().any(|group| group.contains(&self.group[0]))
    }

    /// Whether `filler` can play on `point` from its wall, and the other side would neither make an
    /// eye there, nor connect, nor gain a liberty or take one that matters.
    fn is_outside_liberty(&self, point: Point, filler: Stone) -> bool {
        let Self { grid, walls, .. } = self;
        let size = grid.size();
        let touches_wall = |point| neighbours(size, point).any(|it| walls[it] == Some(filler));
        if !touches_wall(point) {
            return false;
        }
        let surrounded = self.chain_beside(point, filler.other());
        let is_gained = |&beside: &Point| {
            grid[beside].is_none() && !neighbours(size, beside).any(|it| surrounded.contains(&it))
        };
        (surrounded.is_empty() || neighbours(size, point).filter(is_gained).count() < 2)
            && neighbours(size, point).all(|beside| match (grid[beside], walls[beside]) {
                (None, _) => touches_wall(beside),
                (_, Some(wall)) => wall == filler,
                (Some(_), None) => surrounded.contains(&beside),
            })
    }

    /// One chain of `stone` that has a liberty on `point`, or no stones.
    fn chain_beside(&self, point: Point, stone: Stone) -> Vec<Point> {
        let beside = neighbours(self.grid.size(), point).find(|&it| self.grid[it] == Some(stone));
        beside.map(|it| chain(self.grid, it)).unwrap_or_default()
    }
}

/// A chain in the wall around `inside` that has no liberty elsewhere, and so is part of the fight.
fn loose_wall(grid: &Grid, walls: &Grid, inside: &[Point]) -> Option<Vec<Point>> {
    let size = grid.size();
    let mut unseen: BTreeSet<_> =
        surroundings(size, inside).filter(|&point| walls[point].is_some()).collect();
    while let Some(point) = unseen.pop_first() {
        let stones = chain(grid, point);
        if !surroundings(size, &stones).any(|it| grid[it].is_none() && !inside.contains(&it)) {
            return Some(stones);
        }
        unseen.retain(|point| !stones.contains(point));
    }
    None
}

/// The opposing chains that touch these stones of `stone`.
pub fn rivals(grid: &Grid, stones: &[Point], stone: Stone) -> BTreeSet<Point> {
    let mut rivals = BTreeSet::new();
    for point in surroundings(grid.size(), stones) {
        if grid[point] == Some(stone.other()) && !rivals.contains(&point) {
            rivals.extend(chain(grid, point));
        }
    }
    rivals
}
