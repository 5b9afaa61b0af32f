//! The play of the low levels: score the lines through each point, and look no further.

use rand::Rng;

use super::cell::{Cell, CellSet};
use super::pattern::{Shape, Shapes};
use super::position::Position;
use super::prospects::Outlook;
use super::urgency::Urgency;
use crate::board::{Axis, Grid, Point};

/// How often people miss a diagonal, relative to a row or a column.
const DIAGONAL_BLINDNESS: f64 = 1.5;
/// How often people miss a line of their own, relative to an opposing one.
const OWN_BLINDNESS: f64 = 0.5;
/// The appeal of each stone next to a point.
const COMPANY: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct Heuristic {
    /// The chance, on each move, of overlooking what the opponent has along a row or a column.
    pub blindness: f64,
    /// The most by which noise may multiply a point's appeal.
    pub noise: f64,
    /// Whether a five is always made or blocked, however blind the rest of the play.
    pub dutiful: bool,
}

impl Heuristic {
    pub fn choose(self, position: &Position, rng: &mut impl Rng) -> Option<Cell> {
        let duties = self.dutiful.then(|| position.duties()).flatten();
        let moves = duties.or_else(|| position.plausible_moves())?;
        self.most_appealing(position, moves, rng)
    }

    fn most_appealing(
        self,
        position: &Position,
        moves: CellSet,
        rng: &mut impl Rng,
    ) -> Option<Cell> {
        let own = Scan::new(position.ours(), self.blindness * OWN_BLINDNESS, rng);
        let opposing = Scan::new(position.theirs(), self.blindness, rng);
        let appeals = moves.into_iter().map(|cell| {
            let urgency = own.urgency(cell).attack + opposing.urgency(cell).defence;
            let company = COMPANY * neighbours(position.grid(), cell.point()) as f64;
            let appeal = f64::from(urgency) + company;
            (cell, appeal * rng.random_range(1.0..=self.noise))
        });
        appeals.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(cell, _)| cell)
    }
}

/// One look at one side's stones, which may miss whole directions.
struct Scan<'a> {
    outlook: Outlook<'a>,
    /// The best shape that is noticed along each axis.
    limits: Shapes,
}

impl<'a> Scan<'a> {
    fn new(outlook: Outlook<'a>, blindness: f64, rng: &mut impl Rng) -> Self {
        let limits = Shapes::from_fn(|axis| {
            let chance = match axis {
                Axis::Row | Axis::Column => blindness,
                Axis::Falling | Axis::Rising => blindness * DIAGONAL_BLINDNESS,
            };
            if rng.random_bool(chance) { Shape::Two } else { Shape::Five }
        });
        Self { outlook, limits }
    }

    fn urgency(&self, cell: Cell) -> Urgency {
        let shapes = self.outlook.shapes(cell);
        let noticed = Shapes::from_fn(|axis| shapes.along(axis).min(self.limits.along(axis)));
        Urgency::of(noticed, self.outlook.patterns().threat(noticed))
    }
}

fn neighbours(grid: &Grid, point: Point) -> usize {
    let steps = Axis::ALL.into_iter().flat_map(|axis| [(axis, -1), (axis, 1)]);
    let around = steps.filter_map(|(axis, distance)| grid.size().along(point, axis, distance));
    around.filter(|&there| grid[there].is_some()).count()
}
