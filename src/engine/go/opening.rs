//! Stones placed before the play proper: a free handicap, or the opening of a match.

use rand::seq::IndexedRandom;

use super::{Engine, NetOutput, Position};
use crate::board::Point;
use crate::game::{Level, Move};
use crate::go::fixed_handicap;

/// How many openings are drawn, of which the most level is taken.
const DRAWS: usize = 4;
const TEMPERATURE: f32 = 1.6;

impl Engine {
    /// Where Black puts the next of `stones` handicap stones, unless there is no room.
    pub fn handicap_stone(&self, position: &Position, stones: u8, level: Level) -> Option<Point> {
        let mut usual = fixed_handicap(position.size(), stones.min(9)).into_iter().flatten();
        usual.find(|&point| position.grid()[point].is_none()).or_else(|| {
            // Far ahead, the network rates all moves alike, so even the game with komi.
            let (network, mut position) =
                (self.network_for(level), position.afresh(position.turn()));
            position.komi += NetOutput::of(&network, &position).lead;
            let points = points(&NetOutput::of(&network, &position)).into_iter();
            points.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
        })
    }

    /// A few moves that vary with the seed, and leave the game as level as it was.
    pub fn opening(&mut self, start: &Position) -> Vec<Point> {
        let (network, length) = (self.network(), (start.size().area() / 20).min(6));
        let lead = NetOutput::of(&network, start).lead;
        let mut draw = || {
            let (mut position, mut stones) = (start.clone(), Vec::new());
            for _ in 0..length {
                let points = points(&NetOutput::of(&network, &position));
                let weight = |&(_, share): &(Point, f32)| share.powf(TEMPERATURE.recip());
                let Ok(&(point, _)) = points.choose_weighted(&mut self.rng, weight) else { break };
                position.play(Move::Place(point));
                stones.push(point);
            }
            let shift =
                position.for_white(NetOutput::of(&network, &position).lead) - start.for_white(lead);
            (shift.abs(), stones)
        };
        let draws = (0..DRAWS).map(|_| draw());
        draws.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, stones)| stones).unwrap_or_default()
    }
}

fn points(net_output: &NetOutput) -> Vec<(Point, f32)> {
    net_output.policy.iter().filter_map(|&(at, share)| Some((at.point()?, share))).collect()
}
