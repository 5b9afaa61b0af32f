//! Tables that turn the stones around an empty point into what a move there would make.

mod arm;
mod shape;
mod threat;
mod weights;

use std::sync::OnceLock;

pub use shape::Shape;
use shape::ShapeTable;
pub use threat::Threat;
pub use weights::Worth;

use super::lines::Window;
use crate::board::{ByStone, Stone};
use crate::gomoku::Rule;

/// What one empty point offers one side. An occupied point has the default, which is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prospect {
    /// One for each axis.
    pub shapes: [Shape; 4],
    pub threat: Threat,
    pub worth: Worth,
}

/// The tables of one colour under one rule.
pub struct Patterns {
    shapes: Box<ShapeTable>,
    /// Every combination of four shapes, read as the digits of the index.
    prospects: Box<[Prospect]>,
}

impl Patterns {
    const BASE: usize = Shape::ALL.len();

    /// Builds a rule's tables on first use.
    pub fn of(rule: Rule) -> &'static ByStone<Self> {
        static TABLES: [OnceLock<ByStone<Patterns>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| ByStone::from_fn(|stone| Self::new(rule, stone)))
    }

    fn new(rule: Rule, stone: Stone) -> Self {
        let prospect = |index: usize| {
            let digit = |place| index / Self::BASE.pow(place) % Self::BASE;
            let shapes = [3, 2, 1, 0].map(|place| Shape::ALL[digit(place)]);
            let threat = Threat::of(shapes, rule.restricts(stone));
            Prospect { shapes, threat, worth: Worth::of(shapes, threat) }
        };
        Self {
            shapes: Box::new(ShapeTable::new(rule, stone)),
            prospects: (0..Self::BASE.pow(4)).map(prospect).collect(),
        }
    }

    pub fn shape(&self, window: Window) -> Shape {
        self.shapes.shape(window)
    }

    pub fn prospect(&self, shapes: [Shape; 4]) -> Prospect {
        self.prospects[shapes.iter().fold(0, |index, &shape| index * Self::BASE + shape as usize)]
    }
}
