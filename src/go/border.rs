//! Whether a position is ready to be counted: which walls have gaps, and how much is still open.

use std::collections::BTreeSet;

use super::region::{neighbours, regions, surroundings};
use crate::board::{Axis, Grid, Point, Stone};

/// A position is wide open if more than one in this many points is undecided.
const POINTS_PER_UNDECIDED_ONE: usize = 8;
/// A border with fewer stones than this for each gap is not yet a wall.
const MIN_STONES_PER_GAP: usize = 2;

/// What is unfinished in a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Borders {
    /// The points that would close a wall, behind which the territory now counts for nobody.
    pub gaps: BTreeSet<Point>,
    /// Whether so much of the board is undecided that a count would mean nothing.
    pub is_wide_open: bool,
}

impl Borders {
    /// `living` is `grid` without the dead stones.
    pub(super) fn of(grid: &Grid, living: &Grid) -> Self {
        let size = grid.size();
        let touches = |point, stone| neighbours(size, point).any(|it| living[it] == Some(stone));
        let is_dame = |point| Stone::BOTH.into_iter().all(|stone| touches(point, stone));
        let mut undecided: BTreeSet<_> = living.empty_points().filter(|&it| !is_dame(it)).collect();
        let mut gaps = BTreeSet::new();
        for owner in Stone::BOTH {
            let is_inside = |point| living[point].is_none() && !touches(point, owner.other());
            for inside in regions(size, is_inside) {
                let border: BTreeSet<_> =
                    surroundings(size, &inside).filter(|&it| !is_inside(it)).collect();
                let openings: Vec<_> = border.iter().filter(|&&it| living[it].is_none()).collect();
                let wall = border.iter().filter(|&&it| is_in_wall(living, it)).count();
                let room = inside.iter().filter(|&&it| grid[it].is_none()).count();
                if wall < MIN_STONES_PER_GAP * openings.len() || room > max_room(grid, wall) {
                    continue;
                }
                undecided.retain(|point| !inside.contains(point));
                // Between uneven walls there are dame that touch only one colour. Closing those
                // off takes as many stones as it gains points.
                if inside.len() > openings.len() {
                    gaps.extend(openings);
                }
            }
        }
        undecided.extend(&gaps);
        let is_wide_open = undecided.len() > size.area().div_ceil(POINTS_PER_UNDECIDED_ONE);
        Self { gaps, is_wide_open }
    }
}

/// Whether a stone stands on `point`, with another of its colour on the eight points around it.
fn is_in_wall(living: &Grid, point: Point) -> bool {
    let around = Axis::ALL.into_iter().flat_map(|axis| [(axis, -1), (axis, 1)]);
    let mut around = around.filter_map(|(axis, step)| living.size().along(point, axis, step));
    living[point].is_some() && around.any(|other| living[other] == living[point])
}

/// The most empty points that `wall` stones enclose: a straight wall holds two thirds of a board.
fn max_room(grid: &Grid, wall: usize) -> usize {
    let side = grid.size().width().max(grid.size().height());
    wall * usize::from(side) * 2 / 3
}
