//! What the engine is asked, and what it answers.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Variant;
use super::score::{self, Score};
use crate::board::{Grid, Point, Stone};
use crate::game::Level;

/// A position to think about. It need not be one that play could reach.
#[derive(Clone, Copy, Debug)]
pub struct SearchInput<'a> {
    pub grid: &'a Grid,
    pub variant: Variant,
    /// The side to move.
    pub stone: Stone,
    /// Points that neither side can use, as in Gomocup's continuous game.
    pub dead: &'a [Point],
}

impl<'a> SearchInput<'a> {
    pub fn new(grid: &'a Grid, rule: impl Into<Variant>, stone: Stone) -> Self {
        Self { grid, variant: rule.into(), stone, dead: &[] }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    pub level: Level,
    /// The time limit, which only the strongest level aims to use up.
    pub time: Duration,
    /// Whether time that is not used now will be there for later moves.
    pub saves_time: bool,
    /// Limits on nodes and depth, in addition to the level's own.
    pub nodes: u64,
    pub depth: i32,
    /// Once set, the best move so far is returned.
    pub stop: &'a AtomicBool,
}

impl<'a> Limits<'a> {
    pub const fn new(level: Level, time: Duration, stop: &'a AtomicBool) -> Self {
        Self { level, time, saves_time: false, nodes: u64::MAX, depth: i32::MAX, stop }
    }
}

/// What the engine may take of the machine.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    /// Only the strongest level uses more than one, since the others must play alike everywhere.
    pub threads: usize,
    /// The memory for the transposition table and the proof table.
    pub bytes: u64,
}

impl Default for Resources {
    fn default() -> Self {
        Self { threads: 1, bytes: 24 << 20 }
    }
}

/// A move, and what the engine expects of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResult {
    /// The principal variation. Never empty.
    pub line: Vec<Point>,
    /// `None` if the move was made without a search.
    pub score: Option<Score>,
    pub depth: i32,
    pub nodes: u64,
}

impl SearchResult {
    pub fn best(&self) -> Point {
        self.line[0]
    }

    /// The mover's win rate, from 0 to 1.
    pub fn chances(&self) -> Option<f64> {
        self.score.map(score::chances)
    }

    /// How many moves away the five is, if the result is forced.
    pub fn plies_to_five(&self) -> Option<i32> {
        score::plies_to_five(self.score?)
    }
}
