use super::Shape;
use crate::board::Axis;

/// The shape along each axis of a point, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u16);

impl Shapes {
    pub const DEAD: Self = Self(0);
    pub const CODES: usize = 1 << u16::BITS;

    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub fn from_fn(mut shape: impl FnMut(Axis) -> Shape) -> Self {
        Axis::ALL.into_iter().fold(Self::DEAD, |shapes, axis| shapes.with(axis, shape(axis)))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        const BASE: usize = Shape::ALL.len();
        (0..BASE.pow(4))
            .map(|number| Self::from_fn(|axis| Shape::ALL[number / BASE.pow(axis as u32) % BASE]))
    }

    pub const fn code(self) -> usize {
        self.0 as usize
    }

    pub const fn along(self, axis: Axis) -> Shape {
        Shape::from_bits(self.0 >> Self::shift(axis))
    }

    pub const fn with(self, axis: Axis, shape: Shape) -> Self {
        Self(self.0 & !(Shape::MASK << Self::shift(axis)) | (shape as u16) << Self::shift(axis))
    }

    pub fn best_first(self) -> [Shape; 4] {
        let mut shapes = Axis::ALL.map(|axis| self.along(axis));
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        shapes
    }

    const fn shift(axis: Axis) -> u32 {
        Shape::BITS * axis as u32
    }
}
