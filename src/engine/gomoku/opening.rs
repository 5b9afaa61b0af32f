//! The engine's part in an opening rule: levelling a position, and taking the better side of one.

use std::time::Instant;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::budget::Budget;
use super::cell::Cell;
use super::position::Position;
use super::score::{DRAW, Score};
use super::search::Effort;
use super::style::Style;
use super::{Engine, Limits, SearchInput};
use crate::board::{Point, Stone};
use crate::gomoku::opening::{Choice, Opening, Step, Task};

/// No more moves than this are rated, each by a search of its own.
const MAX_RATED: usize = 30;
/// The least and the most nodes that one step takes, whatever the level.
const NODES: [u64; 2] = [3_000, 1_000_000];
/// Moves that level a position to within this are all as good, which makes games differ.
const LEVEL_ENOUGH: Score = 60;

impl Engine {
    /// The next step of an opening that is under way. `input` has the colour of the next stone.
    pub fn open(
        &mut self,
        input: &SearchInput,
        opening: &Opening,
        limits: &Limits,
    ) -> Option<Step> {
        let (holder, task) = opening.task()?;
        let points = || allowed_points(input, opening);
        let next = opening.later_tasks().next();
        let step = match (task, next) {
            (Task::Place { .. }, Some((other, Task::Choose { .. }))) if other != holder => {
                Step::Stone(self.most_level(input, points(), limits)?)
            }
            (Task::Place { .. }, Some((_, Task::Place { .. }))) => {
                Step::Stone(self.any(input, &points())?)
            }
            (Task::Place { .. } | Task::Offer, _) => {
                let (best, _) = self.best_among(Position::new(input), &points(), limits)?;
                opening.step_at(best)
            }
            (Task::Pick, _) => Step::Stone(self.rate(input, &points(), limits).last()?.0),
            (Task::Declare, _) => Step::Choose(self.declaration(input, limits)?.0),
            (Task::Choose { or }, _) => Step::Choose(self.choice(input, opening, or, limits).0),
        };
        Some(step)
    }

    /// The number of fifth moves that leaves the game most level, and Black's score with it.
    pub(super) fn declaration(
        &mut self,
        input: &SearchInput,
        limits: &Limits,
    ) -> Option<(Choice, Score)> {
        let fifths = self.fifth_moves(input, Opening::MAX_DECLARED, limits);
        let (count, score) = (1..).zip(fifths).min_by_key(|(_, score)| score.abs())?;
        Some((Choice::Declare(count), score))
    }

    /// The best choice, and the score behind it, for the colour of the next stone.
    pub(super) fn choice(
        &mut self,
        input: &SearchInput,
        opening: &Opening,
        third_way: Option<Choice>,
        limits: &Limits,
    ) -> (Choice, Score) {
        let limits = Limits { time: limits.time / 2, ..*limits };
        // White will keep the worst of Black's offers.
        let worst_of = |engine: &mut Self, count| engine.fifth_moves(input, count, &limits).pop();
        let score = match opening.later_tasks().next() {
            Some((_, Task::Offer)) => worst_of(self, opening.offers_wanted()),
            _ => self.appraise(&Position::new(input), effort(&limits, 1), &limits),
        };
        let score = score.unwrap_or(DRAW);
        let choice = match (score, third_way) {
            (score, Some(Choice::AddTwo)) if score.abs() < LEVEL_ENOUGH / 2 => Choice::AddTwo,
            // Any one fifth move would be levelled by the swap that follows it.
            (DRAW.., Some(Choice::OfferTen)) if worst_of(self, 10) > Some(DRAW) => Choice::OfferTen,
            (DRAW.., _) => Choice::Take(input.stone),
            _ => Choice::Take(input.stone.other()),
        };
        (choice, score)
    }

    /// A random point near the stones, or for the first stone anywhere but on the edge.
    fn any(&mut self, input: &SearchInput, points: &[Point]) -> Option<Point> {
        let size = input.grid.size();
        let is_fit = |&&point: &&Point| match input.grid.stones().next() {
            Some(_) => distance(input, point) <= 2,
            None => {
                (1..size.width() - 1).contains(&point.x)
                    && (1..size.height() - 1).contains(&point.y)
            }
        };
        let fit: Vec<Point> = points.iter().filter(is_fit).copied().collect();
        fit.choose(&mut self.rng).or(points.first()).copied()
    }

