//! The transforms between points and spectra, in one dimension.
//!
//! The rows of the patch under a tile are read as polynomials, and multiplied by their values at
//! [`ROOTS`].

use super::{PATCH, TILE};
use crate::engine::go::network::kernels::Vectors;

/// Pairs of opposite sign halve the work of a transform, and these keep its rounding errors small.
const ROOTS: [f32; PATCH] = [0.0, 1.0, -1.0, 2.0, -2.0, 0.5, -0.5];
/// The largest sum of the sizes of the weights in a term of [`analyse_line`].
pub const GROWTH: f32 = 15.0;

/// What each of a filter's three taps adds to each term of its spectrum, in one dimension.
pub fn filter_transform() -> [[f32; 3]; PATCH] {
    ROOTS.map(|root| {
        let distances = ROOTS.iter().filter(|&&other| other != root).map(|other| root - other);
        let scale = distances.product::<f32>().recip();
        [scale, scale * root, scale * root * root]
    })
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
pub fn analyse_line<V: Vectors>(v: V, line: [V::Floats; PATCH]) -> [V::Floats; PATCH] {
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
pub fn synthesise_line<V: Vectors>(v: V, terms: [V::Floats; PATCH]) -> [V::Floats; TILE] {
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
