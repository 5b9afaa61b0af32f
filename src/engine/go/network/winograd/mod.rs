//! 3×3 convolutions by Winograd's method, in tiles of 5×5 points.
//!
//! A tile takes 49 multiplications for each pair of channels where the direct way takes 225. Five
//! suits Go, since 9, 13 and 19 all fall just short of a multiple of it.

mod filters;
mod transforms;

use bytemuck::{cast_slice, cast_slice_mut};
use filters::{Filters, Floats, Quantised, Transformation};
use transforms::{across, analyse_line, synthesise_line};

use super::Matrix;
use super::blocks::{Block, Blocks};
use super::kernels::{Kernel, Vectors};
use super::panel::Product;
use crate::board::Size;
use crate::engine::Processor;

const TILE: usize = 5;
/// The side of the patch that a tile depends on.
const PATCH: usize = TILE + 2;
/// The terms of a tile's spectrum.
pub const TERMS: usize = PATCH * PATCH;

pub fn tiles(size: Size) -> usize {
    usize::from(size.width()).div_ceil(TILE) * usize::from(size.height()).div_ceil(TILE)
}

#[derive(Clone, Debug)]
pub struct Winograd {
    outputs: usize,
    filters: Precision,
}

#[derive(Clone, Debug)]
enum Precision {
    Floats(Floats),
    Quantised(Quantised),
}

impl Winograd {
    /// `weights` has a row for each input under each tap, the taps row by row.
    pub fn new(processor: Processor, weights: &Matrix) -> Self {
        let filters = Precision::Floats(Transformation(weights).run_on(processor));
        Self { outputs: weights.columns(), filters }
    }

    /// Rounds the filters to 16 bits. From then on, no input may be negative.
    pub fn quantise(&mut self) {
        if let Precision::Floats(floats) = &self.filters {
            self.filters = Precision::Quantised(Quantised::of(floats));
        }
    }

    pub const fn outputs(&self) -> usize {
        self.outputs
    }

    pub fn apply(&self, processor: Processor, size: Size, input: &Matrix) -> Matrix {
        let outputs = self.outputs;
        match &self.filters {
            Precision::Floats(filters) => {
                Application { filters, outputs, size, input }.run_on(processor)
            }
            Precision::Quantised(filters) => {
                Application { filters, outputs, size, input }.run_on(processor)
            }
        }
    }
}

struct Application<'a, F> {
    filters: &'a F,
    outputs: usize,
    size: Size,
    input: &'a Matrix,
}

impl<F: Filters> Kernel for Application<'_, F> {
    type Output = Matrix;

    /// It finishes one block of outputs before the next, so that their spectra stay in the cache.
    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Matrix {
        let Self { filters, outputs, size, input } = self;
        let (width, rows) = (input.width(), input.rows() / size.area() * tiles(size));
        let spectra_bytes = rows * TERMS * width * size_of::<F::Spectrum>();
        let mut scratch =
            Blocks::scratch(rows * TERMS + spectra_bytes.div_ceil(size_of::<Block>()));
        let (products, spectra) = scratch.split_at_mut(rows * TERMS);
        let spectra = &mut cast_slice_mut(spectra)[..rows * TERMS * width];
        let mut gains = Vec::new();
        for board in input.blocks().chunks_exact(size.area() * width) {
            gains.push(F::gain(board));
        }
        analyse::<V, F>(vectors, size, input, &gains, spectra);

        let spectra = cast_slice::<_, F::Input>(spectra);
        let term_length = spectra.len() / (rows * TERMS);
        let mut output = Matrix::scratch(input.rows(), outputs);
        for block in 0..output.width() {
            for term in 0..TERMS {
                let (inputs, outputs) = (&spectra[term * term_length..], &mut products[term..]);
                let panel = block * TERMS + term;
                Product { rows, inputs, outputs, strides: (TERMS * term_length, TERMS) }.compute(
                    vectors,
                    filters.panel(panel),
                    filters.lines(panel + 1),
                );
            }
            synthesise(vectors, size, products, &gains, &mut output, block);
        }
        output
    }
}

