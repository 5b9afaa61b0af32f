//! Straight-grained kaya, the same piece at every size.

use super::{Canvas, Colour, smoothstep};

pub const MEAN: Colour = Colour([222, 179, 108]);
pub const DARKEST: Colour = Colour([203, 155, 86]);
const LIGHTEST: Colour = Colour([241, 203, 130]);

/// The grain drifts from one cross-section to the next, down the board.
const SECTIONS: usize = 5;

/// Waves across the board's width, and their weights: broad bands down to single fibres.
const OCTAVES: [(f32, f32); 4] = [(9.0, 0.15), (37.0, 0.13), (130.0, 0.14), (420.0, 0.17)];

pub fn paint(canvas: &mut Canvas) {
    let (width, height) = canvas.dimensions();
    // The grain leans a little, so each section is wider than the board.
    let lean = width as usize / 40;
    let sections: Vec<Vec<u16>> = (0..SECTIONS)
        .map(|section| {
            (0..=width as usize + lean).map(|x| shade(x as f32 / width as f32, section)).collect()
        })
        .collect();
    let palette: [_; 256] =
        std::array::from_fn(|shade| DARKEST.mix(LIGHTEST, shade as f32 / 255.0).0);

    for (y, row) in canvas.chunks_exact_mut(width as usize * 3).enumerate() {
        let depth = y as f32 / height as f32;
        let place = depth * (SECTIONS - 1) as f32;
        let weight = (smoothstep(0.0, 1.0, place.fract()) * 256.0) as u16;
        let shift = (smoothstep(-0.4, 1.3, depth) * lean as f32) as usize;
        let (above, below) =
            (&sections[place as usize][shift..], &sections[place as usize + 1][shift..]);
        for (pixel, (above, below)) in row.as_chunks_mut().0.iter_mut().zip(above.iter().zip(below))
        {
            *pixel = palette[usize::from((above * (256 - weight) + below * weight) >> 8)];
        }
    }
}

/// The colour at a share of the way across the middle of the board.
pub fn grain(across: f32) -> Colour {
    DARKEST.mix(LIGHTEST, f32::from(shade(across, SECTIONS / 2)) / 255.0)
}

/// The wood's shade, 0 to 255. Half of the grain runs the whole length; half is the section's.
fn shade(across: f32, section: usize) -> u16 {
    let wave = |(frequency, weight): (f32, f32)| {
        weight * (noise(across * frequency, 0) + noise(across * frequency, section as u32 + 1))
            / 2.0
    };
    ((0.5 + OCTAVES.into_iter().map(wave).sum::<f32>()).clamp(0.0, 1.0) * 255.0) as u16
}

/// Smooth noise from -1 to 1.
fn noise(position: f32, seed: u32) -> f32 {
    let knot = |index: u32| {
        let hash = (index ^ seed << 16).wrapping_add(1).wrapping_mul(0x9E37_79B1);
        let hash = (hash ^ hash >> 15).wrapping_mul(0x85EB_CA6B);
        (hash >> 16) as f32 / 32768.0 - 1.0
    };
    let (from, to) = (knot(position as u32), knot(position as u32 + 1));
    from + (to - from) * smoothstep(0.0, 1.0, position.fract())
}
