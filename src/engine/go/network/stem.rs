//! The first layer. Its inputs are ones and zeros, and few are ones, so it only adds up weights.

use super::kernels::{Kernel, Vectors};
use super::{Block, Inputs, Matrix, PLANES};
use crate::board::{Point, Size};
use crate::engine::Processor;

/// The plane that is one at every point of the board.
const BOARD_PLANE: usize = 0;

#[derive(Clone, Debug)]
pub struct Stem {
    /// How far the filter extends from its centre.
    reach: usize,
    /// For each plane, what a one adds to the points around it, row by row.
    stamps: Matrix,
    /// What the board's own plane adds to a point, for each [`Stem::room`] that it can have.
    edges: Matrix,
}

impl Stem {
    /// `side` is odd, and `weights` has a row for each plane under each tap, the taps row by row.
    pub fn new(side: usize, weights: &Matrix) -> Self {
        let (reach, taps, channels) = (side / 2, side * side, weights.columns());
        let weight =
            |tap: usize, plane: usize, channel: usize| weights.row(tap * PLANES + plane)[channel];
        let stamp = |row: usize, channel| weight(taps - 1 - row % taps, row / taps, channel);
        let edge = |row: usize, channel| {
            let [left, right, up, down] =
                [3, 2, 1, 0].map(|digit| row / (reach + 1).pow(digit) % (reach + 1));
            let line = |y| (reach - left..=reach + right).map(move |x| y * side + x);
            let inside = (reach - up..=reach + down).flat_map(line);
            inside.map(|tap| weight(tap, BOARD_PLANE, channel)).sum()
        };
        Self {
            reach,
            stamps: Matrix::from_fn(PLANES * taps, channels, stamp),
            edges: Matrix::from_fn((reach + 1).pow(4), channels, edge),
        }
    }

    /// The boards must all have this size.
    pub fn apply(&self, processor: Processor, size: Size, batch: &[Inputs]) -> Matrix {
        Sums { stem: self, size, batch }.run_on(processor)
    }

    /// How many points within reach lie to the left of a point, to its right, above and below it.
    #[inline(always)]
    fn room(&self, size: Size, Point { x, y }: Point) -> [usize; 4] {
        let room = [x, size.width() - 1 - x, y, size.height() - 1 - y];
        room.map(|room| self.reach.min(room.into()))
    }

    #[inline(always)]
    fn stamp<V: Vectors>(&self, v: V, size: Size, point: Point, plane: usize, sums: &mut [Block]) {
        let (reach, side, width) = (self.reach, 2 * self.reach + 1, self.stamps.width());
        let [left, right, up, down] = self.room(size, point);
        let (board_width, length) = (usize::from(size.width()), (left + 1 + right) * width);
        let corner = size.index(point) - up * board_width - left;
        for line in 0..up + 1 + down {
            let first = (plane * side + reach - up + line) * side + reach - left;
            let weights = &self.stamps.blocks()[first * width..][..length];
            let sums = &mut sums[(corner + line * board_width) * width..][..length];
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum = v.store(v.add(v.load(sum), v.load(weight)));
            }
        }
    }
}

struct Sums<'a> {
    stem: &'a Stem,
    size: Size,
    batch: &'a [Inputs],
}

impl Kernel for Sums<'_> {
    type Output = Matrix;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Matrix {
        let Self { stem, size, batch } = self;
        let mut output = Matrix::scratch(batch.len() * size.area(), stem.stamps.columns());
        let (width, edges) = (output.width(), stem.edges.blocks());
        for (inputs, sums) in
            batch.iter().zip(output.blocks_mut().chunks_exact_mut(size.area() * width))
        {
            for (point, sums) in size.points().zip(sums.chunks_exact_mut(width)) {
                let row =
                    stem.room(size, point).iter().fold(0, |row, it| row * (stem.reach + 1) + it);
                sums.copy_from_slice(&edges[row * width..][..width]);
            }
            for (point, planes) in size.points().zip(&inputs.planes) {
                let mut rest = planes & !(1 << BOARD_PLANE);
                while rest != 0 {
                    stem.stamp(vectors, size, point, rest.trailing_zeros() as usize, sums);
                    rest &= rest - 1;
                }
            }
        }
        output
    }
}
