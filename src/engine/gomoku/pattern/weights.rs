//! What an empty point is worth to a side, by the shapes and the threat it offers.
//!
//! The numbers were fitted to self-play games, then rounded. Those of the rare threats were raised
//! by judgement, because the low levels have no search to tell them what is decisive.

use super::{Shape, Shapes, Threat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Worth {
    /// The point's share of the evaluation when its side is to move.
    pub moving: i16,
    /// Its share when the other side is to move.
    pub waiting: i16,
    /// How urgent it is for its side to play there.
    pub attack: u16,
    /// How urgent it is for the other side to get there first.
    pub defence: u16,
}

impl Worth {
    pub fn of(shapes: Shapes, threat: Threat) -> Self {
        let parts = shapes.best_first().map(Self::of_shape);
        parts.into_iter().fold(Self::of_threat(threat), |sum, part| Self {
            moving: sum.moving + part.moving,
            waiting: sum.waiting + part.waiting,
            attack: sum.attack + part.attack,
            defence: sum.defence + part.defence,
        })
    }

    const fn of_shape(shape: Shape) -> Self {
        let (moving, waiting, attack, defence) = match shape {
            Shape::Dead | Shape::Foul | Shape::Five => (0, 0, 0, 0),
            Shape::One => (0, 0, 4, 3),
            Shape::Two => (1, 1, 17, 4),
            Shape::OpenTwo => (1, 1, 48, 18),
            Shape::Three => (11, 11, 60, 30),
            Shape::OpenThree => (40, 30, 133, 81),
            Shape::Four => (80, 70, 130, 92),
            Shape::OpenFour => (80, 70, 160, 160),
        };
        Self { moving, waiting, attack, defence }
    }

    const fn of_threat(threat: Threat) -> Self {
        let (moving, waiting, attack, defence) = match threat {
            Threat::Quiet | Threat::Build | Threat::Three | Threat::Four => (0, 0, 0, 0),
            Threat::DoubleBuild => (20, 14, 14, 2),
            Threat::ThreePlus => (50, 40, 22, 17),
            Threat::DoubleThree => (70, 60, 220, 150),
            Threat::Foul => (-120, -60, 0, 0),
            Threat::FourPlus => (76, 84, 22, 32),
            Threat::FourThree => (220, 340, 600, 300),
            Threat::OpenFour => (0, 200, 3000, 1200),
            Threat::Five => (0, 0, 20_000, 10_000),
        };
        Self { moving, waiting, attack, defence }
    }
}
