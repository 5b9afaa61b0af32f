//! The scales under which the matches' results are likeliest.

use std::collections::BTreeMap;
use std::path::PathBuf;

use tengen::board::Stone;
use tengen::rating::{BoardFactors, ByPool, Conditions, Pool, Scale};

use crate::Result;
use crate::games::{Pairing, read_table};

/// Ratings are differences, so level 1 is given a number.
const FIRST_LEVEL: f64 = 600.0;
/// The kyu of GNU Go 3.8, and of Pachi with no network at 5,000 playouts.
const ANCHORS: [(&str, f64); 2] = [("gnugo", 8.0), ("pachi", 3.0)];
/// The standard deviation of an anchor's rank, in stones.
const ANCHOR_DOUBT: f64 = 0.5;

/// Each match gets this much of a drawn game, or one with only wins would have no finite fit.
const PRIOR_GAMES: f64 = 0.3;

#[derive(Clone)]
struct Model {
    scale: Scale,
    peers: BTreeMap<String, f64>,
}

pub fn run(tables: &[PathBuf]) -> Result<()> {
    let mut matches = Vec::new();
    for table in tables {
        for pairing in read_table(table)? {
            matches.push((pairing.conditions()?, pairing));
        }
    }
    let scales = ByPool::from_fn(|pool| {
        let own: Vec<_> =
            matches.iter().filter(|(_, it)| it.game == pool && it.played > 0).collect();
        let mut model = Model::first_guess(pool, &own).fitted(&own);
        model.report(pool, &own);
        model.parameters().into_iter().for_each(|(it, step)| *it = rounded(*it, step));
        model.scale
    });
    println!("{}", serde_json::to_string_pretty(&scales)?);
    Ok(())
}

impl Model {
    /// The smallest board of Go, and the usual one of Gomoku, define the scale.
    fn first_guess(pool: Pool, matches: &[&(Conditions, Pairing)]) -> Self {
        let mut sides: Vec<_> = matches.iter().map(|(_, it)| it.size).collect();
        sides.sort_unstable();
        sides.dedup();
        let names = matches.iter().flat_map(|(_, it)| [&it.black, &it.white]);
        let peers = names.filter(|name| name.parse::<f64>().is_err());
        let board = |side| BoardFactors { side, spread: 1.0, head_start: 100.0 };
        Self {
            scale: Scale {
                levels: std::array::from_fn(|index| FIRST_LEVEL + 300.0 * index as f64),
                boards: sides.into_iter().map(board).collect(),
                growth: 0.5,
                kyu: (pool == Pool::Go).then_some(10.0),
            },
            peers: peers.map(|name| (name.clone(), 1500.0)).collect(),
        }
    }

    /// Each free number, with the size of a first step for it.
    fn parameters(&mut self) -> Vec<(&mut f64, f64)> {
        let Scale { levels, boards, growth, kyu } = &mut self.scale;
        let usual_side = if kyu.is_some() { 9 } else { 15 };
        let ratings = levels[1..].iter_mut().chain(self.peers.values_mut());
        let mut all: Vec<_> = ratings.map(|it| (it, 100.0)).chain([(growth, 0.1)]).collect();
        all.extend(kyu.as_mut().map(|it| (it, 1.0)));
        for BoardFactors { side, spread, head_start } in boards {
            all.push((head_start, 100.0));
            all.extend((*side != usual_side).then_some((spread, 0.1)));
        }
        all
    }

    /// Coordinate descent, with ever smaller steps.
    fn fitted(mut self, matches: &[&(Conditions, Pairing)]) -> Self {
        let (mut least, mut share) = (self.loss(matches), 1.0);
        while share > 1e-4 {
            let before = least;
            for index in 0..self.parameters().len() {
                for direction in [share, -share] {
                    let mut trial = self.clone();
                    let (value, step) = trial.parameters().swap_remove(index);
                    *value += direction * step;
                    let loss = trial.loss(matches);
                    if loss < least {
                        (self, least) = (trial, loss);
                    }
                }
            }
            if least == before {
                share /= 2.0;
            }
        }
        self
    }

    /// The negative log-likelihood.
    fn loss(&self, matches: &[&(Conditions, Pairing)]) -> f64 {
        let of_match = |(conditions, pairing): &&(Conditions, Pairing)| {
            let expected = self.expected(*conditions, pairing);
            let won = pairing.score + PRIOR_GAMES / 2.0;
            let lost = pairing.played as f64 + PRIOR_GAMES - won;
            -won * expected.ln() - lost * (1.0 - expected).ln()
        };
        let of_anchor = |(name, kyu): (&str, f64)| {
            let error = self.scale.kyu_by_stones(*self.peers.get(name)?)? - kyu;
            Some((error / ANCHOR_DOUBT).powi(2) / 2.0)
        };
        matches.iter().map(of_match).chain(ANCHORS.into_iter().filter_map(of_anchor)).sum()
    }

    fn expected(&self, conditions: Conditions, pairing: &Pairing) -> f64 {
        let ratings = [&pairing.black, &pairing.white].map(|name| match name.parse() {
            Ok(level) => self.scale.rating_of(level),
            Err(_) => self.peers[name],
        });
        self.scale.expected_score(conditions, Stone::Black, ratings)
    }

    /// Prints the ratings, and the matches that the model explains badly.
    fn report(&self, pool: Pool, matches: &[&(Conditions, Pairing)]) {
        let games: usize = matches.iter().map(|(_, it)| it.played).sum();
        eprintln!("{}: {games} games", pool.key());
        let levels = (1..).map(|number: u8| number.to_string()).zip(self.scale.levels);
        for (name, rating) in levels.chain(self.peers.clone()) {
            let kyu = self.scale.kyu_of(rating).map(|kyu| format!("{kyu:.1} kyu"));
            eprintln!("  {name:6} {rating:5.0} {}", kyu.unwrap_or_default());
        }
        let mut total_error = 0.0;
        for (conditions, it) in matches {
            let (expected, played) = (self.expected(*conditions, it), it.played as f64);
            let error = it.score / played - expected;
            total_error += played * error.abs();
            if error.abs() > 3.0 * (expected * (1.0 - expected) / played).sqrt() {
                eprintln!(
                    "  {}x{0}, handicap {}, {} against {}: {} of {played}, where {:.1} was expected",
                    it.size,
                    it.handicap,
                    it.black,
                    it.white,
                    it.score,
                    expected * played
                );
            }
        }
        eprintln!(
            "  a match's score is off by {:.1}% on average",
            100.0 * total_error / games as f64
        );
    }
}

fn rounded(value: f64, step: f64) -> f64 {
    let scale = (100.0 / step).round();
    (value * scale).round() / scale
}
