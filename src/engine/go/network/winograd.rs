//! 3×3 convolutions by Winograd's method, in tiles of 5×5 points.
//!
//! A tile takes 49 multiplications for each pair of channels where the direct way takes 225. Five
//! suits Go, since 9, 13 and 19 all fall just short of a multiple of it. The rows of the patch
//! under a tile are read as polynomials, and multiplied by their values at [`ROOTS`].

use std::cell::RefCell;

use super::blocks::Blocks;
use super::kernels::{Kernel, Vectors};
use super::{Linear, Matrix};
use crate::board::Size;
use crate::engine::Processor;

pub const TILE: usize = 5;
/// The side of the patch that a tile depends on.
pub const PATCH: usize = TILE + 2;
/// The terms of a tile's spectrum.
pub const TERMS: usize = PATCH * PATCH;
/// Pairs of opposite sign halve the work of a transform, and these keep its rounding errors small.
pub const ROOTS: [f32; PATCH] = [0.0, 1.0, -1.0, 2.0, -2.0, 0.5, -0.5];

pub fn tiles(size: Size) -> usize {
    usize::from(size.width()).div_ceil(TILE) * usize::from(size.height()).div_ceil(TILE)
}

/// What each of a filter's three taps adds to each term of its spectrum, in one dimension.
pub fn filter_transform() -> [[f32; 3]; PATCH] {
    ROOTS.map(|root| {
        let distances = ROOTS.iter().filter(|&&other| other != root).map(|other| root - other);
        let scale = distances.product::<f32>().recip();
        [scale, scale * root, scale * root * root]
    })
}

#[derive(Clone, Debug)]
pub struct Winograd {
    /// The weights for each term.
    terms: Vec<Linear>,
}

impl Winograd {
    /// `weights` has a row for each input under each tap, the taps row by row.
    pub fn new(processor: Processor, weights: &Matrix) -> Self {
        Self { terms: FilterSpectrum(weights).run_on(processor) }
    }

    pub fn outputs(&self) -> usize {
        self.terms[0].outputs()
    }

    pub fn apply(&self, processor: Processor, size: Size, input: &Matrix) -> Matrix {
        thread_local!(static SPECTRUM: RefCell<Matrix> = RefCell::default());
        SPECTRUM.with_borrow_mut(|spectrum| {
            analyse(processor, size, input, spectrum);
            self.apply_to_spectrum(processor, size, spectrum)
        })
    }

    pub fn apply_to_spectrum(&self, processor: Processor, size: Size, spectrum: &Matrix) -> Matrix {
        thread_local!(static PRODUCT: RefCell<Matrix> = RefCell::default());
        PRODUCT.with_borrow_mut(|product| {
            product.reshape(spectrum.rows(), self.outputs());
            Linear::apply_in_turn(&self.terms, processor, spectrum, product);
            Synthesis { size, spectrum: product }.run_on(processor)
        })
    }
}

/// Gives `spectrum` a row for each term of each tile of each board.
pub fn analyse(processor: Processor, size: Size, input: &Matrix, spectrum: &mut Matrix) {
    Analysis { size, input, spectrum }.run_on(processor);
}

/// A tile's place among the boards of a batch.
#[derive(Clone, Copy)]
pub struct Tile {
    size: Size,
    board: usize,
    left: usize,
    top: usize,
}

impl Tile {
    #[inline(always)]
    pub fn nth(size: Size, number: usize) -> Self {
        let across = usize::from(size.width()).div_ceil(TILE);
        let (board, place) = (number / tiles(size), number % tiles(size));
        Self { size, board, left: place % across * TILE, top: place / across * TILE }
    }

    /// The matrix row of a point of the patch, which begins one point above and left of the tile.
    #[inline(always)]
    pub fn row(self, x: usize, y: usize) -> Option<usize> {
        let (x, y) = ((self.left + x).wrapping_sub(1), (self.top + y).wrapping_sub(1));
        let (width, height) = (usize::from(self.size.width()), usize::from(self.size.height()));
        (x < width && y < height).then(|| (self.board * height + y) * width + x)
    }
}

