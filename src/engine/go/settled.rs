//! Where there is nothing left to play for.

use super::network::Network;
use super::survey::Ownership;
use super::{NetOutput, Position};
use crate::board::{Grid, Point, Stone};
use crate::game::Move;
use crate::go::{regions, surroundings};

/// Territory is settled if its owner's claim to every point and wall is at least this.
const FIRM: f32 = 0.6;
/// The share of its policy that a move in settled territory keeps. The pass gets the rest.
const BENEFIT_OF_DOUBT: f32 = 0.1;
/// The end is near once the open points are at most the area divided by this, plus a few.
const POINTS_PER_OPEN_ONE: usize = 25;

/// The network's first look at a position in which it has to move.
pub struct Outlook {
    /// The network's output, with most of the policy for settled territory moved to the pass.
    pub net_output: NetOutput,
    pub ownership: Ownership,
    pub settled: Settled,
}

impl Outlook {
    pub fn new(network: &Network, position: &Position, must_capture: bool) -> Self {
        let mut both = [position.clone(), position.afresh(position.turn())];
        both[1].play(Move::Pass);
        let outputs = network.consider(&both);
        let ownerships = [0, 1].map(|it| Ownership::of(&both[it], &outputs[it]));
        let must_capture = must_capture || !position.rules().removes_dead_stones();
        let settled = Settled::new(position, &ownerships, must_capture);
        let mut net_output = NetOutput::new(position, &outputs[0]);
        settled.redirect(&mut net_output);
        let [ownership, _] = ownerships;
        Self { net_output, ownership, settled }
    }
}

pub struct Settled {
    /// The owner of each point of territory that neither side can change. Before the end is near
    /// there is none, since a move that the network wants there is then more likely a defence.
    territory: Grid,
    /// Whether a count now would deny the mover points that they could have.
    pub has_loose_ends: bool,
    /// Whether White must not pass: early in a handicap game, the network sees no hope.
    plays_on: bool,
}

impl Settled {
    /// `ownerships` are the ownership as it stands and after a pass. With `must_capture`, territory
    /// is not settled while dead stones stand in it.
    fn new(position: &Position, ownerships: &[Ownership; 2], must_capture: bool) -> Self {
        let (grid, size, turn) = (position.grid(), position.size(), position.turn());
        let dead = ownerships[0].lost_stones(grid);
        let living = |point: Point| grid[point].filter(|_| must_capture || !dead.contains(&point));
        let is_firm = |stone, point| ownerships.iter().all(|it| it.claim(stone, point) >= FIRM);
        let (mut territory, mut has_loose_ends) = (Grid::new(size), false);
        for region in regions(size, |point| living(point).is_none()) {
            let walls: Vec<_> =
                surroundings(size, &region).filter(|&it| living(it).is_some()).collect();
            let encloses = |&stone: &Stone| walls.iter().all(|&wall| living(wall) == Some(stone));
            let owner = Stone::BOTH.into_iter().find(encloses).filter(|_| !walls.is_empty());
            let is_due = |&point: &Point| ownerships[0].claim(turn, point) >= FIRM;
            has_loose_ends |= match owner {
                None if position.rules().counts_area() => true,
                _ => owner != Some(turn) && region.iter().any(is_due),
            };
            let holds = |&owner: &Stone| region.iter().chain(&walls).all(|&it| is_firm(owner, it));
            let owner = owner.filter(holds);
            region.iter().for_each(|&point| territory[point] = owner);
        }
        let is_open = |&point: &Point| Stone::BOTH.into_iter().all(|stone| !is_firm(stone, point));
        let open = grid.empty_points().filter(is_open).count();
        let plays_on = position.has_handicap()
            && turn == Stone::White
            && position.moves_made() < size.area() / 3
            && territory.count(Stone::White) == 0;
        if plays_on || open > 4 + size.area() / POINTS_PER_OPEN_ONE {
            territory = Grid::new(size);
        }
        Self { territory, has_loose_ends, plays_on }
    }

    pub fn contains(&self, at: Move) -> bool {
        at.point().is_some_and(|point| self.territory[point].is_some())
    }

    /// With loose ends left, raises the best stone's prior to the pass's, so any search tries it.
    pub fn with_rival_to_the_pass(&self, mut net_output: NetOutput) -> NetOutput {
        let open = net_output.policy.iter_mut().filter(|(at, _)| !self.contains(*at));
        let (passes, stones): (Vec<_>, Vec<_>) = open.partition(|(at, _)| *at == Move::Pass);
        let rival = stones.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        if let (true, [(_, pass)], Some((_, rival))) = (self.has_loose_ends, &passes[..], rival) {
            *rival = rival.max(*pass);
        }
        net_output
    }

    /// Moves policy from settled territory to the pass: networks fill in where people would pass.
    fn redirect(&self, net_output: &mut NetOutput) {
        if self.plays_on && net_output.policy.len() > 1 {
            net_output.policy.retain(|&(at, _)| at != Move::Pass);
        }
        let mut freed = 0.0;
        for (at, share) in &mut net_output.policy {
            if self.contains(*at) {
                freed += *share * (1.0 - BENEFIT_OF_DOUBT);
                *share *= BENEFIT_OF_DOUBT;
            } else if *at == Move::Pass {
                *share += freed;
            }
        }
    }
}
