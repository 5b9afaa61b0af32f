//! Analysis under an opening rule, where the strongest move is often the wrong one.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::budget::Budget;
use super::cell::Cell;
use super::opening::allowed_points;
use super::position::Position;
use super::score::{self, DRAW, Score};
use super::search::Effort;
use super::{Engine, Limits, SearchInput, SearchResult};
use crate::board::{Orientation, Point};
use crate::game::Level;
use crate::gomoku::opening::{Choice, Opening, Step, Task};

/// A search of fewer nodes may end before it has a score.
const MIN_NODES: u64 = 300;
/// A choice takes several searches, and each gets the nodes divided by this.
const CHOICE_PARTS: u64 = 4;
/// Each round of the search for a level position keeps one move in so many.
const NARROWING: usize = 3;

pub struct OpeningFindings {
    /// The best points first. Their scores are for the player who has the task.
    pub results: Vec<SearchResult>,
    /// The best choice, where the task is one.
    pub choice: Option<Choice>,
    /// The win rate for the colour of the next stone, if both players do their best.
    pub chances: f64,
}

struct Analyser<'a> {
    engine: &'a mut Engine,
    input: &'a SearchInput<'a>,
    nodes: u64,
    limits: Limits<'a>,
}

impl Engine {
    /// Up to `breadth` points or one choice, for about so many `nodes` in all.
    pub fn analyse_opening(
        &mut self,
        input: &SearchInput,
        opening: &Opening,
        nodes: u64,
        breadth: usize,
        stop: &AtomicBool,
    ) -> Option<OpeningFindings> {
        let limits = Limits::new(Level::STRONGEST, Duration::MAX, stop);
        let for_choice = Limits { nodes: (nodes / CHOICE_PARTS).max(MIN_NODES), ..limits };
        let chosen = |(choice, score)| (Vec::new(), Some(choice), score);
        let ranked = |(results, score)| (results, None, score);
        let mut analyser = Analyser { engine: self, input, nodes, limits };
        let (mut results, choice, score) = match opening.task()?.1 {
            Task::Choose { or } => chosen(self.choice(input, opening, or, &for_choice)),
            Task::Declare => chosen(self.declaration(input, &for_choice)?),
            Task::Pick => ranked(analyser.weakest(opening.offers())?),
            Task::Offer => ranked(analyser.offers(opening, breadth)?),
            Task::Place { .. } if opening.precedes_choice() => {
                ranked(analyser.most_level(allowed_points(input, opening), breadth)?)
            }
            Task::Place { .. } => ranked(analyser.strongest(opening, breadth)?),
        };
        results.truncate(breadth);
        Some(OpeningFindings { results, choice, chances: score::chances(score) })
    }

    /// The `breadth` moves that leave the game most even, without mirror images of each other.
    pub fn most_even(
        &mut self,
        input: &SearchInput,
        nodes: u64,
        breadth: usize,
        stop: &AtomicBool,
    ) -> Vec<SearchResult> {
        let (position, grid) = (Position::new(input), input.grid);
        let symmetries: Vec<_> = Orientation::symmetries(grid).collect();
        let is_first_twin =
            |&point: &Point| symmetries.iter().all(|it| it.point(point, grid.size()) >= point);
        let legal = position.legal(position.empty()).into_iter().map(Cell::point);
        let limits = Limits::new(Level::STRONGEST, Duration::MAX, stop);
        let mut analyser = Analyser { engine: self, input, nodes, limits };
        analyser.narrowed_to_even(legal.filter(is_first_twin).collect(), breadth)
    }
}

/// The best points first, and the score of the position for the colour of the next stone.
type Ranking = (Vec<SearchResult>, Score);

impl Analyser<'_> {
    /// White keeps the offer that is worst for Black.
    fn weakest(&mut self, offers: &[Point]) -> Option<Ranking> {
        let mut results = self.rate(offers, self.nodes);
        results.sort_by_key(score_of);
        let score = score_of(results.first()?);
        for result in &mut results {
            result.score = Some(-score_of(result));
        }
        Some((results, score))
    }

    /// Black's best moves that are still to be offered. The worst offer will be the one that stays.
    fn offers(&mut self, opening: &Opening, breadth: usize) -> Option<Ranking> {
        let made = opening.offers();
        let missing = usize::from(opening.offers_wanted()).saturating_sub(made.len());
        let count = missing.max(breadth);
        // An opening with unlimited offers, used to exclude the mirror images of each offer.
        let mut unlimited = Opening::offering(u8::MAX);
        for &point in made {
            unlimited.advance(Step::Offer(point));
        }
        let mut results = Vec::new();
        for _ in 0..count {
            let points = allowed_points(self.input, &unlimited);
            let Some(best) = self.best_among(&points, self.nodes / count as u64) else { break };
            unlimited.advance(Step::Offer(best.best()));
            results.push(best);
        }
        results.sort_by_key(|result| Reverse(score_of(result)));
        let made = self.rate(made, self.nodes / 2);
        let score = made.iter().chain(results.iter().take(missing)).map(score_of).min()?;
        Some((results, score))
    }

    /// The opponent will take the better colour, so a lead for either side is a loss.
    fn most_level(&mut self, points: Vec<Point>, breadth: usize) -> Option<Ranking> {
        let mut results = self.narrowed_to_even(points, breadth);
        let score = score_of(results.first()?);
        for result in &mut results {
            result.score = Some(-score_of(result).abs());
        }
        Some((results, score))
    }

    fn narrowed_to_even(&mut self, mut points: Vec<Point>, breadth: usize) -> Vec<SearchResult> {
        loop {
            let mut results = self.rate(&points, self.nodes / NARROWING as u64);
            results.sort_by_key(|result| score_of(result).abs());
            if results.len() <= breadth {
                return results;
            }
            let kept = breadth.max(results.len() / NARROWING);
            points = results[..kept].iter().map(SearchResult::best).collect();
        }
    }

    fn strongest(&mut self, opening: &Opening, breadth: usize) -> Option<Ranking> {
        let (mut points, mut results) = (allowed_points(self.input, opening), Vec::new());
        for _ in 0..breadth {
            let Some(best) = self.best_among(&points, self.nodes / breadth as u64) else { break };
            points.retain(|&point| point != best.best());
            results.push(best);
        }
        results.sort_by_key(|result| Reverse(score_of(result)));
        let score = score_of(results.first()?);
        Some((results, score))
    }

    /// Searches each point by itself, with an equal share of the nodes.
    fn rate(&mut self, points: &[Point], nodes: u64) -> Vec<SearchResult> {
        let share = nodes / points.len().max(1) as u64;
        points.iter().filter_map(|&point| self.best_among(&[point], share)).collect()
    }

    fn best_among(&mut self, points: &[Point], nodes: u64) -> Option<SearchResult> {
        points.first()?;
        let (position, nodes) = (Position::new(self.input), nodes.max(MIN_NODES));
        let moves = points.iter().map(|&point| Cell::at(point)).collect();
        // The prover does not keep to the given points.
        let effort = Effort { nodes, proves: false, ..Effort::FULL };
        let budget = Budget::new(Duration::MAX, nodes, self.limits.stop);
        Some(self.engine.search(position, moves, effort, budget, &self.limits, |_| ()))
    }
}

fn score_of(result: &SearchResult) -> Score {
    result.score.unwrap_or(DRAW)
}
