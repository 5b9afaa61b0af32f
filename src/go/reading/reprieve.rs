//! Stones that look dead, but that nobody can capture.

use std::collections::BTreeSet;

use super::Siege;
use crate::board::{Grid, Point};
use crate::go::region::{chain, floods};
use crate::go::{Game, RuleSet};

/// A living chain with more liberties than this is a wall, and takes no part in the fight.
const FEW_LIBERTIES: usize = 3;
/// The empty points of a fight that is worth reading out.
const MOST_ROOM: usize = 10;
/// Whoever captures a larger chain has room to live, so play need not go on where it stood.
const LARGEST_SACRIFICE: usize = 6;

/// Those of `dead` that survive even if the attacker begins and wins every ko, as in a seki.
pub fn reprieved(grid: &Grid, dead: &BTreeSet<Point>) -> BTreeSet<Point> {
    let game = Game::with_stones(grid, RuleSet::Chinese);
    let is_in_fight = |point: Point| {
        grid[point].is_none()
            || dead.contains(&point)
            || game.board().liberties(point.into()).len() <= FEW_LIBERTIES
    };
    let survivors = |fight: Vec<Point>| {
        let room = fight.iter().filter(|&&point| grid[point].is_none()).count();
        let doomed = fight.iter().copied().filter(|point| dead.contains(point));
        let body =
            doomed.clone().filter(|_| room <= MOST_ROOM).max_by_key(|&it| chain(grid, it).len())?;
        let (defender, attacker) = grid[body].map(|stone| (stone, stone.other()))?;
        let is_open =
            |&it: &Point| grid[it].is_none() || chain(grid, it).len() <= LARGEST_SACRIFICE;
        let area: Vec<_> = fight.iter().copied().filter(is_open).collect();
        let siege = Siege::new(&game, attacker, (body, defender), &area, attacker).ok()?;
        let own = doomed.filter(|&point| grid[point] == Some(defender));
        siege.winning_moves().is_empty().then(|| own.collect::<Vec<_>>())
    };
    let fights = floods(grid.size(), dead.iter().copied(), |_, to| is_in_fight(to));
    fights.into_iter().filter_map(survivors).flatten().collect()
}
