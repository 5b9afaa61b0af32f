//! What sets the levels apart.

use crate::game::Level;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Policy(PolicySampling),
    Search { visits: u32 },
}

/// Play without a search: one of the network's first choices, at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PolicySampling {
    /// How many of the top policy moves are sampled from.
    pub breadth: usize,
    /// Above 1, unlikely moves come up more often than the policy says.
    pub temperature: f32,
}

impl Style {
    /// Only a search can tell whether to give way in a long cycle, or to let it void the game.
    pub const IN_A_CYCLE: Self = Self::Search { visits: 48 };

    pub const fn of(level: Level) -> Self {
        let (breadth, temperature) = match level.number() {
            1 => (24, 3.2),
            2 => (16, 2.2),
            3 => (12, 1.6),
            4 => (10, 1.2),
            5 => (8, 0.85),
            6 => (4, 0.45),
            7 => return Self::Search { visits: 12 },
            8 => return Self::Search { visits: 48 },
            9 => return Self::Search { visits: 200 },
            _ => return Self::Search { visits: u32::MAX },
        };
        Self::Policy(PolicySampling { breadth, temperature })
    }

    /// A search that is cut off at once leaves the network's first choice.
    pub const fn sampling(self) -> PolicySampling {
        match self {
            Self::Policy(sampling) => sampling,
            Self::Search { .. } => PolicySampling { breadth: 1, temperature: 1.0 },
        }
    }
}