    fn most_level(
        &mut self,
        input: &SearchInput,
        mut points: Vec<Point>,
        limits: &Limits,
    ) -> Option<Point> {
        points.shuffle(&mut self.rng);
        points.sort_by_key(|&point| distance(input, point).max(5));
        points.truncate(MAX_RATED);
        let rated = self.rate(input, &points, limits);
        let tilt =
            |&(_, score): &(Point, Score)| score.abs() + self.rng.random_range(0..LEVEL_ENOUGH);
        Some(rated.into_iter().min_by_key(tilt)?.0)
    }

    /// The scores of Black's `count` best fifth moves that differ, best first.
    fn fifth_moves(&mut self, input: &SearchInput, count: u8, limits: &Limits) -> Vec<Score> {
        let mut offers = Opening::offering(count);
        let limits = Limits { time: limits.time / count.into(), ..*limits };
        let mut scores = Vec::new();
        for _ in 0..count {
            let is_new = |&point: &Point| offers.check(Step::Offer(point), input.grid).is_ok();
            let points: Vec<Point> = input.grid.empty_points().filter(is_new).collect();
            let position = Position::new(&SearchInput { stone: Stone::Black, ..*input });
            let Some((best, score)) = self.best_among(position, &points, &limits) else { break };
            offers.advance(Step::Offer(best));
            scores.push(score);
        }
        scores
    }

    fn best_among(
        &mut self,
        position: Position,
        points: &[Point],
        limits: &Limits,
    ) -> Option<(Point, Score)> {
        points.first()?;
        let moves = points.iter().map(|&point| Cell::at(point)).collect();
        let budget = Budget::new(limits.time, limits.nodes, limits.stop);
        let result = self.search(position, moves, effort(limits, 4), budget, limits, |_| ());
        Some((result.best(), result.score.unwrap_or(DRAW)))
    }

    /// Each point with its score for the side that plays it, best first. If time runs out, the last
    /// points are left out.
    fn rate(
        &mut self,
        input: &SearchInput,
        points: &[Point],
        limits: &Limits,
    ) -> Vec<(Point, Score)> {
        let effort = effort(limits, points.len());
        let (started, mut rated) = (Instant::now(), Vec::new());
        for (index, &point) in points.iter().enumerate() {
            let time_left = limits.time.saturating_sub(started.elapsed());
            if time_left.is_zero() && index > 0 {
                break;
            }
            let limits = Limits { time: time_left / (points.len() - index) as u32, ..*limits };
            let mut grid = input.grid.clone();
            grid[point] = Some(input.stone);
            let next = SearchInput { grid: &grid, stone: input.stone.other(), ..*input };
            rated.push((
                point,
                -self.appraise(&Position::new(&next), effort, &limits).unwrap_or(DRAW),
            ));
        }
        rated.sort_by_key(|&(_, score)| -score);
        rated
    }
}

/// Where the task at hand lets a stone be placed, offered or kept.
pub(super) fn allowed_points(input: &SearchInput, opening: &Opening) -> Vec<Point> {
    let position = Position::new(input);
    let is_allowed = |&point: &Point| {
        position.is_legal(Cell::at(point))
            && opening.check(opening.step_at(point), input.grid).is_ok()
    };
    input.grid.empty_points().filter(is_allowed).collect()
}

/// The effort for one of the `parts` searches that make up a step.
fn effort(limits: &Limits, parts: usize) -> Effort {
    let [least, most] = NODES;
    let nodes = match Style::of(limits.level, 0) {
        Style::Heuristic(_) => least,
        Style::Search(effort) => effort.nodes.clamp(least, most),
    };
    Effort { nodes: nodes / parts.max(1) as u64, ..Effort::FULL }
}

/// The Chebyshev distance to the nearest stone.
fn distance(input: &SearchInput, point: Point) -> u8 {
    input.grid.stones().map(|(stone, _)| point.distance(stone)).min().unwrap_or(0)
}
