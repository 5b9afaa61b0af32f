//! What a stone would make on one line.

use super::arm::Arm;
use crate::board::Stone;
use crate::engine::gomoku::lines::{REACH, Window};
use crate::gomoku::Rule;

/// Each shape is defined by the best one that a further stone turns it into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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

/// The shape of every window, for one colour under one rule.
pub struct ShapeTable {
    behind: [Arm; Window::SIDES],
    ahead: [Arm; Window::SIDES],
    shapes: [[Shape; Arm::CODES]; Arm::CODES],
}

impl ShapeTable {
    pub fn new(rule: Rule, stone: Stone) -> Self {
        let marks = |side: usize| (0..REACH).map(move |step| (side as u64 >> (2 * step)) & 0b11);
        let mut table = Self {
            behind: std::array::from_fn(|side| Arm::read(marks(side).rev(), stone)),
            ahead: std::array::from_fn(|side| Arm::read(marks(side), stone)),
            shapes: [[Shape::Dead; Arm::CODES]; Arm::CODES],
        };
        for behind in Arm::fullest_first() {
            for ahead in Arm::fullest_first() {
                let shape = table.derive(Row(behind, ahead), rule, stone);
                table.shapes[behind.code()][ahead.code()] = shape;
            }
        }
        table
    }

    pub const fn shape(&self, window: Window) -> Shape {
        self.known(Row(self.behind[window.behind()], self.ahead[window.ahead()]))
    }

    const fn known(&self, Row(behind, ahead): Row) -> Shape {
        self.shapes[behind.code()][ahead.code()]
    }

    /// Works out a row's shape from those of the fuller rows, which must be known already.
    fn derive(&self, row: Row, rule: Rule, stone: Stone) -> Shape {
        if row.wins(rule, stone) {
            return Shape::Five;
        }
        if rule.restricts(stone) && row.run() > 5 {
            return Shape::Foul;
        }
        let best = row.grown().map(|next| self.known(next).predecessor()).max().unwrap_or_default();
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

    fn wins(self, rule: Rule, stone: Stone) -> bool {
        let long_enough = self.run() == 5 || (self.run() > 5 && rule.overline_wins(stone));
        long_enough && !(rule == Rule::Caro && self.0.is_shut() && self.1.is_shut())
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
