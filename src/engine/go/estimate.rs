//! The score as a player wants it: a guess during the game, and the count once it is finished.

use std::collections::BTreeSet;

use super::network::Network;
use super::{Estimate, Ownership, Position, dead_stones};
use crate::board::Point;
use crate::go::Score;

/// A game is finished if it is not wide open, and either both sides have passed, or every border
/// is closed and no stone's fate depends on who moves.
pub fn estimate(network: &Network, position: &Position) -> Estimate {
    let (game, grid) = (position.game(), position.grid());
    let guess = Estimate::new(network, position);
    let has_ended = position.passes() >= 2;
    if !has_ended {
        let lost = guess.ownership.lost_stones(grid);
        if game.borders(&lost).is_wide_open {
            return guess;
        }
        let out_of_turn = Estimate::new(network, &position.afresh(position.turn().other()));
        if out_of_turn.ownership.lost_stones(grid) != lost {
            return guess;
        }
    }
    let dead = dead_stones(network, position);
    let borders = game.borders(&dead);
    if borders.is_wide_open || (!has_ended && !borders.gaps.is_empty()) {
        return guess;
    }
    counted(position, &dead)
}

fn counted(position: &Position, dead: &BTreeSet<Point>) -> Estimate {
    let mut owners = position.game().count(dead, Score::ZERO, 0).territory;
    for (point, stone) in position.grid().stones() {
        owners[point] = Some(if dead.contains(&point) { stone.other() } else { stone });
    }
    Estimate { ownership: Ownership::certain(&owners), lead: position.margin(dead), is_count: true }
}