struct Analysis<'a> {
    size: Size,
    input: &'a Matrix,
    spectrum: &'a mut Matrix,
}

impl Kernel for Analysis<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let Self { size, input, spectrum } = self;
        spectrum.reshape(input.rows() / size.area() * tiles(size) * TERMS, input.columns());
        let (width, input) = (input.width(), input.blocks());
        let outside = Blocks::zeros(width);
        let zero = vectors.splat(0.0);
        let mut columns = [[zero; PATCH]; PATCH];
        for (number, terms) in spectrum.blocks_mut().chunks_exact_mut(TERMS * width).enumerate() {
            let tile = Tile::nth(size, number);
            let mut patch = [[&outside[..]; PATCH]; PATCH];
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
                        terms[(y * PATCH + x) * width + block] = vectors.store(line[x]);
                    }
                }
            }
        }
    }
}

struct Synthesis<'a> {
    size: Size,
    spectrum: &'a Matrix,
}

impl Kernel for Synthesis<'_> {
    type Output = Matrix;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Matrix {
        let Self { size, spectrum } = self;
        let boards = spectrum.rows() / TERMS / tiles(size);
        let mut output = Matrix::zeros(boards * size.area(), spectrum.columns());
        let (width, points) = (spectrum.width(), output.blocks_mut());
        let zero = vectors.splat(0.0);
        let mut columns = [[zero; TILE]; PATCH];
        for (number, terms) in spectrum.blocks().chunks_exact(TERMS * width).enumerate() {
            let tile = Tile::nth(size, number);
            for block in 0..width {
                for (x, column) in columns.iter_mut().enumerate() {
                    let mut line = [zero; PATCH];
                    for y in 0..PATCH {
                        line[y] = vectors.load(&terms[(y * PATCH + x) * width + block]);
                    }
                    *column = synthesise_line(vectors, line);
                }
                for y in 0..TILE {
                    let line = synthesise_line(vectors, across(&columns, y));
                    for (x, value) in line.into_iter().enumerate() {
                        if let Some(row) = tile.row(x + 1, y + 1) {
                            points[row * width + block] = vectors.store(value);
                        }
                    }
                }
            }
        }
        output
    }
}

struct FilterSpectrum<'a>(&'a Matrix);

impl Kernel for FilterSpectrum<'_> {
    type Output = Vec<Linear>;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Vec<Linear> {
        let (inputs, width, weights) = (self.0.rows() / 9, self.0.width(), self.0.blocks());
        let mut terms = vec![Linear::zeros(inputs, self.0.columns()); TERMS];
        let (transform, zero) = (filter_transform(), vectors.splat(0.0));
        for panel in 0..width {
            for input in 0..inputs {
                for (y, down) in transform.iter().enumerate() {
                    let mut line = [zero; 3];
                    for tap in 0..9 {
                        let weight = vectors.load(&weights[(tap * inputs + input) * width + panel]);
                        line[tap % 3] = vectors.add_scaled(line[tap % 3], down[tap / 3], weight);
                    }
                    for (x, along) in transform.iter().enumerate() {
                        let mut term = zero;
                        for tap in 0..3 {
                            term = vectors.add_scaled(term, along[tap], line[tap]);
                        }
                        *terms[y * PATCH + x].block_mut(input, panel) = vectors.store(term);
                    }
                }
            }
        }
        terms
    }
}

#[inline(always)]
pub fn across<T: Copy, const X: usize, const Y: usize>(columns: &[[T; Y]; X], y: usize) -> [T; X] {
    let mut line = [columns[0][y]; X];
    for x in 1..X {
        line[x] = columns[x][y];
    }
    line
}

