//! How a point strikes someone who does not look ahead.
//!
//! The numbers were fitted to self-play games, then rounded. Those of the rare threats were raised
//! by judgement, because the low levels have no search to tell them what is decisive.

use super::pattern::{Shape, Shapes, Threat};

#[derive(Clone, Copy)]
pub struct Urgency {
    /// How urgent it is for its side to play there.
    pub attack: u16,
    /// How urgent it is for the other side to get there first.
    pub defence: u16,
}

impl Urgency {
    pub fn of(shapes: Shapes, threat: Threat) -> Self {
        let parts = shapes.best_first().map(Self::of_shape);
        parts.into_iter().fold(Self::of_threat(threat), |sum, part| Self {
            attack: sum.attack + part.attack,
            defence: sum.defence + part.defence,
        })
    }

    const fn of_shape(shape: Shape) -> Self {
        let (attack, defence) = match shape {
            Shape::Dead | Shape::Foul | Shape::Five => (0, 0),
            Shape::One => (4, 3),
            Shape::Two => (17, 4),
            Shape::OpenTwo => (48, 18),
            Shape::Three => (60, 30),
            Shape::OpenThree => (133, 81),
            Shape::Four => (130, 92),
            Shape::OpenFour => (160, 160),
        };
        Self { attack, defence }
    }

    const fn of_threat(threat: Threat) -> Self {
        let (attack, defence) = match threat {
            Threat::Quiet | Threat::Build | Threat::Three | Threat::Foul | Threat::Four => (0, 0),
            Threat::DoubleBuild => (14, 2),
            Threat::ThreePlus => (22, 17),
            Threat::DoubleThree => (220, 150),
            Threat::FourPlus => (22, 32),
            Threat::FourThree => (600, 300),
            Threat::OpenFour => (3000, 1200),
            Threat::Five => (20_000, 10_000),
        };
        Self { attack, defence }
    }
}
