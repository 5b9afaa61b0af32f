use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// How well the computer plays, from 1 to 10.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "u8")]
pub struct Level(u8);

impl Level {
    pub const RANGE: RangeInclusive<u8> = 1..=10;
    pub const LADDER: [Self; 10] =
        [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8), Self(9), Self(10)];
    pub const STRONGEST: Self = Self(*Self::RANGE.end());

    pub fn new(number: u8) -> Option<Self> {
        Self::RANGE.contains(&number).then_some(Self(number))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::LADDER.into_iter()
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// The level `by` steps up or down, or this one if that is out of range.
    #[must_use]
    pub fn shifted(self, by: i8) -> Self {
        Self::new(self.0.saturating_add_signed(by)).unwrap_or(self)
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl TryFrom<u8> for Level {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::new(number).ok_or("a level is a number from 1 to 10")
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(0u8).try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
