//! Plays each level against the one below, on 15×15, with each opening played from both sides.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::Parser;
use tengen::board::{ByStone, Stone};
use tengen::engine::gomoku::{Engine, Limits, Problem, replay};
use tengen::game::Level;
use tengen::gomoku::{Rule, winning_line};

/// Random stones that a deep search finds level. From an empty board Black would win too often
/// for the stronger side to show.
const OPENINGS: [(Rule, &str); 24] = [
    (Rule::Freestyle, "e6 f8 i4 e5 h6"),
    (Rule::Standard, "i8 j7 l8 h6 k10"),
    (Rule::Renju, "c2 g3 g4 d7 d2"),
    (Rule::Caro, "i8 k8 h11 m10 m8"),
    (Rule::Freestyle, "k9 l8 h5 n6 i11"),
    (Rule::Standard, "l10 h9 g14 k10 l11"),
    (Rule::Renju, "g8 m8 l9 i6 j7"),
    (Rule::Caro, "e7 f8 g2 e3 g3"),
    (Rule::Freestyle, "d4 g7 f7 e7 d8"),
    (Rule::Standard, "l8 j12 i12 g9 i14"),
    (Rule::Renju, "f4 b4 h3 e8 c3"),
    (Rule::Caro, "d7 h5 e7 g9 j4"),
    (Rule::Freestyle, "c8 g12 i9 d8 e9"),
    (Rule::Standard, "f9 g5 c6 f7 c5"),
    (Rule::Renju, "f6 j10 j7 d8 d10"),
    (Rule::Caro, "h5 m10 n10 k5 m7"),
    (Rule::Freestyle, "i10 e10 f11 c8 c13"),
    (Rule::Standard, "m8 l8 g14 j14 m10"),
    (Rule::Renju, "h6 f6 d8 h9 g5"),
    (Rule::Caro, "k13 g14 e12 i10 e13"),
    (Rule::Freestyle, "h11 h10 e9 f6 f5"),
    (Rule::Standard, "i10 m8 n10 h12 m13"),
    (Rule::Renju, "j11 h10 l7 j5 g9"),
    (Rule::Caro, "d10 d8 c9 f10 e10"),
];

#[derive(Parser)]
struct Options {
    /// The levels to test; all by default.
    #[arg(value_parser = clap::value_parser!(u8).range(2..=10))]
    levels: Vec<u8>,
    /// Pairs of games for each level. The openings take turns.
    #[arg(long, default_value_t = 48, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
    /// The ceiling on a move, in milliseconds.
    #[arg(long, default_value_t = 1800)]
    millis: u64,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let time = Duration::from_millis(options.millis);
    println!("| levels | score | games | 95% interval |\n|---|---|---|---|");
    for (lower, upper) in Level::all().zip(Level::all().skip(1)) {
        if options.levels.is_empty() || options.levels.contains(&upper.number()) {
            let pairing = Pairing { lower, upper, time };
            let points: f64 = (0..options.pairs).map(|seed| pairing.play_pair(seed)).sum();
            let games = 2.0 * options.pairs as f64;
            let score = points / games;
            let [low, high] = wilson_interval(score, games).map(|bound| 100.0 * bound);
            let score = 100.0 * score;
            println!("| {upper} v {lower} | {score:.0}% | {games} | {low:.0}-{high:.0}% |");
        }
    }
}

struct Pairing {
    lower: Level,
    upper: Level,
    time: Duration,
}

impl Pairing {
    /// The upper level's points from playing one opening with each colour.
    fn play_pair(&self, seed: u64) -> f64 {
        let points = |upper: Stone| match self.winner(upper, seed) {
            Some(winner) => f64::from(winner == upper),
            None => 0.5,
        };
        Stone::BOTH.into_iter().map(points).sum()
    }

    fn winner(&self, upper: Stone, seed: u64) -> Option<Stone> {
        let (rule, opening) = OPENINGS[seed as usize % OPENINGS.len()];
        let mut engines = ByStone::from_fn(|stone| Engine::new(2 * seed + stone as u64));
        let (mut grid, mut stone) = replay(opening);
        loop {
            let level = if stone == upper { self.upper } else { self.lower };
            let limits = Limits { level, time: self.time, stop: &AtomicBool::new(false) };
            let point = engines[stone].choose(&Problem { grid: &grid, rule, stone }, &limits)?;
            if winning_line(&grid, point, stone, rule).is_some() {
                return Some(stone);
            }
            grid[point] = Some(stone);
            stone = stone.other();
        }
    }
}

/// It treats the games as independent and none as drawn, which errs on the wide side.
fn wilson_interval(score: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let pull = Z * Z / games;
    let spread = (pull * (score * (1.0 - score) + pull / 4.0)).sqrt();
    [-spread, spread].map(|offset| (score + pull / 2.0 + offset) / (1.0 + pull))
}
