//! What a stone would make on one line.

use super::arm::Arm;
use crate::board::Stone;
use crate::engine::gomoku::Variant;

/// Each shape is defined by the best one that a further stone turns it into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    /// No five can ever pass through here.
    #[default]
    Dead,
    One,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// A four that no single stone stops.
    OpenFour,
    /// An overline or two fours on one line, for Black in Renju.
    Foul,
    Five,
}

impl Shape {
    pub const ALL: [Self; 10] = [
        Self::Dead,
        Self::One,
        Self::Two,
        Self::OpenTwo,
        Self::Three,
        Self::OpenThree,
        Self::Four,
        Self::OpenFour,
        Self::Foul,
        Self::Five,
    ];

    pub const BITS: u32 = 4;
    pub const MASK: u16 = (1 << Self::BITS) - 1;

    /// The shape whose number is in the lowest bits.
    pub const fn from_bits(bits: u16) -> Self {
        let number = (bits & Self::MASK) as usize;
        if number < Self::ALL.len() { Self::ALL[number] } else { Self::Dead }
    }

    /// The shape that is one stone short of this one.
    const fn predecessor(self) -> Self {
        match self {
            Self::Dead | Self::Foul => Self::Dead,
            Self::One | Self::Two | Self::OpenTwo => Self::One,
            Self::Three => Self::Two,
            Self::OpenThree => Self::OpenTwo,
            Self::Four => Self::Three,
            Self::OpenFour => Self::OpenThree,
            Self::Five => Self::Four,
        }
    }
}

/// The shape between every two arms, for one colour under one rule.
pub struct ShapeTable([[Shape; Arm::CODES]; Arm::CODES]);

impl ShapeTable {
    pub fn new(rule: Variant, stone: Stone) -> Self {
        let mut table = Self([[Shape::Dead; Arm::CODES]; Arm::CODES]);
        for behind in Arm::fullest_first() {
            for ahead in Arm::fullest_first() {
                table.0[behind.code()][ahead.code()] =
                    table.derive(Row(behind, ahead), rule, stone);
            }
        }
        table
    }

    pub const fn between(&self, behind: Arm, ahead: Arm) -> Shape {
        self.0[behind.code()][ahead.code()]
    }

    /// Works out a row's shape from those of the fuller rows, which must be known already.
    fn derive(&self, row: Row, rule: Variant, stone: Stone) -> Shape {
        if row.wins(rule, stone) {
            return Shape::Five;
        }
        if rule.restricts(stone) && row.run() > 5 {
            return Shape::Foul;
        }
        let best = row
            .grown()
            .map(|next| self.between(next.0, next.1).predecessor())
            .max()
            .unwrap_or_default();
        let still_wins = |row: Row| row.grown().any(|next| next.wins(rule, stone));
        if best != Shape::Four || !row.cut().all(still_wins) {
            best
        } else if rule.restricts(stone) && row.run() < 4 {
            Shape::Foul
        } else {
            Shape::OpenFour
        }
    }
}

/// An own stone and the arms on either side of it.
#[derive(Clone, Copy)]
struct Row(Arm, Arm);

impl Row {
    fn run(self) -> u32 {
        self.0.run() + 1 + self.1.run()
    }

    fn wins(self, rule: Variant, stone: Stone) -> bool {
        let is_shut = rule.is_caro() && self.0.is_shut() && self.1.is_shut();
        (self.run() == 5 && !is_shut) || (self.run() > 5 && rule.overline_wins(stone))
    }

    fn grown(self) -> impl Iterator<Item = Self> {
        self.changed(Arm::grown)
    }

    fn cut(self) -> impl Iterator<Item = Self> {
        self.changed(Arm::cut)
    }

    fn changed<I: Iterator<Item = Arm>>(self, change: fn(Arm) -> I) -> impl Iterator<Item = Self> {
        let Self(behind, ahead) = self;
        let changed_behind = change(behind).map(move |behind| Self(behind, ahead));
        changed_behind.chain(change(ahead).map(move |ahead| Self(behind, ahead)))
    }
}
