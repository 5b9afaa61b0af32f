use super::Position;
use super::network::{Network, Outputs};
use crate::game::Move;

/// A network's outputs as chances and points, for the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct NetOutput {
    /// The legal moves, the pass last, each with its share of the network's policy.
    pub policy: Vec<(Move, f32)>,
    pub win: f32,
    pub loss: f32,
    pub score: f32,
    pub lead: f32,
}

impl NetOutput {
    pub fn of(network: &Network, position: &Position) -> Self {
        Self::new(position, &network.consider_one(position))
    }

    pub fn new(position: &Position, outputs: &Outputs) -> Self {
        let logit = |point| (Move::Place(point), outputs.policy[position.size().index(point)]);
        let mut policy: Vec<_> = position.legal_points().map(logit).collect();
        policy.push((Move::Pass, outputs.pass));
        softmax(&mut policy, |(_, logit)| logit);

        let mut result = outputs.result;
        if position.rules().superko().is_some() {
            result[2] = f32::MIN;
        }
        softmax(&mut result, |logit| logit);
        let [win, loss, _] = result;
        // A network from a file may give anything at all.
        let points = |it: f32| if it.is_finite() { it * (win + loss) } else { 0.0 };
        Self { policy, win, loss, score: points(outputs.score), lead: points(outputs.lead) }
    }
}

/// Turns logits into probabilities.
pub fn softmax<T>(items: &mut [T], logit: impl Fn(&mut T) -> &mut f32) {
    let highest = items.iter_mut().map(|it| *logit(it)).fold(f32::MIN, f32::max);
    let mut total = 0.0;
    for value in items.iter_mut().map(&logit) {
        // `max` also replaces a NaN.
        *value = (*value - highest).max(-60.0).exp();
        total += *value;
    }
    items.iter_mut().for_each(|it| *logit(it) /= total);
}
