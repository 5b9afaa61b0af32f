//! Where there is nothing left to play for.

use super::survey::Ownership;
use super::{Position, Verdict};
use crate::board::{Grid, Point, Stone};
use crate::game::Move;
use crate::go::{regions, surroundings};

/// Territory is settled if its owner's claim to every point and wall is at least this.
const FIRM: f32 = 0.6;
/// How much of the network's favour for settled points is left to them. The pass gets the rest.
const BENEFIT_OF_DOUBT: f32 = 0.1;

pub struct Settled {
    /// The owner of each point of territory that neither side can change.
    territory: Grid,
    /// Whether a count now would deny the mover points that are as good as theirs.
    pub has_open_border: bool,
}

impl Settled {
    /// `outlooks` are the ownership as it stands and after a pass. With `must_capture`, territory
    /// is not settled while dead stones stand in it.
    pub fn new(position: &Position, outlooks: &[Ownership; 2], must_capture: bool) -> Self {
        let (grid, size, turn) = (position.grid(), position.size(), position.turn());
        let dead = outlooks[0].lost_stones(grid);
        let living = |point: Point| grid[point].filter(|_| must_capture || !dead.contains(&point));
        let is_firm = |stone, point| outlooks.iter().all(|it| it.claim(stone, point) >= FIRM);
        let mut settled = Self { territory: Grid::new(size), has_open_border: false };
        for region in regions(size, |point| living(point).is_none()) {
            let walls: Vec<_> =
                surroundings(size, &region).filter(|&it| living(it).is_some()).collect();
            let encloses = |&stone: &Stone| walls.iter().all(|&wall| living(wall) == Some(stone));
            match Stone::BOTH.into_iter().find(encloses).filter(|_| !walls.is_empty()) {
                Some(owner) if region.iter().chain(&walls).all(|&point| is_firm(owner, point)) => {
                    region.iter().for_each(|&point| settled.territory[point] = Some(owner));
                }
                Some(owner) if owner == turn => {}
                _ => {
                    let is_due = |&point: &Point| outlooks[0].claim(turn, point) >= FIRM;
                    settled.has_open_border |= region.iter().any(is_due);
                }
            }
        }
        settled
    }

    pub fn contains(&self, at: Move) -> bool {
        at.point().is_some_and(|point| self.territory[point].is_some())
    }

    /// The networks learned to tidy up their territory where a person would pass.
    pub fn redirect(&self, verdict: &mut Verdict) {
        let mut freed = 0.0;
        for (at, share) in &mut verdict.policy {
            if self.contains(*at) {
                freed += *share * (1.0 - BENEFIT_OF_DOUBT);
                *share *= BENEFIT_OF_DOUBT;
            } else if *at == Move::Pass {
                *share += freed;
            }
        }
    }
}
