use std::time::Duration;

use super::{TimeControl, property};

/// One player's clock. It is told the elapsed time, and never reads the system clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    reading: Duration,
    overtime: Option<u32>,
}

impl Clock {
    const LOW: Duration = Duration::from_secs(10);

    pub fn new(control: TimeControl) -> Self {
        Self::showing(control, control.main(), None)
    }

    /// A clock as a record noted it.
    pub(super) fn showing(control: TimeControl, reading: Duration, overtime: Option<u32>) -> Self {
        let overtime = overtime.filter(|&left| left > 0 && control.overtime().is_some());
        let mut clock = Self { control, reading, overtime };
        // With no main time left, overtime has already begun.
        clock.run(Duration::ZERO);
        clock
    }

    pub(super) fn parse(text: &str, control: TimeControl) -> Option<Self> {
        let (reading, overtime) = text.split_once(' ').unwrap_or((text, ""));
        Some(Self::showing(control, property::parse_seconds(reading)?, overtime.parse().ok()))
    }

    /// The clock as text: its seconds, and in overtime the periods or stones left.
    pub(super) fn to_text(self) -> String {
        let reading = property::seconds_text(self.reading);
        self.overtime.map_or_else(|| reading.clone(), |left| format!("{reading} {left}"))
    }

    /// The time left, or in an untimed game the time used.
    pub const fn reading(self) -> Duration {
        self.reading
    }

    /// Once the main time has gone: the periods left, or the stones left to play in this one.
    pub const fn overtime(self) -> Option<u32> {
        self.overtime
    }

    pub fn left(self) -> Option<Duration> {
        (self.control != TimeControl::None).then_some(self.reading)
    }

    pub fn has_run_out(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }

    /// Whether a period or the game is about to be lost.
    pub fn is_low(self) -> bool {
        let allotted = match (self.control.overtime(), self.overtime) {
            (Some(_), None) => return false,
            (Some((_, period)), Some(_)) => period,
            (None, _) => self.control.main(),
        };
        // A short period or main time must not count as low from its start.
        self.left().is_some_and(|left| left <= Self::LOW.min(allotted / 2))
    }

    /// The seconds to display. Time left rounds up, so that 0:00 means that it has run out.
    pub fn face(self) -> u64 {
        let partial = self.left().is_some_and(|left| left.subsec_nanos() > 0);
        self.reading.as_secs() + u64::from(partial)
    }

    /// How long the clock can run before the displayed seconds change.
    pub fn until_next_face(self) -> Duration {
        let fraction = Duration::from_nanos(self.reading.subsec_nanos().into());
        match self.left() {
            Some(_) if !fraction.is_zero() => fraction,
            _ => Duration::from_secs(1) - fraction,
        }
    }

    /// What one move can take without leaving the player short later.
    pub fn share_for_move(self, moves_ahead: u32) -> Duration {
        let share = self.reading / moves_ahead;
        match (self.control, self.overtime) {
            (TimeControl::None, _) => Duration::MAX,
            (TimeControl::Fischer { increment, .. }, _) => {
                (share + increment / 2).min(self.reading / 2)
            }
            (TimeControl::PerMove { .. }, _) | (TimeControl::ByoYomi { .. }, Some(_)) => {
                self.reading / 2
            }
            (TimeControl::ByoYomi { period, .. }, None) => share + period / 2,
            (TimeControl::Canadian { .. }, Some(stones)) => self.reading / stones / 2,
            (TimeControl::Canadian { stones, period, .. }, None) => {
                share + period / stones.get() / 2
            }
            (TimeControl::SuddenDeath { .. }, _) => share,
        }
    }

    pub(super) fn run(&mut self, mut elapsed: Duration) {
        if self.left().is_none() {
            self.reading = self.reading.saturating_add(elapsed);
            return;
        }
        while elapsed >= self.reading
            && let Some((left, period)) = self.next_period()
        {
            elapsed -= self.reading;
            (self.overtime, self.reading) = (Some(left), period);
        }
        self.reading = self.reading.saturating_sub(elapsed);
    }

    /// Resets the per-move time or the byo-yomi period. A step of an opening earns no increment.
    pub(super) const fn renew_period(&mut self) {
        if let (TimeControl::PerMove { each }, _)
        | (TimeControl::ByoYomi { period: each, .. }, Some(_)) = (self.control, self.overtime)
        {
            self.reading = each;
        }
    }

    pub(super) fn finish_move(&mut self) {
        self.renew_period();
        match (self.control, self.overtime) {
            (TimeControl::Fischer { increment, .. }, _) => self.reading += increment,
            (TimeControl::Canadian { stones, period, .. }, Some(1)) => {
                (self.overtime, self.reading) = (Some(stones.get()), period)
            }
            (TimeControl::Canadian { .. }, Some(left)) => self.overtime = Some(left - 1),
            _ => {}
        }
    }

    /// The overtime count and period that follow a reading of zero, or `None` for a loss on time.
    fn next_period(self) -> Option<(u32, Duration)> {
        match (self.control, self.overtime) {
            (control, None) => control.overtime(),
            (TimeControl::ByoYomi { period, .. }, Some(left @ 2..)) => Some((left - 1, period)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The face and overtime after each of these moves, given in seconds.
    fn after_moves(control: &str, moves: &[u64]) -> Vec<(u64, Option<u32>)> {
        let mut clock = Clock::new(TimeControl::parse(control).unwrap());
        let think = |&seconds| {
            clock.run(Duration::from_secs(seconds));
            if !clock.has_run_out() {
                clock.finish_move();
            }
            (clock.face(), clock.overtime())
        };
        moves.iter().map(think).collect()
    }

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
    fn byo_yomi_loses_a_period_only_when_a_move_outlasts_it() {
        let expected = [(10, None), (30, Some(4)), (30, Some(4)), (30, Some(2)), (0, Some(1))];
        assert_eq!(after_moves("byo-yomi 60 4 30", &[50, 20, 29, 65, 60]), expected);
    }

    #[test]
    fn canadian_time_is_renewed_after_its_stones() {
        let expected = [(80, Some(2)), (30, Some(1)), (100, Some(3)), (0, Some(3))];
        assert_eq!(after_moves("canadian 0 3 100", &[20, 50, 29, 100]), expected);
    }
}
