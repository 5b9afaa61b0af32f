//! Node values, and the utility function that the search maximises.

use crate::board::{Size, Stone};
use crate::engine::go::{NetOutput, Position};

/// The weight of the static score utility. A win is worth 2 more than a loss.
const STEADY_SCORE_WEIGHT: f32 = 0.1;
/// The weight of the dynamic score utility, which keeps play sound when the result is clear.
const MOVING_SCORE_WEIGHT: f32 = 0.3;

/// A node's expected result and lead, from White's view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NodeValue {
    /// From -1 for a sure loss to 1 for a sure win.
    pub result: f32,
    /// The mean of the squared results, for the variance.
    square: f32,
    pub lead: f32,
}

impl NodeValue {
    pub(super) fn new(result: f32, lead: f32) -> Self {
        Self { result, square: result * result, lead }
    }

    pub fn of(position: &Position, net_output: &NetOutput) -> Self {
        Self::new(
            position.for_white(net_output.win - net_output.loss),
            position.for_white(net_output.lead),
        )
    }

    pub fn certain(lead: f32) -> Self {
        Self::new(if lead == 0.0 { 0.0 } else { lead.signum() }, lead)
    }

    /// Converts the value from White's view to `stone`'s.
    #[must_use]
    pub fn seen_by(self, stone: Stone) -> Self {
        match stone {
            Stone::White => self,
            Stone::Black => Self { result: -self.result, lead: -self.lead, ..self },
        }
    }

    pub fn variance(self) -> f32 {
        (self.square - self.result * self.result).max(0.0)
    }

    /// The mean by visits. Children that are clearly worse than the rest count for less, since
    /// they were only visited to make sure.
    pub(super) fn of_children(turn: Stone, children: &[(Self, u32)]) -> Self {
        let visits = children.iter().map(|&(_, visits)| visits as f32).sum::<f32>();
        let results =
            children.iter().map(|&(child, visits)| child.seen_by(turn).result * visits as f32);
        let plain = results.sum::<f32>() / visits;
        let (mut sum, mut weights) = (Self::default(), f32::MIN_POSITIVE);
        for &(child, visits) in children {
            let gap = (child.seen_by(turn).result - plain) * (1.5 * (visits as f32).sqrt()).sqrt();
            let weight = visits as f32 / (1.0 + (-1.7 * gap).exp()).sqrt().sqrt();
            (sum, weights) = (sum.plus(child, weight), weights + weight);
        }
        Self::default().plus(sum, weights.recip())
    }

    /// The weighted mean of `self`, as one visit, and `found`, as `visits` visits.
    #[must_use]
    pub(super) fn with(self, found: Self, visits: u32) -> Self {
        let share = (visits as f32 + 1.0).recip();
        Self::default().plus(self, share).plus(found, 1.0 - share)
    }

    fn plus(self, other: Self, weight: f32) -> Self {
        Self {
            result: self.result + weight * other.result,
            square: self.square + weight * other.square,
            lead: self.lead + weight * other.lead,
        }
    }
}

/// Weighs winning against the margin, during one search.
#[derive(Clone, Copy)]
pub struct Utility {
    expected_lead: f32,
    side: f32,
}

impl Utility {
    pub fn new(size: Size, expected: NodeValue) -> Self {
        Self { expected_lead: 0.85 * expected.lead, side: (size.area() as f32).sqrt() }
    }

    pub fn of(self, node_value: NodeValue, stone: Stone) -> f32 {
        let squash = |x: f32| x / (1.0 + x * x).sqrt();
        let surprise = node_value.lead - self.expected_lead;
        let for_white = node_value.result
            + STEADY_SCORE_WEIGHT * squash(node_value.lead / (3.0 * self.side))
            + MOVING_SCORE_WEIGHT * squash(surprise / (1.2 * self.side));
        if stone == Stone::White { for_white } else { -for_white }
    }
}
