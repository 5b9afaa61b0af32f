//! Tables that turn the stones around an empty point into what a move there would make.

mod arm;
mod shape;
mod shapes;
mod threat;
mod weights;

use std::sync::OnceLock;

pub use shape::Shape;
use shape::ShapeTable;
pub use shapes::Shapes;
pub use threat::Threat;
pub use weights::Worth;

use super::lines::Window;
use crate::board::Stone;
use crate::gomoku::Rule;

/// What one empty point offers one side. An occupied point has the default, which is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prospect {
    pub shapes: Shapes,
    pub threat: Threat,
    pub worth: Worth,
}

/// The tables of one colour under one rule.
pub struct Patterns {
    shapes: Box<ShapeTable>,
    /// By [`Shapes::index`].
    prospects: Box<[Prospect]>,
}

impl Patterns {
    /// Builds the tables on first use.
    pub fn of(rule: Rule, stone: Stone) -> &'static Self {
        static TABLES: [[OnceLock<Patterns>; 2]; Rule::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        TABLES[rule as usize][stone as usize].get_or_init(|| Self::new(rule, stone))
    }

    fn new(rule: Rule, stone: Stone) -> Self {
        let prospect = |shapes| {
            let threat = Threat::of(shapes, rule.restricts(stone));
            Prospect { shapes, threat, worth: Worth::of(shapes, threat) }
        };
        Self {
            shapes: Box::new(ShapeTable::new(rule, stone)),
            prospects: Shapes::all().map(prospect).collect(),
        }
    }

    pub fn shape(&self, window: Window) -> Shape {
        self.shapes.shape(window)
    }

    pub fn prospect(&self, shapes: Shapes) -> Prospect {
        self.prospects[shapes.index()]
    }
}
