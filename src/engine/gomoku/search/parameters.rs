//! The tunable numbers of the search.

use super::score::{Ply, Score};

/// Depth counts in quarters of a move, so that a forcing move can cost less than a quiet one.
pub type Depth = i32;
pub const MOVE: Depth = 4;

/// What a reply to an open three costs. Blocking a four is free.
pub const DEFENCE_COST: Depth = 3;
/// How far past the horizon an open three is still answered before the evaluation is trusted.
pub const DEFENCE_EXTENSION: Depth = MOVE;
/// The main search gives way to the search for fours here, whatever depth is left.
pub const DEEPEST_PLY: Ply = 96;

/// What having the move is worth.
pub const TEMPO: Score = 160;
/// How far the evaluation is trusted not to swing, for each quarter move of depth.
pub const FUTILITY_MARGIN: Score = 80;
pub const FUTILITY_DEPTH: Depth = 4 * MOVE;

pub const NULL_MOVE_DEPTH: Depth = 2 * MOVE;
pub const NULL_MOVE_REDUCTION: Depth = 3 * MOVE;

/// Added to the urgency of the move that last refuted another at the same ply.
pub const KILLER_BONUS: u16 = 100;

/// How many more nodes may go into a shorter win or a longer defence, once the result is forced.
pub const POLISH_NODES: u64 = 60_000;

/// How many moves a node tries before it gives up on the rest.
pub const fn move_limit(depth: Depth) -> u32 {
    (5 + depth * 3 / 4) as u32
}

/// How much shallower a move is tried first, after `tried` others have been.
pub const fn reduction(depth: Depth, tried: u32) -> Depth {
    if tried < 2 || depth < 2 * MOVE { 0 } else { (tried.ilog2() * depth.ilog2()) as Depth }
}
