//! The numbers that shape the search. `docs/development/training.md` says how they are tuned.
//!
//! A move's doubt is the logarithm of how much less likely the network finds it than its favourite.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::query::{Depth, Query, Role};
use crate::engine::gomoku::pattern::Threat;
use crate::engine::gomoku::score::{Ply, Score};

/// At this ply the main search gives way to VCF, whatever depth is left.
pub const DEEPEST_PLY: Ply = 100;
/// How many more nodes may go into a shorter win or a longer defence, once the result is forced.
pub const POLISH_NODES: u64 = 60_000;
pub const MAX_NOISY_DOUBT: f32 = 4.5;

/// Declares each parameter with its value, and the step by which the tuner perturbs it.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal +- $step:literal,)*) => {
        #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
        pub struct Parameters {
            $($(#[$doc])* pub(super) $name: f32,)*
        }

        impl Parameters {
            pub const TUNED: Self = Self { $($name: $value,)* };
            pub const STEPS: Self = Self { $($name: $step,)* };
        }
    };
}

parameters! {
    /// The depth that an answer to an open three costs.
    defence_cost = 0.75 +- 0.15,
    /// How far past the horizon an open three is still answered before the network is trusted.
    defence_extension = 0.5 +- 0.4,
    /// The extension for the transposition table's move.
    tt_move_extension = 0.15 +- 0.08,
    /// Internal iterative reduction, for a node with no move from the transposition table.
    no_tt_move_reduction = 0.5 +- 0.35,
    singular_depth = 7.0 +- 1.2,
    singular_margin = 3.0 +- 2.0,
    aspiration_window = 25.0 +- 8.0,
    /// The most that a cell's past cut-offs add to its logit.
    history_weight = 1.5 +- 0.6,
    /// What a move's logit gains for being in line with the mover's last stone.
    follow_up_bonus = 0.0 +- 0.35,
    /// What the moves of a node cost more for each nat by which the policy is spread over them.
    spread_cost = 0.0 +- 0.15,
    futility_base = 0.0 +- 25.0,
    futility_slope = 45.0 +- 12.0,
    futility_improving = 25.0 +- 20.0,
    futility_threatened = 0.0 +- 35.0,
    razor_base = 30.0 +- 35.0,
    razor_slope = 40.0 +- 20.0,
    razor_depth = 2.5 +- 0.8,
    moves_base = 2.0 +- 0.8,
    moves_slope = 1.6 +- 0.5,
    doubt_base = 2.0 +- 0.6,
    doubt_slope = 0.6 +- 0.2,
    late_reduction = 0.5 +- 0.15,
    doubt_reduction = 0.5 +- 0.15,
    cut_reduction = 1.0 +- 0.45,
    base_reduction = 0.0 +- 0.4,
    principal_relief = 0.7 +- 0.45,
    worsening_reduction = 0.4 +- 0.35,
    three_relief = 0.0 +- 0.4,
    four_relief = 0.0 +- 0.5,
    defence_relief = 0.0 +- 0.5,
}

/// How the side to move stands, before any move is tried.
#[derive(Clone, Copy)]
pub struct Standing {
    /// Whether its static evaluation is better than two plies ago.
    pub is_improving: bool,
    pub faces_three: bool,
}

/// A move that is not the first to be tried.
#[derive(Clone, Copy)]
pub struct LateMove {
    /// How many moves came before it.
    pub tried: usize,
    pub doubt: f32,
    pub threat: Threat,
}

impl Parameters {
    /// The margin over beta for reverse futility pruning.
    pub(super) fn futility_margin(&self, depth: Depth, standing: Standing) -> Score {
        let margin = self.futility_base + self.futility_slope * depth
            - self.futility_improving * f32::from(standing.is_improving)
            + self.futility_threatened * f32::from(standing.faces_three);
        margin.max(0.0) as Score
    }

    /// Razoring: this close to the horizon, only a VCF could make up such a `deficit` to alpha.
    pub(super) fn should_razor(&self, depth: Depth, deficit: Score) -> bool {
        depth < self.razor_depth
            && deficit as f32 > (self.razor_base + self.razor_slope * depth).max(0.0)
    }

    /// Late-move and policy pruning.
    pub(super) fn prunes(&self, depth: Depth, LateMove { tried, doubt, .. }: LateMove) -> bool {
        let depth = depth.max(0.0);
        tried as f32 >= self.moves_base + self.moves_slope * depth
            || doubt > self.doubt_base + self.doubt_slope * depth
    }

    /// The late-move reduction (LMR).
    pub(super) fn reduction(&self, query: Query, late: LateMove, standing: Standing) -> Depth {
        static LOGARITHMS: LazyLock<[f32; 64]> =
            LazyLock::new(|| std::array::from_fn(|number| (number.max(1) as f32).ln()));
        let [of_depth, of_tried] =
            [query.depth as usize + 1, late.tried + 1].map(|it| LOGARITHMS[it.min(63)]);
        let of_role = match query.role {
            Role::Principal => -self.principal_relief,
            Role::Cut => self.cut_reduction,
            Role::All => 0.0,
        };
        let relief = match late.threat {
            threat if threat >= Threat::Four => self.four_relief,
            _ if standing.faces_three => self.defence_relief,
            threat if threat >= Threat::Three => self.three_relief,
            _ => 0.0,
        };
        let of_move = self.late_reduction * of_depth * of_tried + self.doubt_reduction * late.doubt;
        let of_trend = self.worsening_reduction * f32::from(!standing.is_improving);
        (self.base_reduction + of_move + of_role + of_trend - relief).max(0.0)
    }
}
