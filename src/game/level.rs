use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::Rng;

const TENTHS: u8 = 10;

/// How well the computer plays, from 1 to 10. Match me also uses the tenths in between.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "f64", into = "f64")]
pub struct Level {
    tenths: u8,
}

impl Level {
    pub const RANGE: RangeInclusive<u8> = 1..=10;
    pub const LADDER: [Self; 10] = {
        let (mut ladder, mut index) = ([Self::WEAKEST; 10], 0);
        while index < ladder.len() {
            ladder[index].tenths *= index as u8 + 1;
            index += 1;
        }
        ladder
    };
    pub const WEAKEST: Self = Self { tenths: TENTHS };
    pub const STRONGEST: Self = Self { tenths: *Self::RANGE.end() * TENTHS };

    pub fn new(number: u8) -> Option<Self> {
        Self::RANGE.contains(&number).then(|| Self { tenths: number * TENTHS })
    }

    /// The level that is nearest to `value`.
    pub fn nearest(value: f64) -> Self {
        let tenths = (value * f64::from(TENTHS)).round() as u8;
        Self { tenths }.clamp(Self::WEAKEST, Self::STRONGEST)
    }

    /// The whole levels.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::LADDER.into_iter()
    }

    /// The number of the whole level that this one is, or lies above.
    pub const fn number(self) -> u8 {
        self.tenths / TENTHS
    }

    pub fn value(self) -> f64 {
        f64::from(self.tenths) / f64::from(TENTHS)
    }

    #[must_use]
    pub const fn floor(self) -> Self {
        Self { tenths: self.number() * TENTHS }
    }

    #[must_use]
    pub const fn ceil(self) -> Self {
        Self { tenths: self.tenths.next_multiple_of(TENTHS) }
    }

    /// The next whole level above.
    pub fn next(self) -> Option<Self> {
        Self::new(self.number() + 1)
    }

    /// The whole level that makes one move: level 3.4 makes four in ten as level 4, and the rest
    /// as level 3. The position has no say in that, so a lead is never given away on purpose.
    #[must_use]
    pub fn for_one_move(self, rng: &mut impl Rng) -> Self {
        let tenths = self.tenths % TENTHS;
        let rounds_up = tenths > 0 && rng.random_ratio(tenths.into(), TENTHS.into());
        if rounds_up { self.ceil() } else { self.floor() }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self { tenths: 3 * TENTHS }
    }
}

impl TryFrom<f64> for Level {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        let level = Self::nearest(value);
        (level.value() == value).then_some(level).ok_or("a level is a number from 1 to 10")
    }
}

impl From<Level> for f64 {
    fn from(level: Level) -> Self {
        level.value()
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(0.0).try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    #[test]
    fn a_level_is_written_and_read_to_the_tenth() {
        let read = |text: &str| text.parse::<Level>().ok().map(|it| it.to_string());
        assert_eq!(
            ["3", "3.4", "10.0"].map(read),
            ["3", "3.4", "10"].map(|it| Some(it.to_owned()))
        );
        assert_eq!(["0", "0.9", "10.1", "3.45", "NaN", "-3"].map(read), [const { None }; 6]);
    }

    #[test]
    fn a_level_in_between_shares_its_moves_by_its_tenths() {
        let mut rng = StdRng::seed_from_u64(1);
        let numbers = (0..1000).map(|_| Level::nearest(3.2).for_one_move(&mut rng).number());
        let (threes, fours): (Vec<_>, Vec<_>) = numbers.partition(|&it| it == 3);
        assert!(fours.iter().all(|&it| it == 4) && (760..840).contains(&threes.len()));
    }
}
