//! Plays each level against the one below, on 15×15, with each opening played from both sides.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::Parser;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use tengen::board::{ByStone, Grid, Point, Stone};
use tengen::engine::gomoku::{Engine, Limits, Problem};
use tengen::game::Level;
use tengen::gomoku::{Rule, USUAL_SIZE, winning_line};

/// Random stones near the centre. White's second one tempers Black's advantage.
const OPENING: [Stone; 4] = [Stone::Black, Stone::White, Stone::Black, Stone::White];
const OPENING_RADIUS: u8 = 4;

#[derive(Parser)]
struct Options {
    /// The levels to test; all by default.
    #[arg(value_parser = clap::value_parser!(u8).range(2..=10))]
    levels: Vec<u8>,
    /// Pairs of games for each level. The rules take turns.
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..))]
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
        let rule = Rule::ALL[seed as usize % Rule::ALL.len()];
        let mut engines = ByStone::from_fn(|stone| Engine::new(2 * seed + stone as u64));
        let (mut grid, mut stone) = (opening(seed), Stone::Black);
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

fn opening(seed: u64) -> Grid {
    let centre = USUAL_SIZE.centre();
    let is_near =
        |at: &Point| at.x.abs_diff(centre.x).max(at.y.abs_diff(centre.y)) <= OPENING_RADIUS;
    let mut rng = StdRng::seed_from_u64(seed);
    let mut grid = Grid::new(USUAL_SIZE);
    for stone in OPENING {
        let point = grid.empty_points().filter(is_near).choose(&mut rng).expect("there is room");
        grid[point] = Some(stone);
    }
    grid
}

/// It treats the games as independent and none as drawn, which errs on the wide side.
fn wilson_interval(score: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let pull = Z * Z / games;
    let spread = (pull * (score * (1.0 - score) + pull / 4.0)).sqrt();
    [-spread, spread].map(|offset| (score + pull / 2.0 + offset) / (1.0 + pull))
}
