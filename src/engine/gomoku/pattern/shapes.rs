use super::Shape;
use crate::board::Axis;

/// The shape along each axis of a point, a byte each.
///
/// It is one word, because reading an array whole just after changing a byte stalls the processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u32);

impl Shapes {
    pub const DEAD: Self = Self(0);
    const BASE: usize = Shape::ALL.len();

    pub fn from_fn(mut shape: impl FnMut(Axis) -> Shape) -> Self {
        Self(u32::from_le_bytes(Axis::ALL.map(|axis| shape(axis) as u8)))
    }

    /// Every combination, in the order of [`Shapes::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::BASE.pow(4)).map(|index| {
            Self::from_fn(|axis| Shape::ALL[index / Self::BASE.pow(3 - axis as u32) % Self::BASE])
        })
    }

    /// The four shapes, read as the digits of one number.
    pub fn index(self) -> usize {
        self.0
            .to_le_bytes()
            .into_iter()
            .fold(0, |index, digit| index * Self::BASE + usize::from(digit))
    }

    pub const fn along(self, axis: Axis) -> Shape {
        Shape::ALL[self.0.to_le_bytes()[axis as usize] as usize]
    }

    pub const fn with(self, axis: Axis, shape: Shape) -> Self {
        let shift = u8::BITS * axis as u32;
        Self(self.0 & !(0xFF << shift) | (shape as u32) << shift)
    }

    pub fn best_first(self) -> [Shape; 4] {
        let mut shapes = Axis::ALL.map(|axis| self.along(axis));
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        shapes
    }
}
