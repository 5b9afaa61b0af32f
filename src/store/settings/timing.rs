use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Within;
use crate::game::TimeControl;

/// The main time. Zero goes straight into overtime.
pub type Minutes = Within<0, 600>;
pub type Amount = Within<1, 600>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TimeChoice {
    #[serde(alias = "untimed")]
    None,
    SuddenDeath,
    Fischer,
    PerMove,
    ByoYomi,
    Canadian,
}

/// The values of every time control, so that switching between them loses none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    pub time: TimeChoice,
    pub minutes: Minutes,
    pub increment: Amount,
    /// The time per move, and also the length of a byo-yomi period.
    pub move_seconds: Amount,
    pub periods: Amount,
    pub canadian_stones: Amount,
    pub canadian_minutes: Amount,
}

impl Timing {
    pub(super) fn untimed(minutes: i32) -> Self {
        Self {
            time: TimeChoice::None,
            minutes: Minutes::clamped(minutes),
            increment: Amount::clamped(5),
            move_seconds: Amount::clamped(30),
            periods: Amount::clamped(3),
            canadian_stones: Amount::clamped(25),
            canadian_minutes: Amount::clamped(10),
        }
    }

    /// The least main time with which the chosen control leaves time to move.
    pub const fn min_minutes(&self) -> i32 {
        if matches!(self.time, TimeChoice::ByoYomi | TimeChoice::Canadian) { 0 } else { 1 }
    }

    pub(super) fn control(&self) -> TimeControl {
        let seconds = |count: i32| Duration::from_secs(count.unsigned_abs().into());
        let count = |amount: Amount| {
            NonZeroU32::new(amount.get().unsigned_abs()).unwrap_or(NonZeroU32::MIN)
        };
        let main = seconds(self.minutes.get().max(self.min_minutes()) * 60);
        let each = seconds(self.move_seconds.get());
        match self.time {
            TimeChoice::None => TimeControl::None,
            TimeChoice::SuddenDeath => TimeControl::SuddenDeath { main },
            TimeChoice::Fischer => {
                TimeControl::Fischer { main, increment: seconds(self.increment.get()) }
            }
            TimeChoice::PerMove => TimeControl::PerMove { each },
            TimeChoice::ByoYomi => {
                TimeControl::ByoYomi { main, periods: count(self.periods), period: each }
            }
            TimeChoice::Canadian => TimeControl::Canadian {
                main,
                stones: count(self.canadian_stones),
                period: seconds(self.canadian_minutes.get() * 60),
            },
        }
    }
}
