use std::time::{Duration, Instant};

/// Steps through a record by itself.
#[derive(Default)]
pub struct Autoplay {
    last_step: Option<Instant>,
    /// An index into [`Autoplay::SPEEDS`].
    speed: usize,
}

impl Autoplay {
    /// Speeds in moves per second, in the order in which the button offers them.
    const SPEEDS: [f32; 5] = [1.0, 2.0, 4.0, 0.25, 0.5];

    pub const fn is_running(&self) -> bool {
        self.last_step.is_some()
    }

    pub const fn speed(&self) -> f32 {
        Self::SPEEDS[self.speed]
    }

    pub const fn change_speed(&mut self) {
        self.speed = (self.speed + 1) % Self::SPEEDS.len();
    }

    /// Starts the wait for the next step.
    pub const fn wait_from(&mut self, now: Instant) {
        self.last_step = Some(now);
    }

    pub const fn stop(&mut self) {
        self.last_step = None;
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        Some(self.last_step? + Duration::from_secs_f32(1.0 / self.speed()))
    }
}
