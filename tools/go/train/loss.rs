//! How far the student is from the teacher, and which way each output should move.

use std::fmt;

use tengen::engine::go::network::{Matrix, winograd};
use tengen::engine::go::softmax;

use crate::model::{Heads, Id, SCORE_UNIT};
use crate::sample::Sample;

/// The policy is also compared at this temperature, where the lesser moves count for more.
const WARM: f32 = 2.5;
const WARM_WEIGHT: f32 = 1.2;
const RESULT_WEIGHT: f32 = 4.0;
const OWNERSHIP_WEIGHT: f32 = 6.0;
/// For the ownership of a point with a stone, which is a matter of life and death.
const LIFE_WEIGHT: f32 = 16.0;
const LEAD_WEIGHT: f32 = 0.08;
const SCORE_WEIGHT: f32 = 0.02;
/// A miss by more points than this pulls no harder.
const WIDE_MISS: f32 = 6.0;

#[derive(Clone, Copy, Default)]
pub struct Loss {
    samples: f32,
    policy: f32,
    agreed: f32,
    result: f32,
    lead: f32,
    ownership: f32,
}

impl Loss {
    /// Adds to the sums, and gives the error of each head.
    pub fn judge(
        &mut self,
        heads: &Heads,
        outputs: &[Matrix],
        samples: &[Sample],
    ) -> [(Id, Matrix); 5] {
        let ids = [heads.moves, heads.pass, heads.result, heads.scores, heads.ownership];
        let [moves, pass, result, scores, ownership] = ids.map(|id| &outputs[id]);
        let mut errors =
            ids.map(|id| (id, Matrix::zeros(outputs[id].rows(), outputs[id].columns())));
        let [to_moves, to_pass, to_result, to_scores, to_ownership] =
            errors.each_mut().map(|it| &mut it.1);
        let area = samples[0].size.area();
        // A large board costs more, and says more.
        let weight = (winograd::tiles(samples[0].size) as f32).sqrt();
        for (board, sample) in samples.iter().enumerate() {
            self.samples += 1.0;
            let (first, header) = (board * area, &sample.header);

            let logit = |at| if at < area { moves.row(first + at)[0] } else { pass.row(board)[0] };
            let legal = sample.logits().enumerate().filter_map(|(at, it)| Some((at, it?)));
            let (places, taught): (Vec<_>, Vec<_>) = legal.unzip();
            let found: Vec<_> = places.iter().copied().map(logit).collect();
            for (at, error) in places.into_iter().zip(self.judge_policy(&found, &taught)) {
                let row =
                    if at < area { to_moves.row_mut(first + at) } else { to_pass.row_mut(board) };
                row[0] = weight * error;
            }

            let chances = shares(result.row(board), 1.0);
            self.result += divergence(&header.result, &chances);
            for (outcome, error) in to_result.row_mut(board).iter_mut().enumerate() {
                *error = weight * RESULT_WEIGHT * (chances[outcome] - header.result[outcome]);
            }

            let miss = |place: usize, taught: f32| scores.row(board)[place] * SCORE_UNIT - taught;
            let pull = |miss: f32| weight * miss.clamp(-WIDE_MISS, WIDE_MISS);
            to_scores.row_mut(board)[0] = SCORE_WEIGHT * pull(miss(0, header.score));
            to_scores.row_mut(board)[2] = LEAD_WEIGHT * pull(miss(2, header.lead));
            self.lead += miss(2, header.lead).abs();

            for (row, (taught, has_stone)) in (first..).zip(sample.ownership()) {
                let miss = (ownership.row(row)[0].tanh() - taught) / area as f32;
                to_ownership.row_mut(row)[0] =
                    weight * miss * if has_stone { LIFE_WEIGHT } else { OWNERSHIP_WEIGHT };
                self.ownership += miss.abs();
            }
        }
        errors
    }

    fn judge_policy(&mut self, found: &[f32], taught: &[f32]) -> Vec<f32> {
        let [found, taught] = [found, taught].map(|it| (shares(it, 1.0), shares(it, WARM)));
        self.policy += divergence(&taught.0, &found.0);
        let best =
            |shares: &[f32]| (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        self.agreed += f32::from(best(&found.0) == best(&taught.0));
        let error =
            |at: usize| found.0[at] - taught.0[at] + WARM_WEIGHT * (found.1[at] - taught.1[at]);
        (0..found.0.len()).map(error).collect()
    }
}

fn shares(logits: &[f32], temperature: f32) -> Vec<f32> {
    let mut shares: Vec<_> = logits.iter().map(|logit| logit / temperature).collect();
    softmax(&mut shares, |logit| logit);
    shares
}

fn divergence(taught: &[f32], found: &[f32]) -> f32 {
    taught.iter().zip(found).map(|(taught, found)| taught * (taught / found).ln()).sum()
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [policy, agreed, result, lead, ownership] =
            [self.policy, 100.0 * self.agreed, self.result, self.lead, self.ownership]
                .map(|sum| sum / self.samples);
        write!(f, "policy {policy:.3}, same move {agreed:.1}%, result {result:.4}, ")?;
        write!(f, "lead {lead:.2}, ownership {ownership:.4}")
    }
}
