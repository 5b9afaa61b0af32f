use std::fmt;
use std::ops::{Add, Sub};

/// An exact number of points, such as a komi or a margin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    hundredths: i64,
}

impl Score {
    pub const ZERO: Self = Self { hundredths: 0 };
    pub const HALF: Self = Self { hundredths: 50 };

    /// Far more than the largest board is worth.
    const MAX_POINTS: f64 = 10_000.0;

    /// Rounds to the nearest hundredth. `None` if no game could have such a score.
    pub fn from_points(points: f64) -> Option<Self> {
        (points.abs() <= Self::MAX_POINTS)
            .then(|| Self { hundredths: (points * 100.0).round() as i64 })
    }

    /// Takes a decimal comma too, which some programs write.
    pub fn parse(text: &str) -> Option<Self> {
        Self::from_points(text.trim().replace(',', ".").parse().ok()?)
    }

    pub fn points(self) -> f64 {
        self.hundredths as f64 / 100.0
    }

    #[must_use]
    pub const fn abs(self) -> Self {
        Self { hundredths: self.hundredths.abs() }
    }
}

impl From<u32> for Score {
    fn from(points: u32) -> Self {
        Self { hundredths: i64::from(points) * 100 }
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hundredths: self.hundredths + other.hundredths }
    }
}

impl Sub for Score {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { hundredths: self.hundredths - other.hundredths }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}
