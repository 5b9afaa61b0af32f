//! What the games so far say about the first contestant.
//!
//! The unit is the pair of games on one opening, since its two results are not independent.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::Report;

/// The z-score of a 95% confidence interval.
const Z: f64 = 1.96;
/// The SPRT's error rates, alpha and beta.
const RISK: f64 = 0.05;
/// A prior for the variance: this many lost and won pairs, lest a few like results look certain.
const CAUTION: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// By contestant.
    pub wins: [u32; 2],
    pub forfeits: [u32; 2],
    pub draws: u32,
    /// How many whole pairs brought 0, ½, 1, 1½ and 2 points.
    pub pairs: [u32; 5],
    moves: [u32; 2],
    seconds: [f64; 2],
}

/// A sequential test of "it is `low` Elo stronger" against "it is `high` Elo stronger".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SprtVerdict {
    Low,
    High,
    Open,
}

impl Standing {
    pub fn of(reports: &BTreeMap<usize, Report>) -> Self {
        let mut standing = Self::default();
        for (game, report) in reports {
            // Each pair is counted at its second game.
            standing.add(report, reports.get(&(game ^ 1)).filter(|other| other.game < *game));
        }
        standing
    }

    /// Counts a game, and its pair if the `other` game of that has been counted.
    pub fn add(&mut self, report: &Report, other: Option<&Report>) {
        match report.winner {
            Some(winner) => {
                self.wins[winner] += 1;
                self.forfeits[1 - winner] += u32::from(report.forfeit.is_some());
            }
            None => self.draws += 1,
        }
        for index in 0..2 {
            self.moves[index] = self.moves[index].saturating_add(report.moves[index]);
            self.seconds[index] += report.seconds[index];
        }
        let halves = |report: &Report| report.winner.map_or(1, |winner| 2 - 2 * winner);
        if let Some(other) = other {
            self.pairs[halves(report) + halves(other)] += 1;
        }
    }

    pub const fn games(&self) -> u32 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The first contestant's score, from 0 to 1.
    pub fn score(&self) -> f64 {
        (f64::from(self.wins[0]) + f64::from(self.draws) / 2.0) / f64::from(self.games().max(1))
    }

    /// Where the true score lies, with 95% confidence.
    pub fn interval(&self) -> [f64; 2] {
        let (count, _, variance) = self.spread();
        let reach = if count == 0.0 { 1.0 } else { Z * (variance / count).sqrt() };
        [-reach, reach].map(|offset| (self.score() + offset).clamp(0.0, 1.0))
    }

    pub fn seconds_per_move(&self) -> [f64; 2] {
        [0, 1].map(|index| self.seconds[index] / f64::from(self.moves[index].max(1)))
    }

    /// The log-likelihood ratio (LLR) of `high` against `low`.
    pub fn evidence(&self, Sprt { low, high }: Sprt) -> f64 {
        let (count, mean, variance) = self.spread();
        let [low, high] = [low, high].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        count * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    pub fn verdict(&self, sprt: Sprt) -> SprtVerdict {
        match self.evidence(sprt) / Sprt::bound() {
            ..=-1.0 => SprtVerdict::Low,
            1.0.. => SprtVerdict::High,
            _ => SprtVerdict::Open,
        }
    }

    /// The number of pairs, and the mean and the variance of their scores.
    fn spread(&self) -> (f64, f64, f64) {
        let weighted = || self.pairs.into_iter().map(f64::from).zip([0.0, 0.25, 0.5, 0.75, 1.0]);
        let count: f64 = weighted().map(|(pairs, _)| pairs).sum();
        let mean = weighted().map(|(pairs, score)| pairs * score).sum::<f64>() / count.max(1.0);
        let cautious = weighted().chain([(CAUTION, 0.0), (CAUTION, 1.0)]);
        let squares: f64 = cautious.map(|(pairs, score)| pairs * (score - mean).powi(2)).sum();
        (count, mean, squares / (count + 2.0 * CAUTION))
    }
}

/// The Elo difference for a score. Infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

impl Sprt {
    /// The LLR at which the test stops, in either direction.
    pub fn bound() -> f64 {
        ((1.0 - RISK) / RISK).ln()
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let sprt = text
            .split_once(',')
            .and_then(|(low, high)| Some(Self { low: elo(low)?, high: elo(high)? }));
        sprt.filter(|it| it.low < it.high)
            .ok_or("expected two Elo differences, the lower first, as in 0,20")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(pairs: &[([Option<usize>; 2], usize)]) -> Standing {
        let winners = pairs.iter().flat_map(|&(pair, count)| pair.repeat(count));
        let report = |(game, winner)| (game, Report { game, winner, ..Report::default() });
        Standing::of(&winners.enumerate().map(report).collect())
    }

    #[test]
    fn the_figures_are_those_worked_out_by_hand() {
        let standing =
            standing(&[([Some(0); 2], 50), ([Some(0), Some(1)], 40), ([None, Some(1)], 10)]);
        assert_eq!(
            (standing.wins, standing.draws, standing.pairs),
            ([140, 50], 10, [0, 10, 40, 0, 50])
        );
        // The squares sum to 8.0625, and to 8.363 with the cautious pair; over 101 that is 0.0828.
        let [low, high] = standing.interval();
        let evidence = standing.evidence(Sprt { low: 0.0, high: 20.0 });
        let figures =
            format!("{:.3} {low:.3} {high:.3} {:.0} {evidence:.2}", standing.score(), elo(0.725));
        assert_eq!(figures, "0.725 0.669 0.781 168 7.31");
    }

    #[test]
    fn a_verdict_needs_more_than_a_few_like_results() {
        let sprt = Sprt { low: 0.0, high: 50.0 };
        let verdict = |pair, count| standing(&[(pair, count)]).verdict(sprt);
        assert_eq!(
            [verdict([Some(0); 2], 3), verdict([Some(0); 2], 20)],
            [SprtVerdict::Open, SprtVerdict::High]
        );
        assert_eq!(
            [verdict([None; 2], 3), verdict([None; 2], 40)],
            [SprtVerdict::Open, SprtVerdict::Low]
        );
    }
}
