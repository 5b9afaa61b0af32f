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
        let glance = |blindness, whim, dutiful| Self::Glance(Glance { blindness, whim, dutiful });
        let search = |depth, nodes, fours, whim| Self::Search(Effort { depth, nodes, fours, whim });
        let full = Effort::FULL;
        match level.number() {
            1 => glance(0.45, 4.0, false),
            2 => glance(0.22, 2.5, false),
            3 => glance(0.12, 1.8, true),
            4 => glance(0.02, 1.2, true),
            5 => search(2, 1_000, 1, 40),
            6 => search(4, 3_000, 4, 24),
            7 => search(full.depth, 10_000, full.fours, 16),
            8 => search(full.depth, 50_000, full.fours, 12),
            9 => search(full.depth, 250_000, full.fours, 8),
            _ => Self::Search(full),
        }
    }
}