/// Term `n` weighs the line by the polynomial that has every root but the `n`th.
#[inline(always)]
fn analyse_line<V: Vectors>(v: V, line: [V::Floats; PATCH]) -> [V::Floats; PATCH] {
    let [d0, d1, d2, d3, d4, d5, d6] = line;
    let even_one = v.add_scaled(v.add(d6, d2), -4.25, d4);
    let odd_one = v.add_scaled(v.add(d5, d1), -4.25, d3);
    let even_two = v.add_scaled(v.add_scaled(d6, 0.25, d2), -1.25, d4);
    let odd_two = v.add_scaled(v.add_scaled(d5, 0.25, d1), -1.25, d3);
    let even_half = v.add_scaled(v.add_scaled(d6, 4.0, d2), -5.0, d4);
    let odd_half = v.add_scaled(v.add_scaled(d5, 4.0, d1), -5.0, d3);
    [
        v.add_scaled(v.sub(d6, d0), 5.25, v.sub(d2, d4)),
        v.add(even_one, odd_one),
        v.sub(even_one, odd_one),
        v.add_scaled(even_two, 2.0, odd_two),
        v.add_scaled(even_two, -2.0, odd_two),
        v.add_scaled(even_half, 0.5, odd_half),
        v.add_scaled(even_half, -0.5, odd_half),
    ]
}

/// Point `n` weighs each term by the `n`th power of its root.
#[inline(always)]
fn synthesise_line<V: Vectors>(v: V, terms: [V::Floats; PATCH]) -> [V::Floats; TILE] {
    let [m0, m1, m2, m3, m4, m5, m6] = terms;
    let (even_one, even_two, even_half) = (v.add(m1, m2), v.add(m3, m4), v.add(m5, m6));
    let (odd_one, odd_two, odd_half) = (v.sub(m1, m2), v.sub(m3, m4), v.sub(m5, m6));
    [
        v.add(v.add(m0, even_one), v.add(even_two, even_half)),
        v.add_scaled(v.add_scaled(odd_one, 2.0, odd_two), 0.5, odd_half),
        v.add_scaled(v.add_scaled(even_one, 4.0, even_two), 0.25, even_half),
        v.add_scaled(v.add_scaled(odd_one, 8.0, odd_two), 0.125, odd_half),
        v.add_scaled(v.add_scaled(even_one, 16.0, even_two), 0.0625, even_half),
    ]
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn every_processor_agrees_with_the_direct_sum() {
        let mut rng = StdRng::seed_from_u64(1);
        for (width, height, boards) in [(2, 2, 1), (9, 9, 3), (5, 11, 1), (19, 19, 1), (6, 4, 7)] {
            let (size, inputs, outputs) = (Size::new(width, height).unwrap(), 19, 21);
            let mut random = |rows, columns| Matrix::from_fn(rows, columns, |_, _| rng.random());
            let (input, weights) =
                (random(boards * size.area(), inputs), random(9 * inputs, outputs));
            let points: Vec<_> = size.points().collect();
            let direct = Matrix::from_fn(input.rows(), outputs, |row, output| {
                let (start, at) = (row - row % size.area(), points[row % size.area()]);
                let under = |tap: usize| {
                    let (dx, dy) = (tap as i32 % 3 - 1, tap as i32 / 3 - 1);
                    let point = size.point(i32::from(at.x) + dx, i32::from(at.y) + dy)?;
                    let values = input.row(start + size.index(point)).iter().enumerate();
                    Some(
                        values
                            .map(|(n, it)| it * weights.row(tap * inputs + n)[output])
                            .sum::<f32>(),
                    )
                };
                (0..9).filter_map(under).sum()
            });
            for processor in Processor::available() {
                let fast = Winograd::new(processor, &weights).apply(processor, size, &input);
                for (fast, direct) in fast.values().iter().zip(direct.values()) {
                    assert!(
                        (fast - direct).abs() < 0.01,
                        "{processor:?}, {size}: {fast}, {direct}"
                    );
                }
            }
        }
    }
}
