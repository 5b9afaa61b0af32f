use std::fmt;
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
}

impl TimeControl {
    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let kind = words.next()?;
        let mut time = || parse_seconds(words.next()?);
        let control = match kind {
            "sudden-death" => Self::SuddenDeath { main: time()? },
            "fischer" => Self::Fischer { main: time()?, increment: time()? },
            "per-move" => Self::PerMove { each: time()? },
            _ => return None,
        };
        (!Clock::new(control).has_run_out()).then_some(control)
    }

    /// SGF's `TM` and `OT`, for other programs.
    pub(super) fn standard_values(self) -> (Option<String>, Option<String>) {
        let overtime = |time, kind| Some(format!("{} {kind}", seconds_text(time)));
        match self {
            Self::None => (None, None),
            Self::SuddenDeath { main } => (Some(seconds_text(main)), None),
            Self::Fischer { main, increment } => {
                (Some(seconds_text(main)), overtime(increment, "fischer"))
            }
            Self::PerMove { each } => (Some("0".into()), overtime(each, "simple")),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::None => f.write_str("none"),
            Self::SuddenDeath { main } => write!(f, "sudden-death {}", seconds_text(main)),
            Self::Fischer { main, increment } => {
                write!(f, "fischer {} {}", seconds_text(main), seconds_text(increment))
            }
            Self::PerMove { each } => write!(f, "per-move {}", seconds_text(each)),
        }
    }
}

/// One player's time. It is told how much has passed; it never looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    reading: Duration,
}

impl Clock {
    const LOW: Duration = Duration::from_secs(10);

    pub const fn new(control: TimeControl) -> Self {
        let reading = match control {
            TimeControl::None => Duration::ZERO,
            TimeControl::SuddenDeath { main } | TimeControl::Fischer { main, .. } => main,
            TimeControl::PerMove { each } => each,
        };
        Self { control, reading }
    }

    /// The time left, or in an untimed game the time used.
    pub const fn reading(self) -> Duration {
        self.reading
    }

    pub fn left(self) -> Option<Duration> {
        (self.control != TimeControl::None).then_some(self.reading)
    }

    pub fn has_run_out(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }

    pub fn is_low(self) -> bool {
        // A short allowance is not low from its first moment.
        let threshold = Self::LOW.min(Self::new(self.control).reading / 2);
        self.left().is_some_and(|left| left <= threshold)
    }

    /// The seconds on its face. Time left rounds up, so that 0:00 means that it has run out.
    pub fn face(self) -> u64 {
        let partial = self.left().is_some_and(|left| left.subsec_nanos() > 0);
        self.reading.as_secs() + u64::from(partial)
    }

    /// How long it can run before its face changes.
    pub fn until_next_face(self) -> Duration {
        let fraction = Duration::from_nanos(self.reading.subsec_nanos().into());
        match self.left() {
            Some(_) if !fraction.is_zero() => fraction,
            _ => Duration::from_secs(1) - fraction,
        }
    }

    /// What one move can take without leaving the player short later.
    pub fn share_for_move(self) -> Duration {
        match self.control {
            TimeControl::None => Duration::MAX,
            TimeControl::SuddenDeath { .. } => self.reading / 25,
            TimeControl::Fischer { increment, .. } => {
                (self.reading / 25 + increment / 2).min(self.reading / 2)
            }
            TimeControl::PerMove { .. } => self.reading / 2,
        }
    }

    pub(super) fn set(&mut self, reading: Duration) {
        self.reading = reading;
    }

    pub(super) fn run(&mut self, elapsed: Duration) {
        self.reading = match self.left() {
            Some(left) => left.saturating_sub(elapsed),
            None => self.reading.saturating_add(elapsed),
        };
    }

    pub(super) fn finish_move(&mut self) {
        match self.control {
            TimeControl::Fischer { increment, .. } => self.reading += increment,
            TimeControl::PerMove { each } => self.reading = each,
            TimeControl::None | TimeControl::SuddenDeath { .. } => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_face_changes_exactly_when_promised() {
        let timed = TimeControl::SuddenDeath { main: Duration::from_secs(60) };
        for (control, faces) in [(timed, [60, 59]), (TimeControl::None, [0, 1])] {
            let mut clock = Clock::new(control);
            clock.run(Duration::from_millis(300));
            assert_eq!(
                (clock.face(), clock.until_next_face()),
                (faces[0], Duration::from_millis(700))
            );
            clock.run(clock.until_next_face());
            assert_eq!((clock.face(), clock.until_next_face()), (faces[1], Duration::from_secs(1)));
        }
    }

    #[test]
    fn a_control_that_nobody_could_move_under_is_not_read() {
        for text in ["per-move 0", "sudden-death -1", "fischer 60", "fischer NaN 1", "hourglass 5"]
        {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }
}
