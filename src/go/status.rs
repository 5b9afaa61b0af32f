//! Checks a guess at the dead stones by reading, and by eye space.
//!
//! A small network cannot count the eyes of a group that is longer than it can see, and overlooks
//! sekis. But most such groups have little room left, so their fate can be read out.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Borders;
use super::enclosure::{Enclosure, MAX_NAKADE, rivals};
use super::eyes::Groups;
use super::region::{chain, chains, flood, surroundings, without};
use crate::board::{Grid, Point, Stone};

/// A group of this many stones may be too long for the network to see whole.
const LARGE_GROUP: usize = 15;
/// The search's node budget for each stone at stake.
const NODES_PER_STONE: usize = 2_000;
/// A group that is said to live without two eyes is rare, and worth a longer look.
const NODES_PER_SUSPECT_STONE: usize = 20_000;

/// The dead stones, with `guess` overruled wherever it is shown to be wrong: a group is dead if it
/// falls even when it moves first, and alive if it stands even when it moves second.
pub fn read_out(grid: &Grid, guess: BTreeSet<Point>) -> BTreeSet<Point> {
    let (mut dead, mut judged) = (guess, BTreeSet::new());
    let mut chains = chains(grid);
    chains.sort_by_key(|chain| Reverse(chain.len()));
    for target in chains {
        if judged.contains(&target[0]) {
            continue;
        }
        let Some(enclosure) = Enclosure::around(grid, &dead, &target) else { continue };
        let Enclosure { group, defender, .. } = &enclosure;
        if dead.contains(&target[0]) {
            // Stones on a border are left standing if one move would bring them to safety.
            let can_connect = can_connect(&without(grid, &dead), &target, *defender);
            let first = if can_connect { *defender } else { defender.other() };
            if enclosure.is_captured(first, NODES_PER_STONE) == Some(false) {
                dead.retain(|point| !group.contains(point));
            }
        } else if let Some(doomed) = doomed(&enclosure, &dead)
            && !is_sheltered(grid, &dead, &target, *defender)
        {
            // The stones that kill a group live, even those that it could capture on the way.
            dead = &dead - &rivals(grid, &doomed, *defender);
            dead.extend(doomed);
        }
        let is_dead = dead.contains(&target[0]);
        judged.extend(group.iter().copied().filter(|point| dead.contains(point) == is_dead));
    }
    dead
}

/// Whether `target` shares a liberty with a living stone of its colour.
fn can_connect(living: &Grid, target: &[Point], stone: Stone) -> bool {
    let size = living.size();
    let liberties: Vec<_> = surroundings(size, target).filter(|&it| living[it].is_none()).collect();
    surroundings(size, &liberties).any(|point| living[point] == Some(stone))
}

/// Whether `target` stays even though it can be captured: it is inside a dead group, or it is a
/// nakade whose captor would be left with one eye, as in a seki.
fn is_sheltered(grid: &Grid, dead: &BTreeSet<Point>, target: &[Point], stone: Stone) -> bool {
    let mut captors = rivals(grid, target, stone);
    captors.retain(|&point| chain(grid, point).len() >= target.len());
    if !captors.is_disjoint(dead) {
        return true;
    }
    if target.len() > MAX_NAKADE {
        return false;
    }
    // The captured stones leave one eye, for which a single point stands.
    let mut after = grid.clone();
    for point in surroundings(grid.size(), target) {
        after[point] = Some(stone.other());
    }
    after[target[0]] = None;
    let needy = Groups::new(&after, dead).short_of_eyes(stone.other());
    needy.iter().any(|group| group.contains(&target[0]))
}

/// The stones to mark dead, if a group that is said to live does not.
fn doomed(enclosure: &Enclosure, dead: &BTreeSet<Point>) -> Option<Vec<Point>> {
    // Even with two eyes it may fail to capture the stones that are marked dead in them.
    let has_two_eyes = enclosure.has_two_eyes(dead);
    let nodes = if has_two_eyes { NODES_PER_STONE } else { NODES_PER_SUSPECT_STONE };
    match enclosure.is_captured(enclosure.defender, nodes) {
        Some(true) => Some(enclosure.group.clone()),
        None if !has_two_eyes => eyeless_dragon(enclosure, dead),
        _ => None,
    }
}

/// Where there are too many liberties to read out: the group and all that it can reach, if that is
/// large and has no space for two eyes, its enemies do, and the game is over once it is gone.
fn eyeless_dragon(enclosure: &Enclosure, dead: &BTreeSet<Point>) -> Option<Vec<Point>> {
    let Enclosure { grid, group, defender, points, .. } = enclosure;
    let (living, attacker) = (without(grid, dead), defender.other());
    let mut dragon = flood(grid.size(), group[0], |_, to| living[to] != Some(attacker));
    dragon.retain(|&point| living[point].is_some());
    if dragon.len() < LARGE_GROUP || dragon.iter().any(|point| !points.contains(point)) {
        return None;
    }
    // Their eye space is at most the points that are nearer to them than to any living enemy.
    let have_space = |stones: &[Point], colour: Stone| {
        let enemies: Vec<_> = living.stones().filter(|it| it.1 != colour).map(|it| it.0).collect();
        let is_theirs = |&&point: &&Point| {
            living[point].is_none() && distance(point, stones) < distance(point, &enemies)
        };
        points.iter().filter(is_theirs).count() > MAX_NAKADE
    };
    let surrounded: Vec<_> =
        points.iter().copied().filter(|&it| living[it] == Some(attacker)).collect();
    let rest = without(&living, &dragon.iter().copied().collect());
    let is_dead = !have_space(&dragon, *defender)
        && (surrounded.len() <= MAX_NAKADE || have_space(&surrounded, attacker))
        && !Borders::of(grid, &rest).is_wide_open;
    is_dead.then_some(dragon)
}

/// The Manhattan distance to the nearest of `stones`.
fn distance(point: Point, stones: &[Point]) -> u8 {
    let steps = stones.iter().map(|it| it.x.abs_diff(point.x) + it.y.abs_diff(point.y));
    steps.min().unwrap_or(u8::MAX)
}
