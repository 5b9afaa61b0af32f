//! The engine's clock, as far as the controller has told it, and its own count in between.

use std::time::Duration;

/// The time allowed for an answer to reach the controller.
const LAG: Duration = Duration::from_millis(60);

/// Canadian byo-yomi. With one stone to a period it serves for the Japanese kind too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timer {
    period: Duration,
    period_stones: u32,
    left: Duration,
    /// The stones left to play in this period. Zero during the main time.
    stones_left: u32,
}

impl Timer {
    pub fn new(main: Duration, period: Duration, period_stones: u32) -> Self {
        let period_stones = if period.is_zero() { 0 } else { period_stones };
        Self { period, period_stones, left: main, stones_left: 0 }
    }

    pub const fn correct(&mut self, left: Duration, stones_left: u32) {
        (self.left, self.stones_left) = (left, stones_left);
    }

    pub fn for_move(self, moves_ahead: u32) -> Duration {
        let share = match (self.stones_left, self.period.checked_div(self.period_stones)) {
            (0, in_byo_yomi) => self.left / moves_ahead + in_byo_yomi.unwrap_or_default(),
            // Some controllers send the periods left, where each move has a whole one.
            _ if self.period_stones == 1 => self.left,
            (stones, _) => self.left / stones,
        };
        share.mul_f32(0.97).saturating_sub(LAG).max(share / 4)
    }

    /// Whether time that the next move leaves unused can serve a later one.
    pub const fn keeps_what_is_left(self) -> bool {
        match self.stones_left {
            0 => !self.left.is_zero() || self.period_stones != 1,
            stones => stones > 1 && self.period_stones > 1,
        }
    }

    pub fn charge(&mut self, mut taken: Duration) {
        if self.stones_left == 0 && taken >= self.left && self.period_stones > 0 {
            taken -= self.left;
            self.correct(self.period, self.period_stones);
        }
        self.left = self.left.saturating_sub(taken);
        match self.stones_left {
            0 => {}
            1 => self.correct(self.period, self.period_stones),
            _ => self.stones_left -= 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_only_worth_saving_if_a_later_move_can_have_it() {
        let seconds = Duration::from_secs;
        let fresh = |main, period, stones| Timer::new(seconds(main), seconds(period), stones);
        assert!(fresh(60, 0, 0).keeps_what_is_left() && fresh(0, 60, 10).keeps_what_is_left());
        assert!(!fresh(0, 1, 1).keeps_what_is_left());
        let mut timer = fresh(5, 10, 1);
        assert!(timer.keeps_what_is_left());
        timer.charge(seconds(6));
        assert!(!timer.keeps_what_is_left());
    }

    #[test]
    fn a_whole_game_fits_any_kind_of_time() {
        let seconds = Duration::from_secs;
        for (main, period, stones, most) in [(60, 0, 0, 60), (0, 1, 1, 150), (30, 50, 25, 330)] {
            let mut timer = Timer::new(seconds(main), seconds(period), stones);
            let mut total = Duration::ZERO;
            for made in 0..150 {
                let time = timer.for_move((120 - made.min(100)) as u32);
                assert!(timer.stones_left == 0 || time < timer.left);
                timer.charge(time);
                total += time;
            }
            assert!(total < seconds(most) && total > seconds(most).mul_f32(0.8), "{total:?}");
        }
    }
}
