//! What sets the ten levels apart.

use super::heuristic::Heuristic;
use super::search::Effort;
use crate::game::Level;

/// Even the strongest level has noise until so many stones stand, so that games open differently.
const OPENING_STONES: usize = 5;

pub enum Style {
    Heuristic(Heuristic),
    Search(Effort),
}

impl Style {
    pub fn of(level: Level, stones: usize) -> Self {
        let (full, shallow) = (Effort::FULL, Effort { proves: false, ..Effort::FULL });
        match level.number() {
            1 => Self::Heuristic(Heuristic { blindness: 0.45, noise: 4.0, dutiful: false }),
            2 => Self::Heuristic(Heuristic { blindness: 0.19, noise: 2.3, dutiful: false }),
            3 => Self::Heuristic(Heuristic { blindness: 0.06, noise: 1.5, dutiful: true }),
            4 => Self::Search(Effort { depth: 1, nodes: 1_000, fours: 0, noise: 1380, ..shallow }),
            5 => Self::Search(Effort { depth: 2, nodes: 1_500, fours: 1, noise: 970, ..shallow }),
            6 => Self::Search(Effort { depth: 3, nodes: 1_500, fours: 4, noise: 620, ..shallow }),
            7 => Self::Search(Effort { nodes: 325, noise: 80, ..full }),
            8 => Self::Search(Effort { nodes: 1_300, noise: 40, ..full }),
            9 => Self::Search(Effort { nodes: 3_600, noise: 25, ..full }),
            _ if stones < OPENING_STONES => Self::Search(Effort { noise: 25, ..full }),
            _ => Self::Search(full),
        }
    }
}
