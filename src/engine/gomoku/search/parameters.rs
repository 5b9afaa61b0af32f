//! The tunable numbers of the search.
//!
//! A move's doubt is the logarithm of how much less likely the network finds it than its favourite.

use std::sync::LazyLock;

use crate::engine::gomoku::score::{Ply, Score};

/// A fractional depth in plies. Forcing and likely moves cost less than one, doubtful ones more.
pub type Depth = f32;

/// At this ply the main search gives way to VCF, whatever depth is left.
pub const DEEPEST_PLY: Ply = 100;
/// How many more nodes may go into a shorter win or a longer defence, once the result is forced.
pub const POLISH_NODES: u64 = 60_000;

pub const DEFENCE_COST: f32 = 0.75;
/// How far past the horizon an open three is still answered before the network is trusted.
pub const DEFENCE_EXTENSION: f32 = 0.5;
/// The extension for the transposition table's move.
pub const TT_MOVE_EXTENSION: f32 = 0.15;
/// Internal iterative reduction, for a node with no move from the transposition table.
pub const NO_TT_MOVE_REDUCTION: f32 = 0.5;

pub const SINGULAR_DEPTH: f32 = 7.0;
pub const SINGULAR_MARGIN: f32 = 3.0;

pub const ASPIRATION_WINDOW: f32 = 25.0;
pub const MAX_NOISY_DOUBT: f32 = 4.5;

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

/// The margin over beta for reverse futility pruning.
pub fn futility_margin(depth: Depth, is_improving: bool) -> Score {
    let margin = FUTILITY_BASE + FUTILITY_SLOPE * depth;
    (margin - FUTILITY_IMPROVING * f32::from(is_improving)).max(0.0) as Score
}

/// Razoring: this close to the horizon, only a VCF could make up a `deficit` this far below alpha.
pub fn should_razor(depth: Depth, deficit: Score) -> bool {
    depth < RAZOR_DEPTH && deficit as f32 > RAZOR_BASE + RAZOR_SLOPE * depth
}

/// Late-move and policy pruning: whether to skip a move after `tried` others.
pub fn is_pruned(depth: Depth, tried: usize, doubt: f32) -> bool {
    let depth = depth.max(0.0);
    tried as f32 >= MOVES_BASE + MOVES_SLOPE * depth || doubt > DOUBT_BASE + DOUBT_SLOPE * depth
}

/// A node's expected type in alpha-beta.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A PV node, on the principal variation.
    Principal,
    /// Expected to fail high.
    Cut,
    /// Expected to fail low.
    All,
}

/// The late-move reduction (LMR) for a move that comes after `tried` others.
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
