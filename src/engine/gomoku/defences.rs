//! Every move that the prover cannot show to lose.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::cell::Cell;
use super::position::Position;
use super::{SearchInput, proof};
use crate::board::Point;

const MEMORY: u64 = 256 << 20;
/// Each open move gets so many nodes, and in each later round four times as many. One hard move
/// then cannot use up the time of the easy ones.
const FIRST_NODES: u64 = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defences {
    pub moves: Vec<Point>,
    /// Whether the prover has finished with each of them, so that more time would drop none.
    pub is_complete: bool,
}

pub fn defences(input: &SearchInput, time: Duration, stop: &AtomicBool) -> Defences {
    let (position, started) = (Position::new(input), Instant::now());
    let (mut held, mut open): (Vec<_>, Vec<_>) =
        position.legal(position.empty()).into_iter().partition(|&cell| position.wins_with(cell));
    let mut nodes = FIRST_NODES;
    while !open.is_empty() && started.elapsed() < time && !stop.load(Ordering::Relaxed) {
        open.retain(|&cell| {
            let next = position.afresh_after(cell);
            let budget = |nodes| Budget::new(time.saturating_sub(started.elapsed()), nodes, stop);
            match proof::is_won(&next, MEMORY, &mut budget(nodes)) {
                Ok(true) => return false,
                Ok(false) => {}
                // A move that wins needs no more searching for its refutation.
                Err(_)
                    if matches!(
                        proof::is_lost(&next, MEMORY, &mut budget(nodes / 4)),
                        Ok(true)
                    ) => {}
                Err(_) => return true,
            }
            held.push(cell);
            false
        });
        nodes = nodes.saturating_mul(4);
    }
    let is_complete = open.is_empty();
    let mut moves: Vec<_> = held.into_iter().chain(open).map(Cell::point).collect();
    moves.sort_unstable();
    Defences { moves, is_complete }
}
