//! The Gomoku opponent. `docs/development/gomoku-engine.md` tells how it works.

mod analysis;
mod attack;
mod benchmark;
mod budget;
mod cell;
mod defences;
mod heuristic;
mod input;
mod journal;
mod lines;
mod moves;
mod network;
mod opening;
mod opening_analysis;
mod pattern;
mod position;
mod proof;
mod prospects;
mod score;
mod search;
mod style;
pub mod training;
mod urgency;
mod variant;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use analysis::{Findings, best_defence, shortest_win};
pub use attack::{Attack, attack, loses_otherwise};
pub use benchmark::{Benchmark, benchmark, replay};
use budget::Budget;
use cell::{Cell, CellSet};
pub use defences::{Defences, defences};
pub use input::{Limits, Resources, SearchInput, SearchResult};
use network::Network;
pub use opening_analysis::OpeningFindings;
use position::Position;
pub use proof::Threats;
use rand::SeedableRng;
use rand::rngs::StdRng;
use score::{Score, is_forced, is_loss, plies_to_five, win_at};
pub use search::Parameters;
use search::{Effort, Ranking, Search, Table};
use style::Style;
pub use variant::Variant;

use crate::board::{Point, Stone};
use crate::game::Level;

/// Every level weighs a draw offer with this much search, which keeps its table small.
const DRAW_EFFORT: Effort = Effort { nodes: 20_000, ..Effort::FULL };
/// The shares of the board that are covered when a game stops being young, and when it is old.
const MIDDLE_GAME: f64 = 0.07;
const LATE_GAME: f64 = 0.35;
const CLEARLY_WORSE: Score = -300;
const CLEARLY_BETTER: Score = 150;
/// The prover (VCT) gets a move's budget divided by this.
const PROOF_PARTS: u32 = 16;
/// A fast core's speed, for sizing the transposition table by the time allowed.
const NODES_PER_SECOND: f64 = 1e6;

/// A player for any position, rule, size and colour, which may all change between calls.
pub struct Engine {
    rng: StdRng,
    table: Table,
    parameters: Parameters,
    pub resources: Resources,
}

impl Engine {
    /// Engines with the same seed and one thread play alike, unless time cuts a search short.
    pub fn new(seed: u64) -> Self {
        Self::with(Parameters::TUNED, seed)
    }

    /// An engine that searches by other numbers, for the tuner.
    pub fn with(parameters: Parameters, seed: u64) -> Self {
        let (rng, resources) = (StdRng::seed_from_u64(seed), Resources::default());
        Self { rng, table: Table::default(), parameters, resources }
    }

    /// The move to play, or `None` if no point is legal.
    pub fn choose(&mut self, input: &SearchInput, limits: &Limits) -> Option<Point> {
        Some(self.think(input, limits, |_| ())?.best())
    }

    /// Like [`Engine::choose`], with the score and line. Calls `report` after each iteration.
    pub fn think(
        &mut self,
        input: &SearchInput,
        limits: &Limits,
        report: impl FnMut(SearchResult),
    ) -> Option<SearchResult> {
        let mut budget = Budget::new(limits.time, limits.nodes, limits.stop);
        let position = Position::new(input);
        let at_once = |cell: Cell, score| SearchResult {
            line: vec![cell.point()],
            score,
            depth: 0,
            nodes: 0,
        };
        let centre = Cell::at(input.grid.size().centre());
        if position.empty().len() == input.grid.size().area() {
            return Some(at_once(centre, None));
        }
        let level = limits.level.for_one_move(&mut self.rng);
        let effort = match Style::of(level, input.grid.stones().count()) {
            Style::Heuristic(heuristic) => {
                // Overlooking a threat looks human. Overlooking a win looks like pity.
                let five = position.own_five().filter(|_| limits.level > Level::WEAKEST);
                let cell = five.or_else(|| heuristic.choose(&position, &mut self.rng))?;
                return Some(at_once(cell, None));
            }
            Style::Search(effort) => effort,
        };
        let moves = position.sensible_moves()?;
        let first = moves.into_iter().next()?;
        if position.wins_with(first) {
            return Some(at_once(first, Some(win_at(1))));
        }
        // A forced move gets a short look, for the sake of the score alone.
        if moves.len() == 1 || position.is_dead() {
            budget.tighten(1000);
        }
        let depth = effort.depth.min(limits.depth);
        let effort = Effort { depth, saves_time: limits.saves_time, ..effort };
        Some(self.search(position, moves, effort, budget, limits, report))
    }

