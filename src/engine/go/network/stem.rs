use super::kernels::{Kernel, Vectors};
use super::{Inputs, Matrix, PLANES};
use crate::board::Size;
use crate::engine::Processor;

/// The first layer. Its inputs are ones and zeros, and few are ones, so it only adds up weights.
#[derive(Clone, Debug)]
pub struct Stem {
    /// The side of the filter, which is odd.
    pub side: usize,
    /// A row for each plane under each tap, the taps row by row.
    pub weights: Matrix,
}

impl Stem {
    pub fn apply(&self, processor: Processor, batch: &[Inputs]) -> Matrix {
        Sums { stem: self, batch }.run_on(processor)
    }
}

/// Calls `visit` for each point, with the rows of weights that its sum takes in.
#[inline(always)]
pub fn each_point(inputs: &Inputs, side: usize, mut visit: impl FnMut(usize, &[usize])) {
    let Inputs { size, planes, .. } = inputs;
    let (width, height, reach) = (usize::from(size.width()), usize::from(size.height()), side / 2);
    // The ones of each board row in order, so that those under a row of taps lie together.
    let (mut ones, mut starts) = (Vec::new(), vec![0]);
    for (point, mut rest) in planes.iter().copied().enumerate() {
        while rest != 0 {
            ones.push(point % width * PLANES + rest.trailing_zeros() as usize);
            rest &= rest - 1;
        }
        starts.push(ones.len());
    }
    let mut rows = Vec::new();
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        rows.clear();
        let (left, right) = (x.saturating_sub(reach), width.min(x + reach + 1));
        for line in y.saturating_sub(reach)..height.min(y + reach + 1) {
            let centre = ((line + reach - y) * side + reach) * PLANES;
            let under = &ones[starts[line * width + left]..starts[line * width + right]];
            rows.extend(under.iter().map(|one| centre + one - x * PLANES));
        }
        visit(y * width + x, &rows);
    }
}

struct Sums<'a> {
    stem: &'a Stem,
    batch: &'a [Inputs],
}

impl Kernel for Sums<'_> {
    type Output = Matrix;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Matrix {
        let Self { stem, batch } = self;
        let area = batch.first().map(|inputs| inputs.size).map_or(0, Size::area);
        let mut output = Matrix::zeros(batch.len() * area, stem.weights.columns());
        let (width, weights, sums) = (output.width(), stem.weights.blocks(), output.blocks_mut());
        for (board, inputs) in batch.iter().enumerate() {
            each_point(
                inputs,
                stem.side,
                #[inline(always)]
                |point, rows| {
                    for block in 0..width {
                        // Two sums, so that one addition need not wait for the other.
                        let [mut even, mut odd] = [vectors.splat(0.0); 2];
                        let (pairs, last) = rows.as_chunks();
                        for [first, second] in pairs {
                            even = vectors.add(even, vectors.load(&weights[first * width + block]));
                            odd = vectors.add(odd, vectors.load(&weights[second * width + block]));
                        }
                        for row in last {
                            odd = vectors.add(odd, vectors.load(&weights[row * width + block]));
                        }
                        let sum = vectors.store(vectors.add(even, odd));
                        sums[(board * area + point) * width + block] = sum;
                    }
                },
            );
        }
        output
    }
}
