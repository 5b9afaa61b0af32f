//! The points that their owner must fill once the dame are gone, which are no territory.

use std::collections::BTreeSet;

use super::region::{regions, surroundings};
use crate::board::{Grid, Point, Stone};

/// The enclosed points that would be the last liberty of some stones, even if their owner got
/// every dame. Filling one can leave the joined stones with a last liberty in turn.
///
/// Unlike a look at the diagonals, this spares the eyes of a two-headed dragon.
pub fn false_eyes(living: &Grid, enclosed: &Grid) -> BTreeSet<Point> {
    let size = living.size();
    let mut filled = BTreeSet::new();
    for owner in Stone::BOTH {
        loop {
            let is_solid = |point| match living[point] {
                Some(stone) => stone == owner,
                None => enclosed[point].is_none() || filled.contains(&point),
            };
            let last_liberty = |chain: &Vec<Point>| {
                let mut liberties = surroundings(size, chain)
                    .filter(|&point| enclosed[point] == Some(owner) && !filled.contains(&point));
                liberties.next().filter(|&first| liberties.all(|other| other == first))
            };
            let forced: Vec<_> = regions(size, is_solid).iter().filter_map(last_liberty).collect();
            if forced.is_empty() {
                break;
            }
            filled.extend(forced);
        }
    }
    filled
}
