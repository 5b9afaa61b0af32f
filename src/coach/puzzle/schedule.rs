use chrono::{Days, NaiveDate};

/// The wait after each clean solution in a row. After the last, a puzzle is learned.
const DAYS: [u64; 5] = [1, 3, 7, 21, 60];

/// Spaced repetition: when a puzzle from the player's own mistakes is next due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub due: NaiveDate,
    pub streak: u8,
}

impl Schedule {
    pub fn new(today: NaiveDate) -> Self {
        Self { due: today + Days::new(DAYS[0]), streak: 0 }
    }

    /// The schedule after an attempt, or `None` once learned. An early success changes nothing.
    #[must_use]
    pub fn after(self, today: NaiveDate, was_clean: bool) -> Option<Self> {
        if !was_clean {
            return Some(Self::new(today));
        } else if today < self.due {
            return Some(self);
        }
        let streak = self.streak.saturating_add(1);
        Some(Self { due: today + Days::new(*DAYS.get(usize::from(streak))?), streak })
    }
}
