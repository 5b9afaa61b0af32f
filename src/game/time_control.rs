use std::fmt;
use std::num::NonZeroU32;
use std::time::Duration;

use super::property::{parse_seconds, seconds_text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    None,
    SuddenDeath {
        main: Duration,
    },
    Fischer {
        main: Duration,
        increment: Duration,
    },
    PerMove {
        each: Duration,
    },
    /// Japanese byo-yomi: after the main time, a period is lost only when a move outlasts it.
    ByoYomi {
        main: Duration,
        periods: NonZeroU32,
        period: Duration,
    },
    /// After the main time, so many stones must be played in each period.
    Canadian {
        main: Duration,
        stones: NonZeroU32,
        period: Duration,
    },
}

impl TimeControl {
    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let time = parse_seconds;
        let period = |text| time(text).filter(|period| !period.is_zero());
        let control = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["sudden-death", main] => Self::SuddenDeath { main: time(main)? },
            ["fischer", main, increment] => {
                Self::Fischer { main: time(main)?, increment: time(increment)? }
            }
            ["per-move", each] => Self::PerMove { each: time(each)? },
            ["byo-yomi", main, periods, each] => Self::ByoYomi {
                main: time(main)?,
                periods: periods.parse().ok()?,
                period: period(each)?,
            },
            ["canadian", main, stones, each] => Self::Canadian {
                main: time(main)?,
                stones: stones.parse().ok()?,
                period: period(each)?,
            },
            _ => return None,
        };
        let has_time = !control.main().is_zero() || control.overtime().is_some();
        has_time.then_some(control)
    }

    /// What the clock starts from.
    pub(super) const fn main(self) -> Duration {
        match self {
            Self::None => Duration::ZERO,
            Self::PerMove { each } => each,
            Self::SuddenDeath { main }
            | Self::Fischer { main, .. }
            | Self::ByoYomi { main, .. }
            | Self::Canadian { main, .. } => main,
        }
    }

    /// The periods or stones that overtime begins with, and the length of a period.
    pub const fn overtime(self) -> Option<(u32, Duration)> {
        match self {
            Self::ByoYomi { periods: count, period, .. }
            | Self::Canadian { stones: count, period, .. } => Some((count.get(), period)),
            _ => None,
        }
    }

    /// SGF's `TM` and `OT`, for other programs.
    pub(super) fn standard_values(self) -> (Option<String>, Option<String>) {
        let overtime = match self {
            Self::None => return (None, None),
            Self::PerMove { each } => {
                return (Some("0".into()), Some(format!("{} simple", seconds_text(each))));
            }
            Self::SuddenDeath { .. } => None,
            Self::Fischer { increment, .. } => Some(format!("{} fischer", seconds_text(increment))),
            Self::ByoYomi { periods, period, .. } => {
                Some(format!("{periods}x{} byo-yomi", seconds_text(period)))
            }
            Self::Canadian { stones, period, .. } => {
                Some(format!("{stones}/{} Canadian", seconds_text(period)))
            }
        };
        (Some(seconds_text(self.main())), overtime)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let main = seconds_text(self.main());
        match *self {
            Self::None => f.write_str("none"),
            Self::SuddenDeath { .. } => write!(f, "sudden-death {main}"),
            Self::Fischer { increment, .. } => {
                write!(f, "fischer {main} {}", seconds_text(increment))
            }
            Self::PerMove { .. } => write!(f, "per-move {main}"),
            Self::ByoYomi { periods, period, .. } => {
                write!(f, "byo-yomi {main} {periods} {}", seconds_text(period))
            }
            Self::Canadian { stones, period, .. } => {
                write!(f, "canadian {main} {stones} {}", seconds_text(period))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_that_nobody_could_move_under_is_not_read() {
        for text in [
            "per-move 0",
            "sudden-death -1",
            "fischer 60",
            "fischer NaN 1",
            "byo-yomi 9 0 30",
            "canadian 9 5 0",
            "hourglass 5",
        ] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }
}
