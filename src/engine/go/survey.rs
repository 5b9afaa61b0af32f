//! Who will own each point.

use std::collections::BTreeSet;

use super::NetOutput;
use super::Position;
use super::network::{Network, Outputs};
use crate::board::{Grid, Orientation, Point, Size, Stone};
use crate::go::chains;

/// For each point, from -1 where it is surely Black's to 1 where it is surely White's.
#[derive(Clone, Debug, PartialEq)]
pub struct Ownership {
    size: Size,
    values: Vec<f32>,
}

impl Ownership {
    pub fn of(position: &Position, outputs: &Outputs) -> Self {
        let values = outputs.ownership.iter().map(|it| position.for_white(it.tanh())).collect();
        Self { size: position.size(), values }
    }

    pub(super) fn certain(owners: &Grid) -> Self {
        let value = |point| match owners[point] {
            Some(Stone::Black) => -1.0,
            Some(Stone::White) => 1.0,
            None => 0.0,
        };
        Self { size: owners.size(), values: owners.size().points().map(value).collect() }
    }

    /// The mean of one or more ownership maps.
    pub(super) fn mean(all: impl IntoIterator<Item = Self>) -> Self {
        let all = Vec::from_iter(all);
        let mean = |at| all.iter().map(|it| it.values[at]).sum::<f32>() / all.len() as f32;
        Self { size: all[0].size, values: (0..all[0].size.area()).map(mean).collect() }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    /// The ownership of `point` from `stone`'s view, from -1 to 1.
    pub fn claim(&self, stone: Stone, point: Point) -> f32 {
        let value = self.values[self.size.index(point)];
        if stone == Stone::White { value } else { -value }
    }

    /// Roughly how many points are still open.
    pub fn doubt(&self) -> f32 {
        self.values.iter().map(|value| 1.0 - value.abs()).sum()
    }

    /// The stones of chains whose mean ownership favours the opponent.
    pub fn lost_stones(&self, grid: &Grid) -> BTreeSet<Point> {
        let is_lost = |chain: &Vec<Point>| {
            let claims = chain.iter().filter_map(|&point| Some(self.claim(grid[point]?, point)));
            claims.sum::<f32>() < 0.0
        };
        chains(grid).into_iter().filter(is_lost).flatten().collect()
    }
}

/// How a game stands, without a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    pub ownership: Ownership,
    /// White's lead, including komi.
    pub lead: f32,
    /// Whether the game is finished, so that this is its exact count.
    pub is_count: bool,
}

impl Estimate {
    /// Averages the network's output over the board's eight symmetries.
    pub fn new(network: &Network, position: &Position) -> Self {
        let inputs = position.inputs();
        let look =
            |view| network.evaluate(&[inputs.seen(view)]).remove(0).upright(view, inputs.size);
        let looks: Vec<_> = Orientation::all().map(look).collect();
        let leads = looks.iter().map(|outputs| NetOutput::new(position, outputs).lead);
        Self {
            ownership: Ownership::mean(looks.iter().map(|it| Ownership::of(position, it))),
            lead: position.for_white(leads.sum::<f32>() / looks.len() as f32),
            is_count: false,
        }
    }
}
