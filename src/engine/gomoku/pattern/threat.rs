use super::{Shape, Shapes};

/// What a stone would make on all four lines together, from least to most pressing.
///
/// Threes are open threes. "Plus" is a second line with an open two or a closed three on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    Quiet,
    /// An open two or a closed three.
    Build,
    DoubleBuild,
    Three,
    ThreePlus,
    DoubleThree,
    /// Looks forbidden. Only the referee can tell, because a three may be false.
    Foul,
    Four,
    FourPlus,
    FourThree,
    /// An open four or two fours: a five follows, whatever the reply.
    OpenFour,
    Five,
}

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;

    /// `restricted` says that the stone is Black's in Renju.
    pub fn of(shapes: Shapes, restricted: bool) -> Self {
        use Shape::{Five, Foul, Four, OpenFour, OpenThree, OpenTwo, Three};

        match shapes.best_first() {
            [Five, ..] => Self::Five,
            [Foul, ..] => Self::Foul,
            [_, Four | OpenFour, ..] if restricted => Self::Foul,
            [OpenThree, OpenThree, ..] | [_, OpenThree, OpenThree, _] if restricted => Self::Foul,
            [OpenFour, ..] | [Four, Four, ..] => Self::OpenFour,
            [Four, OpenThree, ..] => Self::FourThree,
            [Four, OpenTwo | Three, ..] => Self::FourPlus,
            [Four, ..] => Self::Four,
            [OpenThree, OpenThree, ..] => Self::DoubleThree,
            [OpenThree, OpenTwo | Three, ..] => Self::ThreePlus,
            [OpenThree, ..] => Self::Three,
            [_, OpenTwo | Three, ..] => Self::DoubleBuild,
            [OpenTwo | Three, ..] => Self::Build,
            _ => Self::Quiet,
        }
    }
}
