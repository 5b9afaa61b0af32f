//! One batch through the network and back.

use std::array::from_fn;
use std::fmt;

use tengen::board::Stone;
use tengen::engine::gomoku::Variant;
use tengen::engine::gomoku::training::CHANNELS;

use crate::games::Sample;
use crate::layer::{add_scaled, dot, relu};
use crate::model::{Channels, Head, LAYOUT, Model, POOLING, SIDES, side};

/// Against the value's, which matters more and has less to go by.
const POLICY_WEIGHT: f32 = 0.15;
const HALF: usize = CHANNELS / 2;

#[derive(Default)]
pub struct Loss {
    value: f64,
    positions: u32,
    policy: f64,
    hits: u32,
    choices: u32,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value / f64::from(self.positions);
        let [policy, hits] = [self.policy, self.hits.into()].map(|it| it / f64::from(self.choices));
        write!(f, "value {value:.4}, policy {policy:.3}, best move first {:.1}%", 100.0 * hits)
    }
}

/// Rows by colour, or their gradients.
type Rows = [Vec<Channels>; 2];

pub struct Pass {
    /// By rule, made when first needed.
    rows: [Option<(Rows, Rows)>; Variant::ALL.len()],
    heads: Vec<Head>,
    model: Model,
    gradient: Model,
    points: Vec<Channels>,
}

impl Pass {
    pub fn new(model: &Model) -> Self {
        let heads = (0..SIDES).map(|side| model.head(side)).collect();
        let (model, gradient) = (model.clone(), Model::zero());
        Self { rows: Default::default(), heads, model, gradient, points: Vec::new() }
    }

    pub fn learn(&mut self, sample: &Sample, loss: &mut Loss) {
        let (rows, row_gradients) = self.rows[sample.variant.index()].get_or_insert_with(|| {
            let rows = Stone::BOTH.map(|stone| self.model.rows(sample.variant, stone));
            let gradients = rows.each_ref().map(|rows| vec![[0.0; CHANNELS]; rows.len()]);
            (rows, gradients)
        });
        let [own, other] = [sample.turn, sample.turn.other()].map(|stone| stone as usize);
        let bias: Channels = from_fn(|channel| self.model.bias[channel % HALF]);
        let mut total = [0.0; CHANNELS];
        self.points.clear();
        for [ours, theirs] in rows_by_point(sample) {
            let mut point = bias;
            theirs
                .iter()
                .for_each(|&row| add_scaled(&mut point, &rows[other][usize::from(row)], 1.0));
            point = swapped(&point);
            ours.iter().for_each(|&row| add_scaled(&mut point, &rows[own][usize::from(row)], 1.0));
            point = relu(point);
            add_scaled(&mut total, &point, POOLING);
            self.points.push(point);
        }

        let side = side(sample.variant, sample.turn);
        let (head, gradient) = (&self.heads[side], &mut self.gradient.side_heads[side]);
        let first = relu(head.first.apply(&total));
        let second = relu(head.second.apply(&first));
        let value_error = value_error(head.value.apply(&second)[0], sample.chances, loss);
        let ranking = head.policy.apply(&first);
        let move_errors = move_errors(&self.points[..sample.moves], &ranking, sample.best, loss);

        let mut ranking_error = [0.0; CHANNELS];
        for (point, &error) in self.points.iter().zip(&move_errors) {
            add_scaled(&mut ranking_error, point, error);
        }
        let second_error = head.value.backward(&mut gradient.value, &second, &[value_error]);
        let mut first_error = head.second.backward(&mut gradient.second, &first, &second_error);
        add_scaled(
            &mut first_error,
            &head.policy.backward(&mut gradient.policy, &first, &ranking_error),
            1.0,
        );
        let total_error =
            head.first.backward(&mut gradient.first, &total, &first_error).map(|it| it * POOLING);

        let mut bias_error = [0.0; CHANNELS];
        for (index, [ours, theirs]) in rows_by_point(sample).enumerate() {
            let (point, share) =
                (&self.points[index], move_errors.get(index).copied().unwrap_or(0.0));
            let error: Channels = from_fn(|channel| {
                let error = total_error[channel] + share * ranking[channel];
                if point[channel] > 0.0 { error } else { 0.0 }
            });
            add_scaled(&mut bias_error, &error, 1.0);
            for (stone, rows, error) in [(own, ours, error), (other, theirs, swapped(&error))] {
                rows.iter().for_each(|&row| {
                    add_scaled(&mut row_gradients[stone][usize::from(row)], &error, 1.0)
                });
            }
        }
        for (channel, error) in bias_error.into_iter().enumerate() {
            self.gradient.bias[channel % HALF] += error;
        }
    }

    /// Hands what each sum has gathered on to its parts.
    pub fn into_gradient(self) -> Model {
        let mut gradient = self.gradient;
        gradient.side_heads.iter().for_each(|own| gradient.head.add(own));
        for (variant, rows) in Variant::ALL.into_iter().zip(self.rows) {
            for (stone, rows) in Stone::BOTH.into_iter().zip(rows.unwrap_or_default().1) {
                for (row, parts) in rows.iter().zip(LAYOUT.rows(variant, stone)) {
                    parts.iter().for_each(|&part| add_scaled(&mut gradient.parts[part], row, 1.0));
                }
            }
        }
        gradient
    }
}

/// The same channels, for the other colour.
#[inline(always)]
pub fn swapped<T: Copy>(channels: &[T; CHANNELS]) -> [T; CHANNELS] {
    let mut swapped = *channels;
    swapped[..HALF].copy_from_slice(&channels[HALF..]);
    swapped[HALF..].copy_from_slice(&channels[..HALF]);
    swapped
}

fn rows_by_point(sample: &Sample) -> impl Iterator<Item = [&[u16]; 2]> {
    let mut rest = &sample.rows[..];
    let mut take = move |count: u8| rest.split_off(..usize::from(count)).unwrap_or_default();
    sample.points.iter().map(move |counts| counts.map(&mut take))
}

/// The loss is the cross-entropy, less the target's own.
fn value_error(odds: f32, target: f32, loss: &mut Loss) -> f32 {
    let chances = 1.0 / (1.0 + (-odds).exp());
    let surprise = |target: f32, guess: f32| target * (target.max(1e-7) / guess.max(1e-7)).ln();
    loss.value += f64::from(surprise(target, chances) + surprise(1.0 - target, 1.0 - chances));
    loss.positions += 1;
    chances - target
}

fn move_errors(
    moves: &[Channels],
    ranking: &Channels,
    best: Option<usize>,
    loss: &mut Loss,
) -> Vec<f32> {
    let Some(best) = best else { return Vec::new() };
    let logits: Vec<f32> = moves.iter().map(|point| dot(point, ranking)).collect();
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let mut errors: Vec<f32> = logits.iter().map(|logit| (logit - top).max(-30.0).exp()).collect();
    let sum: f32 = errors.iter().sum();
    loss.policy -= f64::from((errors[best] / sum).ln());
    loss.hits += u32::from(logits[best] == top);
    loss.choices += 1;
    errors[best] -= sum;
    errors.iter_mut().for_each(|error| *error *= POLICY_WEIGHT / sum);
    errors
}
