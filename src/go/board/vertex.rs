use std::ops::{Index, IndexMut};

use crate::board::Point;
use crate::go::SIDES;

const MAX_SIDE: u16 = *SIDES.end() as u16;
/// One column of border serves as the right edge of a row and the left edge of the next.
const STRIDE: u16 = MAX_SIDE + 1;
/// A power of two, so that a mask can stand in for the bounds check.
const VERTICES: usize = (STRIDE * (MAX_SIDE + 2) + 1).next_power_of_two() as usize;

/// A point as an index into a board with a border, so that each has four neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vertex(u16);

impl Vertex {
    pub const fn neighbours(self) -> [Self; 4] {
        [Self(self.0 - STRIDE), Self(self.0 - 1), Self(self.0 + 1), Self(self.0 + STRIDE)]
    }

    pub const fn diagonals(self) -> [Self; 4] {
        let (above, below) = (self.0 - STRIDE, self.0 + STRIDE);
        [Self(above - 1), Self(above + 1), Self(below - 1), Self(below + 1)]
    }

    pub const fn number(self) -> u16 {
        self.0
    }
}

impl From<Point> for Vertex {
    fn from(point: Point) -> Self {
        Self((u16::from(point.y) + 1) * STRIDE + u16::from(point.x) + 1)
    }
}

impl From<Vertex> for Point {
    fn from(vertex: Vertex) -> Self {
        Self::new((vertex.0 % STRIDE - 1) as u8, (vertex.0 / STRIDE - 1) as u8)
    }
}

/// One value for each vertex, the border included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByVertex<T>([T; VERTICES]);

impl<T: Copy + Default> Default for ByVertex<T> {
    fn default() -> Self {
        Self([T::default(); VERTICES])
    }
}

impl<T> Index<Vertex> for ByVertex<T> {
    type Output = T;

    fn index(&self, vertex: Vertex) -> &T {
        &self.0[usize::from(vertex.0) % VERTICES]
    }
}

impl<T> IndexMut<Vertex> for ByVertex<T> {
    fn index_mut(&mut self, vertex: Vertex) -> &mut T {
        &mut self.0[usize::from(vertex.0) % VERTICES]
    }
}
