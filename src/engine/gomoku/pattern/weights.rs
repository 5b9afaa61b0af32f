//! What an empty point is worth to a side, by the shapes and the threat it offers.

use super::{Shape, Shapes, Threat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Worth {
    /// The point's share of the evaluation when its side is to move.
    pub moving: i16,
    /// Its share when the other side is to move.
    pub waiting: i16,
    /// How much it invites a stone: this orders moves, and the low levels play by it.
    pub urgency: u16,
}

impl Worth {
    pub fn of(shapes: Shapes, threat: Threat) -> Self {
        let parts = shapes.best_first().map(Self::of_shape);
        parts.into_iter().fold(Self::of_threat(threat), |sum, part| Self {
            moving: sum.moving + part.moving,
            waiting: sum.waiting + part.waiting,
            urgency: sum.urgency + part.urgency,
        })
    }

    const fn of_shape(shape: Shape) -> Self {
        let (moving, waiting, urgency) = match shape {
            Shape::Dead | Shape::Foul | Shape::Five => (0, 0, 0),
            Shape::One => (0, 0, 1),
            Shape::Two => (0, 0, 4),
            Shape::OpenTwo => (-1, -1, 12),
            Shape::Three => (5, 5, 12),
            Shape::OpenThree => (29, 20, 32),
            Shape::Four => (65, 58, 28),
            Shape::OpenFour => (65, 58, 40),
        };
        Self { moving, waiting, urgency }
    }

    const fn of_threat(threat: Threat) -> Self {
        let (moving, waiting, urgency) = match threat {
            Threat::Quiet => (0, 0, 0),
            Threat::Build => (0, 0, 0),
            Threat::DoubleBuild => (20, 17, 8),
            Threat::Three => (0, 0, 0),
            Threat::ThreePlus => (50, 41, 20),
            Threat::DoubleThree => (90, 66, 120),
            Threat::Foul => (-100, -66, 0),
            Threat::Four => (0, 0, 0),
            Threat::FourPlus => (66, 66, 20),
            Threat::FourThree => (200, 270, 220),
            Threat::OpenFour => (0, 160, 800),
            Threat::Five => (0, 0, 4000),
        };
        Self { moving, waiting, urgency }
    }
}
