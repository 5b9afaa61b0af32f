//! The tunable numbers of the search.
//!
//! A move's doubt is the logarithm of how much less likely the network finds it than its favourite.

use std::sync::LazyLock;

use crate::engine::gomoku::score::{Ply, Score};

/// In moves. Forcing and likely moves cost less than one, and doubtful ones more.
pub type Depth = f32;

/// The main search gives way to the search for fours here, whatever depth is left.
pub const DEEPEST_PLY: Ply = 100;
/// How many more nodes may go into a shorter win or a longer defence, once the result is forced.
pub const POLISH_NODES: u64 = 60_000;

pub const DEFENCE_COST: f32 = 0.75;
/// How far past the horizon an open three is still answered before the network is trusted.
pub const DEFENCE_EXTENSION: f32 = 0.5;
/// What is gained by following the move that was best before.
pub const TT_MOVE_EXTENSION: f32 = 0.15;
/// What a node loses for having no such move.
pub const UNHINTED_REDUCTION: f32 = 0.5;

pub const SINGULAR_DEPTH: f32 = 7.0;
pub const SINGULAR_MARGIN: f32 = 3.0;

pub const ASPIRATION_WINDOW: f32 = 25.0;
pub const MAX_WHIMSICAL_DOUBT: f32 = 4.5;

const FUTILITY_BASE: f32 = 0.0;
const FUTILITY_SLOPE: f32 = 45.0;
const FUTILITY_IMPROVING: f32 = 25.0;
const RAZOR_BASE: f32 = 30.0;
const RAZOR_SLOPE: f32 = 40.0;
const RAZOR_DEPTH: f32 = 2.5;
const MOVES_BASE: f32 = 2.0;
const MOVES_SLOPE: f32 = 1.6;
const DOUBT_BASE: f32 = 2.0;
const DOUBT_SLOPE: f32 = 0.6;
const LATE_REDUCTION: f32 = 0.5;
const DOUBT_REDUCTION: f32 = 0.5;
const CUT_REDUCTION: f32 = 1.0;
const PRINCIPAL_RELIEF: f32 = 0.7;
const WORSENING_REDUCTION: f32 = 0.4;

/// The most that a cell's past cut-offs add to its logit.
pub const HISTORY_WEIGHT: f32 = 1.5;

/// A lead of this much will outlast the depth that is left.
pub fn futility_margin(depth: Depth, is_improving: bool) -> Score {
    let margin = FUTILITY_BASE + FUTILITY_SLOPE * depth;
    (margin - FUTILITY_IMPROVING * f32::from(is_improving)).max(0.0) as Score
}

/// Only a win by fours could make up for so much, this close to the horizon.
pub fn should_razor(depth: Depth, deficit: Score) -> bool {
    depth < RAZOR_DEPTH && deficit as f32 > RAZOR_BASE + RAZOR_SLOPE * depth
}

/// Whether a move is left out, after `tried` others of which one holds.
pub fn is_pruned(depth: Depth, tried: usize, doubt: f32) -> bool {
    let depth = depth.max(0.0);
    tried as f32 >= MOVES_BASE + MOVES_SLOPE * depth || doubt > DOUBT_BASE + DOUBT_SLOPE * depth
}

/// What is expected of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It lies on the best line.
    Principal,
    /// One move will refute the last.
    Cut,
    /// No move will.
    All,
}

/// How much shallower a move is tried first, after `tried` others.
pub fn reduction(depth: Depth, tried: usize, doubt: f32, role: Role, is_improving: bool) -> Depth {
    static LOGARITHMS: LazyLock<[f32; 64]> =
        LazyLock::new(|| std::array::from_fn(|number| (number.max(1) as f32).ln()));
    let [of_depth, of_tried] = [depth as usize + 1, tried + 1].map(|it| LOGARITHMS[it.min(63)]);
    let of_role = match role {
        Role::Principal => -PRINCIPAL_RELIEF,
        Role::Cut => CUT_REDUCTION,
        Role::All => 0.0,
    };
    let of_trend = WORSENING_REDUCTION * f32::from(!is_improving);
    (LATE_REDUCTION * of_depth * of_tried + DOUBT_REDUCTION * doubt + of_role + of_trend).max(0.0)
}
