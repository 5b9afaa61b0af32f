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
    defence_cost = 0.54 +- 0.15,
    /// How far past the horizon an open three is still answered before the network is trusted.
    defence_extension = 0.78 +- 0.4,
    /// The extension for the transposition table's move.
    tt_move_extension = 0.20 +- 0.08,
    /// Internal iterative reduction, for a node with no move from the transposition table.
    no_tt_move_reduction = 0.57 +- 0.35,
    /// The tuner's searches are too shallow for singular extensions, so these two are by judgement.
    singular_depth = 7.0 +- 0.0,
    singular_margin = 3.0 +- 0.0,
    aspiration_window = 22.0 +- 8.0,
    /// The most that a cell's past cut-offs add to its logit.
    history_weight = 2.09 +- 0.6,
    /// What a move's logit gains for being in line with the mover's last stone.
    follow_up_bonus = 0.84 +- 0.35,
    /// What the moves of a node cost more for each nat by which the policy is spread over them.
    spread_cost = 0.14 +- 0.15,
    /// The terms of [`Parameters::futility_margin`].
    futility_base = 0.0 +- 25.0,
    futility_slope = 63.0 +- 12.0,
    futility_improving = 59.0 +- 20.0,
    futility_threatened = 153.0 +- 35.0,
    /// The terms of [`Parameters::should_razor`].
    razor_base = 67.0 +- 35.0,
    razor_slope = 89.0 +- 20.0,
    razor_depth = 3.07 +- 0.8,
    /// The terms of [`Parameters::prunes`].
    moves_base = 2.30 +- 0.8,
    moves_slope = 1.71 +- 0.5,
    doubt_base = 1.25 +- 0.6,
    doubt_slope = 1.12 +- 0.2,
    /// The terms of [`Parameters::reduction`]. A relief is subtracted from the reduction.
    late_reduction = 0.37 +- 0.15,
    doubt_reduction = 0.52 +- 0.15,
    cut_reduction = 2.12 +- 0.45,
    base_reduction = -1.11 +- 0.4,
    principal_relief = 0.86 +- 0.45,
    worsening_reduction = 0.09 +- 0.35,
    three_relief = 1.03 +- 0.4,
    four_relief = -0.24 +- 0.5,
    defence_relief = -0.26 +- 0.5,
}

/// How the side to move stands, before any move is tried.
#[derive(Clone, Copy)]
pub struct Situation {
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
    pub(super) fn futility_margin(&self, depth: Depth, situation: Situation) -> Score {
        let margin = self.futility_base + self.futility_slope * depth
            - self.futility_improving * f32::from(situation.is_improving)
            + self.futility_threatened * f32::from(situation.faces_three);
        margin.max(0.0) as Score
    }

    /// Razoring: this close to the horizon, only a VCF could make up such a `deficit` to alpha.
    pub(super) fn should_razor(&self, depth: Depth, deficit: Score) -> bool {
        depth < self.razor_depth
            && deficit as f32 > (self.razor_base + self.razor_slope * depth).max(0.0)
    }

    /// The extra depth that a node's moves cost, where the favourite is unlikely by `spread` nats.
    pub(super) fn cost_of_spread(&self, spread: f32) -> Depth {
        const USUAL_SPREAD: f32 = 1.2;
        self.spread_cost * (spread - USUAL_SPREAD)
    }

    /// Late-move and policy pruning.
    pub(super) fn prunes(&self, depth: Depth, LateMove { tried, doubt, .. }: LateMove) -> bool {
        let depth = depth.max(0.0);
        tried as f32 >= self.moves_base + self.moves_slope * depth
            || doubt > self.doubt_base + self.doubt_slope * depth
    }

    /// The late-move reduction (LMR).
    pub(super) fn reduction(&self, query: Query, late: LateMove, situation: Situation) -> Depth {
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
            _ if situation.faces_three => self.defence_relief,
            threat if threat >= Threat::Three => self.three_relief,
            _ => 0.0,
        };
        let of_move = self.late_reduction * of_depth * of_tried + self.doubt_reduction * late.doubt;
        let of_trend = self.worsening_reduction * f32::from(!situation.is_improving);
        (self.base_reduction + of_move + of_role + of_trend - relief).max(0.0)
    }
}
