//! A win by threats, as far as one position shows it: the move that wins, or how each reply fails.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use super::analysis::{PROOF_BYTES, budget, forced};
use super::budget::Exhausted;
use super::cell::Cell;
use super::position::Position;
use super::proof::{self, Threats};
use super::score::{loss_at, win_at};
use super::{SearchInput, SearchResult};
use crate::board::{Point, Stone};

pub struct Attack {
    /// The winning move, or the defender's replies, the most stubborn first. A reply that was not
    /// refuted has no score.
    pub results: Vec<SearchResult>,
    /// Whether the prover has finished, so that more nodes would change nothing.
    pub is_complete: bool,
}

pub fn attack(
    input: &SearchInput,
    attacker: Stone,
    threats: Threats,
    nodes: u64,
    stop: &AtomicBool,
) -> Attack {
    let position = Position::new(input);
    let prove = |position: &Position, nodes| {
        proof::prove_by(position, threats, PROOF_BYTES, &mut budget(nodes, stop))
    };
    if position.turn() == attacker {
        let found = prove(&position, nodes);
        let is_complete = found.is_ok();
        let win = found.ok().flatten().map(|line| forced(line, win_at));
        return Attack { results: Vec::from_iter(win), is_complete };
    }
    let (replies, mut is_complete) = (position.sensible_moves().unwrap_or_default(), true);
    let share = nodes / replies.len().max(1) as u64;
    let answered = |reply: Cell| {
        let found = match position.wins_with(reply) {
            true => Ok(None),
            false => prove(&position.afresh_after(reply), share),
        };
        is_complete &= found.is_ok();
        match found {
            Ok(Some(line)) => forced([reply].into_iter().chain(line).collect(), loss_at),
            Ok(None) | Err(Exhausted) => {
                SearchResult { line: vec![reply.point()], score: None, depth: 0, nodes: 0 }
            }
        }
    };
    let mut results: Vec<_> = replies.into_iter().map(answered).collect();
    results.sort_by_key(|it| (it.score.is_some(), Reverse(it.score)));
    Attack { results, is_complete }
}

/// Whether every move but those that are known to lose is proved to, with so many `nodes` each.
pub fn loses_otherwise(
    input: &SearchInput,
    known: &[Point],
    nodes: u64,
    stop: &AtomicBool,
) -> bool {
    let position = Position::new(input);
    let loses = |reply: Cell| {
        let budget = &mut budget(nodes, stop);
        !position.wins_with(reply)
            && matches!(proof::is_won(&position.afresh_after(reply), PROOF_BYTES, budget), Ok(true))
    };
    // The replies that are likeliest to hold come first, to end the search early.
    let likely = position.sensible_moves().unwrap_or_default();
    let others = position.legal(position.empty()).into_iter().filter(|&it| !likely.contains(it));
    let mut replies = likely.into_iter().chain(others);
    !likely.is_empty() && replies.all(|reply| known.contains(&reply.point()) || loses(reply))
}
