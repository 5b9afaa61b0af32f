//! Which stones are dead when play has stopped.
//!
//! With no search, a small network misjudges large groups and races, which it plays well enough. So
//! where it has doubts, it also plays the position out, and the two opinions count alike.
//! Reading then overrules it where it is blind: on large groups with one eye, and on sekis.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::network::Network;
use super::{Estimate, NetOutput, Ownership, Position};
use crate::board::{Grid, Point, Stone};
use crate::go::{Game, RuleSet, read_out};

/// The number of playouts with each side moving first.
const PLAYOUTS: usize = 3;
/// A playout ends, or is skipped, once every stone's ownership is this certain.
const SURE: f32 = 0.85;

/// The stones to take off before a count.
pub fn dead_stones(network: &Network, position: &Position) -> BTreeSet<Point> {
    let grid = position.grid();
    if !position.rules().removes_dead_stones() {
        return BTreeSet::new();
    }
    read_out(grid, doomed_stones(network, grid))
}

fn doomed_stones(network: &Network, grid: &Grid) -> BTreeSet<Point> {
    let by_territory = evened(network, grid, RuleSet::Japanese);
    // Only by area does it cost nothing to capture a dead group.
    let by_area = evened(network, grid, RuleSet::Chinese);
    let quick_search = |start| Estimate::new(network, start).ownership;
    let quick_search = Ownership::mean(by_territory.iter().chain(&by_area).map(quick_search));
    if is_sure(&quick_search, grid) {
        return quick_search.lost_stones(grid);
    }
    let starts = by_area.iter().cycle().take(2 * PLAYOUTS).cloned().collect();
    Ownership::mean([quick_search, Ownership::mean(play_out(network, starts, grid))])
        .lost_stones(grid)
}

/// The position with each side to move, and a komi that evens it so that every point matters.
fn evened(network: &Network, grid: &Grid, rules: RuleSet) -> [Position; 2] {
    let game = Game::with_stones(grid, rules);
    Stone::BOTH.map(|turn| {
        let mut position = Position::new(game.clone(), turn, 0.5);
        let lead = NetOutput::of(network, &position).lead;
        position.komi -= position.for_white(lead).round();
        position
    })
}

fn is_sure(ownership: &Ownership, grid: &Grid) -> bool {
    grid.stones().all(|(point, stone)| ownership.claim(stone, point).abs() >= SURE)
}

/// The final ownership of each playout. They run in lockstep, to share network batches.
fn play_out(network: &Network, mut games: Vec<Position>, grid: &Grid) -> Vec<Ownership> {
    let (mut rng, mut endings) = (StdRng::seed_from_u64(0), Vec::new());
    let longest = 10 + grid.size().area() / 3;
    while !games.is_empty() {
        let mut outputs = network.consider(&games).into_iter();
        games.retain_mut(|game| {
            let Some(outputs) = outputs.next() else { return false };
            let (net_output, ownership) =
                (NetOutput::new(game, &outputs), Ownership::of(game, &outputs));
            let is_over =
                game.passes() >= 2 || game.moves_made() > longest || is_sure(&ownership, grid);
            match net_output.policy.choose_weighted(&mut rng, |(_, share)| share.powi(3)) {
                Ok(&(at, _)) if !is_over => game.play(at),
                _ => {
                    endings.push(ownership);
                    return false;
                }
            }
            true
        });
    }
    endings
}
