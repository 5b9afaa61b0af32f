//! What a host says with `INFO`, and the limits that follow from it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::split_command;
use crate::engine::gomoku::{Limits, Resources, Variant};
use crate::engine::{SearchLimits, cores};
use crate::game::{Level, excerpt};
use crate::gomoku::Rule;

const EXACT_FIVE: i64 = 1;
/// In Piskvork's protocol 2 is a continuous game, which needs nothing but its dead stones.
const YIXIN_RENJU: i64 = 2;
const RENJU: i64 = 4;
const CARO: i64 = 8;
const UNLIMITED: i64 = i32::MAX as i64;

/// What reading, writing and the host's own delays may take of a move's time.
const OVERHEAD: Duration = Duration::from_millis(20);
/// A move takes at most the remaining time divided by this, and usually a third of that.
const LARGEST_SHARE: u32 = 9;
/// The memory that the program needs besides its tables.
const OWN_BYTES: u64 = 16 << 20;
const DEFAULT_TABLES: u64 = 192 << 20;
const LARGEST_TABLES: u64 = 3 << 30;
const MAX_THREADS: usize = 256;

pub const fn rule_code(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => EXACT_FIVE,
        Rule::Renju => RENJU,
        Rule::Caro => CARO | EXACT_FIVE,
    }
}

#[derive(Clone)]
pub struct Info {
    pub shows_detail: bool,
    /// Whether the host has shown itself to be Yixin-Board, which numbers the rules differently.
    pub is_yixin_board: bool,
    rule: i64,
    level: Level,
    threads: usize,
    turn: Duration,
    game: Option<Duration>,
    left: Option<Duration>,
    /// Whether `left` was given for the coming move.
    is_left_current: bool,
    memory: Option<u64>,
    tables: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u64>,
}

impl Info {
    /// A `threads` of 0 means one for each core.
    pub fn new(level: Level, threads: usize) -> Self {
        Self {
            shows_detail: false,
            is_yixin_board: false,
            rule: rule_code(Rule::Freestyle),
            level,
            threads,
            turn: SearchLimits::DEFAULT_TIME,
            game: None,
            left: None,
            is_left_current: false,
            memory: None,
            tables: None,
            nodes: None,
            depth: None,
        }
    }

    /// A key that is not known is ignored, as the protocol asks.
    pub fn set(&mut self, key_and_value: &str) -> Result<(), String> {
        let (key, value) = split_command(key_and_value);
        let key = key.to_ascii_lowercase();
        let number = || {
            value
                .parse::<i64>()
                .map_err(|_| format!("{key} needs a number, not \"{}\"", excerpt(value)))
        };
        let time = || number().map(|it| Duration::from_millis(it.clamp(0, UNLIMITED) as u64));
        let limit = || number().map(|it| u64::try_from(it).ok().filter(|&it| it > 0));
        match key.as_str() {
            "" => return Err("INFO needs a key and a value".into()),
            "timeout_turn" => self.turn = time()?,
            "timeout_match" => {
                self.game = Some(time()?).filter(|time| !time.is_zero());
                self.left = self.game;
            }
            "time_left" => {
                self.left = (number()? < UNLIMITED).then_some(time()?);
                self.is_left_current = true;
            }
            "max_memory" => self.memory = limit()?,
            "hash_size" => self.tables = limit()?.map(|kilobytes| kilobytes.saturating_mul(1024)),
            "max_node" => self.nodes = limit()?,
            "max_depth" => self.depth = limit()?,
            "thread_num" => self.threads = limit()?.unwrap_or(0) as usize,
            "show_detail" => self.shows_detail = number()? >= 2,
            "rule" => match number()? {
                rule @ 0..16 => self.rule = rule,
                _ => return Err("a rule is a sum of 1, 2, 4 and 8".into()),
            },
            _ => {}
        }
        Ok(())
    }

    pub fn variant(&self) -> Variant {
        let has = |bit| self.rule & bit != 0;
        if has(RENJU) || (self.is_yixin_board && self.rule == YIXIN_RENJU) {
            return Rule::Renju.into();
        }
        match (has(CARO), has(EXACT_FIVE)) {
            (true, true) => Rule::Caro.into(),
            (true, false) => Variant::CaroWithOverlines,
            (false, true) => Rule::Standard.into(),
            (false, false) => Rule::Freestyle.into(),
        }
    }

    /// Yixin-Board sends `START` in mid-game too, just after the time that is left.
    pub const fn start_game(&mut self) {
        if !self.is_left_current {
            self.left = self.game;
        }
    }

    /// Deducts a move's time, for hosts that do not send `time_left`.
    pub fn charge(&mut self, time: Duration) {
        self.left = self.left.filter(|_| self.game.is_some()).map(|left| left.saturating_sub(time));
        self.is_left_current = false;
    }

    pub fn limits<'a>(&self, stop: &'a AtomicBool) -> Limits<'a> {
        let share = self.left.map_or(Duration::MAX, |left| left / LARGEST_SHARE);
        let time = self.turn.min(share);
        Limits {
            saves_time: share < self.turn.saturating_mul(3),
            nodes: self.nodes.unwrap_or(u64::MAX),
            depth: self.depth.and_then(|depth| depth.try_into().ok()).unwrap_or(i32::MAX),
            ..Limits::new(self.level, time.saturating_sub(OVERHEAD + time / 50), stop)
        }
    }

    pub fn resources(&self) -> Resources {
        let room = self.memory.map_or(u64::MAX, |bytes| bytes.saturating_sub(OWN_BYTES) / 4 * 3);
        Resources {
            threads: if self.threads == 0 { cores() } else { self.threads.min(MAX_THREADS) },
            bytes: self.tables.unwrap_or(DEFAULT_TABLES).min(room).min(LARGEST_TABLES),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_outlasts_a_start_only_until_the_next_move() {
        let mut info = Info::new(Level::STRONGEST, 1);
        for line in ["timeout_turn 60000", "timeout_match 900000", "time_left 900"] {
            info.set(line).unwrap();
        }
        let stop = AtomicBool::new(false);
        info.start_game();
        assert!(info.limits(&stop).time < Duration::from_millis(100));
        info.charge(Duration::from_millis(50));
        info.start_game();
        assert!(info.limits(&stop).time > Duration::from_secs(50));
    }
}