/// Gives `spectra` all the input's blocks for each term of each tile, times its board's gain.
#[inline(always)]
fn analyse<V: Vectors, F: Filters>(
    vectors: V,
    size: Size,
    input: &Matrix,
    gains: &[f32],
    spectra: &mut [F::Spectrum],
) {
    let (width, input, zero) = (input.width(), input.blocks(), vectors.splat(0.0));
    let outside = Blocks::zeros(width);
    let (outside, mut columns) = (&outside[..width], [[zero; PATCH]; PATCH]);
    for (tile, terms) in Tile::all(size).zip(spectra.chunks_exact_mut(TERMS * width)) {
        let (mut patch, gain) = ([[outside; PATCH]; PATCH], gains[tile.board]);
        for (x, column) in patch.iter_mut().enumerate() {
            for (y, point) in column.iter_mut().enumerate() {
                if let Some(row) = tile.row(x, y) {
                    *point = &input[row * width..][..width];
                }
            }
        }
        for block in 0..width {
            for (column, points) in columns.iter_mut().zip(&patch) {
                let mut line = [zero; PATCH];
                for y in 0..PATCH {
                    line[y] = vectors.load(&points[y][block]);
                }
                *column = analyse_line(vectors, line);
            }
            for y in 0..PATCH {
                let line = analyse_line(vectors, across(&columns, y));
                for x in 0..PATCH {
                    terms[(y * PATCH + x) * width + block] = F::keep(vectors, line[x], gain);
                }
            }
        }
    }
}

/// Writes one `block` of the output at every point from its tile's terms, and undoes the gain.
#[inline(always)]
fn synthesise<V: Vectors>(
    vectors: V,
    size: Size,
    spectra: &[Block],
    gains: &[f32],
    output: &mut Matrix,
    block: usize,
) {
    let (width, points, zero) = (output.width(), output.blocks_mut(), vectors.splat(0.0));
    let mut columns = [[zero; TILE]; PATCH];
    for (tile, terms) in Tile::all(size).zip(spectra.as_chunks::<TERMS>().0) {
        let factor = vectors.splat(gains[tile.board].recip());
        for (x, column) in columns.iter_mut().enumerate() {
            let mut line = [zero; PATCH];
            for y in 0..PATCH {
                line[y] = vectors.load(&terms[y * PATCH + x]);
            }
            *column = synthesise_line(vectors, line);
        }
        for y in 0..TILE {
            let line = synthesise_line(vectors, across(&columns, y));
            for (x, &value) in line.iter().enumerate() {
                if let Some(row) = tile.row(x + 1, y + 1) {
                    points[row * width + block] = vectors.store(vectors.mul(value, factor));
                }
            }
        }
    }
}

/// A tile's place among the boards of a batch.
#[derive(Clone, Copy)]
struct Tile {
    size: Size,
    board: usize,
    left: usize,
    top: usize,
}

impl Tile {
    /// The tiles of one board after another, without end.
    #[inline(always)]
    fn all(size: Size) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self { size, board: 0, left: 0, top: 0 }), move |&tile| {
            Some(match (tile.left + TILE, tile.top + TILE) {
                (left, _) if left < size.width().into() => Self { left, ..tile },
                (_, top) if top < size.height().into() => Self { left: 0, top, ..tile },
                _ => Self { board: tile.board + 1, left: 0, top: 0, size },
            })
        })
    }

    /// The matrix row of a point of the patch, which begins one point above and left of the tile.
    #[inline(always)]
    fn row(self, x: usize, y: usize) -> Option<usize> {
        let (x, y) = ((self.left + x).wrapping_sub(1), (self.top + y).wrapping_sub(1));
        let (width, height) = (usize::from(self.size.width()), usize::from(self.size.height()));
        (x < width && y < height).then(|| (self.board * height + y) * width + x)
    }
}

#[cfg(test)]
mod tests;
