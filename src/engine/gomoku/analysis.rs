//! Analysis of a Gomoku position: the best few moves, and proofs of wins and losses.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::budget::Budget;
use super::cell::{Cell, CellSet};
use super::position::Position;
use super::score::{self, loss_at, win_at};
use super::search::Effort;
use super::{Engine, Limits, SearchInput, SearchResult, points, proof};
use crate::board::Point;
use crate::game::Level;

pub(super) const PROOF_BYTES: u64 = 16 << 20;
/// How many moves more than were asked for are tried, when the prover refutes the search's choice.
const EXTRA_CANDIDATES: usize = 3;

#[derive(Default)]
pub struct Findings {
    /// The best moves, the very best first. Each has a score.
    pub results: Vec<SearchResult>,
    /// Whether the first move is a win that the prover has checked against every defence.
    pub is_proved: bool,
    pub nodes: u64,
}

impl Findings {
    pub fn of(results: Vec<SearchResult>) -> Self {
        Self { nodes: results.iter().map(|it| it.nodes).sum(), results, is_proved: false }
    }
}

impl Engine {
    /// Up to `breadth` of the allowed moves, for about so many `nodes` in all.
    pub fn analyse(
        &mut self,
        input: &SearchInput,
        nodes: u64,
        breadth: usize,
        is_allowed: impl Fn(Point) -> bool,
        stop: &AtomicBool,
    ) -> Findings {
        let position = Position::new(input);
        let is_bare = input.grid.stones().next().is_none();
        let centre = is_bare.then(|| [Cell::at(input.grid.size().centre())].into_iter().collect());
        let allowed = |cells: CellSet| -> CellSet {
            cells.into_iter().filter(|cell| is_allowed(cell.point())).collect()
        };
        let choices = [centre, position.sensible_moves(), Some(position.legal(position.empty()))];
        let Some(mut moves) = choices.into_iter().flatten().map(allowed).find(|it| !it.is_empty())
        else {
            return Findings::default();
        };
        let for_proof = &mut budget(nodes / 3, stop);
        let proof = proof::prove(&position, PROOF_BYTES, for_proof)
            .filter(|line| is_allowed(line[0].point()));
        let mut spent = for_proof.nodes();
        let is_proved = proof.is_some();
        let mut results = Vec::from_iter(proof.map(|line| forced(line, win_at)));
        results.iter().for_each(|won| moves.remove(Cell::at(won.best())));

        let limits = Limits::new(Level::STRONGEST, Duration::MAX, stop);
        let mut wanted = breadth;
        while results.len() < wanted && !moves.is_empty() {
            let share = nodes / if results.is_empty() { 3 } else { 3 * breadth as u64 };
            let effort = Effort { nodes: share, proves: false, ..Effort::FULL };
            let mut result =
                self.search(position.clone(), moves, effort, budget(share, stop), &limits, |_| ());
            moves.remove(Cell::at(result.best()));
            spent += result.nodes;
            if !result.score.is_some_and(score::is_forced)
                && let Some(line) = refutation(&position, Cell::at(result.best()), share / 4, stop)
            {
                result = forced(line, loss_at);
                wanted = (wanted + 1).min(breadth + EXTRA_CANDIDATES);
            }
            if result.score.is_none() {
                break;
            }
            results.push(result);
        }
        results[usize::from(is_proved)..].sort_by_key(|result| Reverse(result.score));
        results.truncate(breadth);
        Findings { results, is_proved, nodes: spent }
    }
}

/// A proved win by fours and threes for the side to move, as short as so many `nodes` can find.
pub fn shortest_win(input: &SearchInput, nodes: u64, stop: &AtomicBool) -> Option<Vec<Point>> {
    proof::prove(&Position::new(input), PROOF_BYTES, &mut budget(nodes, stop)).map(points)
}

/// The longest defence for the side to move, if all its moves are proved to lose.
pub fn best_defence(input: &SearchInput, nodes: u64, stop: &AtomicBool) -> Option<Vec<Point>> {
    proof::prove_loss(&Position::new(input), PROOF_BYTES, &mut budget(nodes, stop)).map(points)
}

/// The line of `first` and the opponent's proved win after it, if there is one.
fn refutation(
    position: &Position,
    first: Cell,
    nodes: u64,
    stop: &AtomicBool,
) -> Option<Vec<Cell>> {
    let line = proof::prove(&position.afresh_after(first), PROOF_BYTES, &mut budget(nodes, stop))?;
    Some([first].into_iter().chain(line).collect())
}

pub(super) fn forced(line: Vec<Cell>, score: fn(score::Ply) -> score::Score) -> SearchResult {
    SearchResult {
        score: Some(score(line.len() as score::Ply)),
        line: points(line),
        depth: 0,
        nodes: 0,
    }
}

pub(super) fn budget(nodes: u64, stop: &AtomicBool) -> Budget<'_> {
    Budget::new(Duration::MAX, nodes, stop)
}
