//! What sets the ten levels apart.

use super::glance::Glance;
use super::search::Effort;
use crate::game::Level;

pub enum Style {
    Glance(Glance),
    Search(Effort),
}

impl Style {
    pub fn of(level: Level) -> Self {
        let full = Effort::FULL;
        match level.number() {
            1 => Self::Glance(Glance { blindness: 0.45, whim: 4.0, dutiful: false }),
            2 => Self::Glance(Glance { blindness: 0.22, whim: 2.5, dutiful: false }),
            3 => Self::Glance(Glance { blindness: 0.12, whim: 1.8, dutiful: true }),
            4 => Self::Glance(Glance { blindness: 0.02, whim: 1.2, dutiful: true }),
            5 => Self::Search(Effort { depth: 1, nodes: 1_000, fours: 0, whim: 150 }),
            6 => Self::Search(Effort { depth: 2, nodes: 1_500, fours: 1, whim: 80 }),
            7 => Self::Search(Effort { nodes: 2_500, whim: 50, ..full }),
            8 => Self::Search(Effort { nodes: 16_000, whim: 30, ..full }),
            9 => Self::Search(Effort { nodes: 140_000, whim: 20, ..full }),
            _ => Self::Search(full),
        }
    }
}