    /// Whether the engine, playing `engine`, takes a draw. Either side may be to move.
    pub fn accepts_draw(&mut self, input: &SearchInput, engine: Stone, limits: &Limits) -> bool {
        let covered = input.grid.stones().count() as f64 / input.grid.size().area() as f64;
        let position = Position::new(input);
        position.is_dead()
            || self.appraise(&position, DRAW_EFFORT, limits).is_some_and(|score| {
                welcomes_draw(if engine == input.stone { score } else { -score }, covered)
            })
    }

    /// The score of the position, unless no move is legal.
    fn appraise(&mut self, position: &Position, effort: Effort, limits: &Limits) -> Option<Score> {
        position.foregone().or_else(|| {
            let moves = position.sensible_moves()?;
            let budget = Budget::new(limits.time, limits.nodes, limits.stop);
            let found = self.search(position.clone(), moves, effort, budget, limits, |_| ());
            Some(found.score.unwrap_or_else(|| Network::new(position).value(position)))
        })
    }

    fn search(
        &mut self,
        position: Position,
        moves: CellSet,
        effort: Effort,
        mut budget: Budget,
        limits: &Limits,
        mut report: impl FnMut(SearchResult),
    ) -> SearchResult {
        let Resources { threads, bytes } = self.resources;
        let is_unbounded = effort.nodes == u64::MAX;
        let helpers =
            if is_unbounded && limits.nodes == u64::MAX { threads.saturating_sub(1) } else { 0 };
        budget.tighten(effort.nodes);
        let proof = effort
            .proves
            .then(|| {
                budget.lend(PROOF_PARTS, 2_000_000, |it| proof::prove(&position, bytes / 3, it))
            })
            .flatten();
        if proof.is_some() {
            // The search may still see a shorter win that begins quietly.
            budget.tighten(20_000);
        }

        let in_time = limits.time.as_secs_f64() * NODES_PER_SECOND * (helpers + 1) as f64;
        self.table.prepare(effort.nodes.min(limits.nodes).min(in_time as u64), bytes - bytes / 3);
        let mut search = Search::new(position, &self.table, &self.parameters, effort, budget);
        let mut ranking = search.rank(moves, &mut self.rng);
        let helped = search
            .deepen_with(helpers, &mut ranking, |search, ranking| report(result(search, ranking)));
        let found =
            SearchResult { nodes: search.nodes() + helped, ..result(&mut search, &ranking) };
        let own_win = found.score.filter(|&score| score > 0).and_then(plies_to_five);
        match proof.filter(|line| own_win.is_none_or(|plies| line.len() as i32 <= plies)) {
            Some(line) => {
                SearchResult { score: Some(win_at(line.len() as i32)), line: points(line), ..found }
            }
            None => found,
        }
    }
}

/// A proved win for the side to move, from its first move to the five.
pub fn solve(input: &SearchInput, time: Duration, stop: &AtomicBool) -> Option<Vec<Point>> {
    const MEMORY: u64 = 512 << 20;
    let mut budget = Budget::new(time, u64::MAX, stop);
    proof::prove(&Position::new(input), MEMORY, &mut budget).map(points)
}

fn result(search: &mut Search, ranking: &Ranking) -> SearchResult {
    let line = points(search.line_from(ranking.best()));
    SearchResult { line, score: ranking.score, depth: ranking.depth, nodes: search.nodes() }
}

fn points(cells: Vec<Cell>) -> Vec<Point> {
    cells.into_iter().map(Cell::point).collect()
}

fn welcomes_draw(score: Score, covered: f64) -> bool {
    match covered {
        _ if is_forced(score) => is_loss(score),
        ..MIDDLE_GAME => false,
        MIDDLE_GAME..LATE_GAME => score <= CLEARLY_WORSE,
        _ => score < CLEARLY_BETTER,
    }
}
