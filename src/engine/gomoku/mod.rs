//! The Gomoku opponent. `docs/engine.md` tells how it works.

mod benchmark;
mod cell;
mod glance;
mod lines;
mod moves;
mod outlook;
mod pattern;
mod position;
mod search;
mod style;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use benchmark::{Benchmark, benchmark, replay};
use cell::Cell;
use position::Position;
use rand::SeedableRng;
use rand::rngs::StdRng;
use search::score::{Score, is_forced, is_loss};
use search::{Budget, Effort, Search, Table};
use style::Style;

use crate::board::{Grid, Point, Stone};
use crate::game::Level;
use crate::gomoku::Rule;

/// Every level weighs a draw offer with this much search, which keeps its table small.
const DRAW_EFFORT: Effort = Effort { nodes: 20_000, whim: 0, ..Effort::FULL };
/// The shares of the board that are covered when a game stops being young, and when it is old.
const MIDDLE_GAME: f64 = 0.07;
const LATE_GAME: f64 = 0.35;
const CLEARLY_WORSE: Score = -500;
const CLEARLY_BETTER: Score = 250;

/// A position to think about. It need not be one that play could reach.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a> {
    pub grid: &'a Grid,
    pub rule: Rule,
    /// The side to move.
    pub stone: Stone,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    pub level: Level,
    /// A ceiling, which only the strongest level aims to reach.
    pub time: Duration,
    /// Once set, the best move so far is returned.
    pub stop: &'a AtomicBool,
}

/// A player for any position, rule, size and colour, which may all change between calls.
pub struct Engine {
    rng: StdRng,
    table: Table,
}

impl Engine {
    /// Engines with the same seed play alike, unless time cuts a search short.
    pub fn new(seed: u64) -> Self {
        Self { rng: StdRng::seed_from_u64(seed), table: Table::default() }
    }

    /// The move to play, or `None` if no point is legal.
    pub fn choose(&mut self, problem: &Problem, limits: &Limits) -> Option<Point> {
        if problem.grid.stones().next().is_none() {
            return Some(problem.grid.size().centre());
        }
        let budget = Budget::new(limits.time, limits.stop);
        let position = Position::new(problem);
        let cell = match Style::of(limits.level) {
            Style::Glance(glance) => glance.choose(&position, &mut self.rng),
            Style::Search(effort) => {
                Search::new(position, &mut self.table, effort, budget).best_move(&mut self.rng)
            }
        };
        cell.map(Cell::point)
    }

    /// Whether the engine, playing `engine`, takes a draw. Either side may be to move.
    pub fn accepts_draw(&mut self, problem: &Problem, engine: Stone, limits: &Limits) -> bool {
        let budget = Budget::new(limits.time, limits.stop);
        let position = Position::new(problem);
        if position.is_dead() {
            return true;
        }
        let covered = problem.grid.stones().count() as f64 / problem.grid.size().area() as f64;
        let mut search = Search::new(position, &mut self.table, DRAW_EFFORT, budget);
        search.appraise(&mut self.rng).is_some_and(|score| {
            welcomes_draw(if engine == problem.stone { score } else { -score }, covered)
        })
    }
}

fn welcomes_draw(score: Score, covered: f64) -> bool {
    match covered {
        _ if is_forced(score) => is_loss(score),
        ..MIDDLE_GAME => false,
        MIDDLE_GAME..LATE_GAME => score <= CLEARLY_WORSE,
        _ => score < CLEARLY_BETTER,
    }
}
