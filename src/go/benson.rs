//! Benson's algorithm: what stays alive even if its owner never moves again.

use std::collections::BTreeSet;

use super::RuleSet;
use super::region::{neighbours, regions};
use crate::board::{Grid, Point, Stone};

/// The stones inside unconditionally alive territory, if the rules remove dead stones at all.
pub fn surely_dead(grid: &Grid, rules: RuleSet) -> BTreeSet<Point> {
    let owners = Stone::BOTH.into_iter().filter(|_| rules.removes_dead_stones());
    owners
        .flat_map(|owner| safe(enclosures(grid, owner, rules)))
        .filter(|enclosure| !enclosure.has_room_for_two_eyes)
        .flat_map(|enclosure| enclosure.points)
        .filter(|&point| grid[point].is_some())
        .collect()
}

/// One of the owner's chains, known by its first stone.
type ChainId = Point;

/// A region with none of the owner's stones.
struct Enclosure {
    points: Vec<Point>,
    walls: BTreeSet<ChainId>,
    /// The chains that keep a liberty here whatever the opponent does.
    vital_to: BTreeSet<ChainId>,
    /// For the opponent, whose eyes cannot lie beside a wall.
    has_room_for_two_eyes: bool,
}

fn enclosures(grid: &Grid, owner: Stone, rules: RuleSet) -> Vec<Enclosure> {
    let size = grid.size();
    let mut ids = vec![None; size.area()];
    for chain in regions(size, |point| grid[point] == Some(owner)) {
        for &member in &chain {
            ids[size.index(member)] = Some(chain[0]);
        }
    }
    let walls_at = |&point: &Point| -> BTreeSet<ChainId> {
        neighbours(size, point).filter_map(|beside| ids[size.index(beside)]).collect()
    };
    // Suicide lets the opponent empty the points under its own stones.
    let may_be_empty = |point: &&Point| grid[**point].is_none() || rules.allows_suicide();
    let enclosure = |points: Vec<Point>| {
        let openings = || points.iter().filter(may_be_empty).map(walls_at);
        Enclosure {
            walls: points.iter().flat_map(walls_at).collect(),
            vital_to: openings().reduce(|common, walls| &common & &walls).unwrap_or_default(),
            has_room_for_two_eyes: openings().filter(BTreeSet::is_empty).count() >= 2,
            points,
        }
    };
    regions(size, |point| grid[point] != Some(owner)).into_iter().map(enclosure).collect()
}

/// Drops enclosures until every wall that is left has two vital ones.
fn safe(mut enclosures: Vec<Enclosure>) -> Vec<Enclosure> {
    enclosures.retain(|enclosure| !enclosure.walls.is_empty());
    loop {
        let (mut with_an_eye, mut with_two) = (BTreeSet::new(), BTreeSet::new());
        for &chain in enclosures.iter().flat_map(|enclosure| &enclosure.vital_to) {
            if !with_an_eye.insert(chain) {
                with_two.insert(chain);
            }
        }
        let before = enclosures.len();
        enclosures.retain(|enclosure| enclosure.walls.is_subset(&with_two));
        if enclosures.len() == before {
            return enclosures;
        }
    }
}
