//! The arithmetic that only learning needs.

use bytemuck::cast_slice;
use tengen::board::Size;
use tengen::engine::go::network::kernels::{Kernel, Vectors};
use tengen::engine::go::network::winograd::{self, PATCH, TERMS, TILE, Tile, across};
use tengen::engine::go::network::{Inputs, LANES, Matrix, stem};

/// Adds up the outer products of the rows of `left` and `right`. With `step` above 1, the rows
/// take turns among that many sums, which lie one below the other.
pub struct OuterProducts<'a> {
    pub left: &'a Matrix,
    pub right: &'a Matrix,
    pub step: usize,
    pub sums: &'a mut Matrix,
}

impl Kernel for OuterProducts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        const HEIGHT: usize = 4;
        let Self { left, right, step, sums } = self;
        let (columns, width, count) = (left.columns(), right.width(), left.rows() / step);
        let bands = left.width() * LANES / HEIGHT;
        let (left, right): (&[[f32; HEIGHT]], _) = (cast_slice(left.blocks()), right.blocks());
        let sums = sums.blocks_mut();
        for turn in 0..step {
            for band in 0..columns.div_ceil(HEIGHT) {
                for block in 0..width {
                    let mut parts = [vectors.splat(0.0); HEIGHT];
                    for row in (0..count).map(|row| row * step + turn) {
                        let factors = &left[row * bands + band];
                        let values = vectors.load(&right[row * width + block]);
                        for line in 0..HEIGHT {
                            parts[line] = vectors.add_scaled(parts[line], factors[line], values);
                        }
                    }
                    for (column, part) in (band * HEIGHT..columns).zip(parts) {
                        let sum = &mut sums[(turn * columns + column) * width + block];
                        *sum = vectors.store(vectors.add(vectors.load(sum), part));
                    }
                }
            }
        }
    }
}

/// Carries errors back through the last step of a Winograd convolution, from points to terms.
pub struct ErrorSpectrum<'a> {
    pub size: Size,
    pub errors: &'a Matrix,
    pub spectrum: &'a mut Matrix,
}

impl Kernel for ErrorSpectrum<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let Self { size, errors, spectrum } = self;
        let tiles = errors.rows() / size.area() * winograd::tiles(size);
        spectrum.reshape(tiles * TERMS, errors.columns());
        let (width, errors, zero) = (errors.width(), errors.blocks(), vectors.splat(0.0));
        let mut columns = [[zero; PATCH]; TILE];
        for (number, terms) in spectrum.blocks_mut().chunks_exact_mut(TERMS * width).enumerate() {
            let tile = Tile::nth(size, number);
            for block in 0..width {
                for (x, column) in columns.iter_mut().enumerate() {
                    let mut line = [zero; TILE];
                    for (y, error) in line.iter_mut().enumerate() {
                        if let Some(row) = tile.row(x + 1, y + 1) {
                            *error = vectors.load(&errors[row * width + block]);
                        }
                    }
                    *column = at_roots(vectors, line);
                }
                for y in 0..PATCH {
                    for (x, term) in at_roots(vectors, across(&columns, y)).into_iter().enumerate()
                    {
                        terms[(y * PATCH + x) * width + block] = vectors.store(term);
                    }
                }
            }
        }
    }
}

/// The values of a polynomial at [`winograd::ROOTS`].
#[inline(always)]
fn at_roots<V: Vectors>(v: V, [c0, c1, c2, c3, c4]: [V::Floats; TILE]) -> [V::Floats; PATCH] {
    let mut values = [c0; PATCH];
    for place in [1, 3, 5] {
        let root = winograd::ROOTS[place];
        let square = root * root;
        let even = v.add_scaled(v.add_scaled(c0, square, c2), square * square, c4);
        let odd = v.add_scaled(c1, square, c3);
        values[place] = v.add_scaled(even, root, odd);
        values[place + 1] = v.add_scaled(even, -root, odd);
    }
    values
}

/// Turns the gradient of a filter's spectrum into that of its taps.
pub struct FilterGradient<'a>(pub &'a Matrix);

impl Kernel for FilterGradient<'_> {
    type Output = Matrix;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Matrix {
        let mut gradient = Matrix::zeros(self.0.rows() / TERMS * 9, self.0.columns());
        let (terms, transform) = (self.0.blocks(), winograd::filter_transform());
        let (length, zero) = (terms.len() / TERMS, vectors.splat(0.0));
        for block in 0..length {
            let mut taps = [zero; 9];
            for (y, down) in transform.iter().enumerate() {
                let mut line = [zero; 3];
                for (x, along) in transform.iter().enumerate() {
                    let term = vectors.load(&terms[(y * PATCH + x) * length + block]);
                    for tap in 0..3 {
                        line[tap] = vectors.add_scaled(line[tap], along[tap], term);
                    }
                }
                for tap in 0..9 {
                    taps[tap] = vectors.add_scaled(taps[tap], down[tap / 3], line[tap % 3]);
                }
            }
            for (tap, value) in taps.into_iter().enumerate() {
                gradient.blocks_mut()[tap * length + block] = vectors.store(value);
            }
        }
        gradient
    }
}

pub struct StemGradient<'a> {
    pub batch: &'a [Inputs],
    pub side: usize,
    pub errors: &'a Matrix,
    pub sums: &'a mut Matrix,
}

impl Kernel for StemGradient<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let (width, errors, sums) =
            (self.sums.width(), self.errors.blocks(), self.sums.blocks_mut());
        for (board, inputs) in self.batch.iter().enumerate() {
            stem::each_point(
                inputs,
                self.side,
                #[inline(always)]
                |point, rows| {
                    let first = (board * inputs.size.area() + point) * width;
                    for block in 0..width {
                        let error = vectors.load(&errors[first + block]);
                        for row in rows {
                            let sum = &mut sums[row * width + block];
                            *sum = vectors.store(vectors.add(vectors.load(sum), error));
                        }
                    }
                },
            );
        }
    }
}
