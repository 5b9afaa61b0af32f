//! Tables that turn the stones around an empty point into what a move there would make.

mod arm;
mod feature;
mod shape;
mod shapes;
mod threat;

use std::sync::OnceLock;

use arm::Arm;
pub use feature::{Feature, Features, Motif};
pub use shape::Shape;
use shape::ShapeTable;
pub use shapes::Shapes;
pub use threat::Threat;

use super::Variant;
use super::lines::{REACH, Window};
use crate::board::Stone;

/// The pattern tables of one colour under one rule. Colours with the same rules share tables, to
/// save cache.
#[derive(Clone, Copy)]
pub struct Patterns {
    arms: &'static Arms,
    meanings: &'static Meanings,
}

/// One colour's arm for each side of a window.
struct Arms {
    behind: [Arm; Window::SIDES],
    ahead: [Arm; Window::SIDES],
}

struct Meanings {
    features: [[Feature; Arm::CODES]; Arm::CODES],
    threats: [Threat; Shapes::CODES],
    motifs: Vec<Motif>,
}

impl Patterns {
    /// Builds the tables on first use.
    pub fn of(variant: Variant, stone: Stone) -> Self {
        static ARMS: [OnceLock<Arms>; 2] = [const { OnceLock::new() }; _];
        static MEANINGS: [OnceLock<Box<Meanings>>; Variant::TABLES] =
            [const { OnceLock::new() }; _];
        let meanings = &MEANINGS[variant.table(stone)];
        Self {
            arms: ARMS[stone as usize].get_or_init(|| Arms::new(stone)),
            meanings: meanings.get_or_init(|| Box::new(Meanings::new(variant, stone))),
        }
    }

    pub const fn feature(self, window: Window) -> Feature {
        let (behind, ahead) = (self.arms.behind[window.behind()], self.arms.ahead[window.ahead()]);
        self.meanings.features[behind.code()][ahead.code()]
    }

    pub const fn threat(self, shapes: Shapes) -> Threat {
        self.meanings.threats[shapes.code()]
    }

    /// What each row of the network stands for.
    pub fn motifs(self) -> &'static [Motif] {
        &self.meanings.motifs
    }
}

impl Arms {
    fn new(stone: Stone) -> Self {
        let marks = |side: usize| (0..REACH).map(move |step| (side as u64 >> (2 * step)) & 0b11);
        Self {
            behind: std::array::from_fn(|side| Arm::read(marks(side).rev(), stone)),
            ahead: std::array::from_fn(|side| Arm::read(marks(side), stone)),
        }
    }
}

impl Meanings {
    fn new(variant: Variant, stone: Stone) -> Self {
        let shapes = ShapeTable::new(variant, stone);
        let pairs = || Arm::fullest_first().flat_map(|a| Arm::fullest_first().map(move |b| (a, b)));
        let motif = |(behind, ahead)| Motif::new(behind, ahead, shapes.between(behind, ahead));
        let mut motifs: Vec<_> = pairs().map(motif).collect();
        motifs.sort_unstable();
        motifs.dedup();

        let mut features = [[Feature::default(); Arm::CODES]; Arm::CODES];
        for (behind, ahead) in pairs() {
            let motif = motif((behind, ahead));
            let row = motifs.partition_point(|&other| other < motif);
            features[behind.code()][ahead.code()] = Feature::new(row, motif.shape);
        }
        let mut threats = [Threat::Quiet; Shapes::CODES];
        for shapes in Shapes::all() {
            threats[shapes.code()] = Threat::of(shapes, variant.restricts(stone));
        }
        Self { features, threats, motifs }
    }
}
