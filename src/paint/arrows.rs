//! A record's lines and arrows on the window's board.
//!
//! A path renderer takes seconds over a thousand lines that cross, so each is painted by itself.

use image::{Rgba, RgbaImage};

use super::{Colour, Geometry};
use crate::game::Stroke;

/// As a share of the distance between lines, and in radians.
const BARB_LENGTH: f32 = 0.4;
const BARB_ANGLE: f32 = 0.5;

/// A picture of the board's size, clear but for the strokes. Their points are as they are seen.
pub fn arrows(
    strokes: impl Iterator<Item = Stroke>,
    geometry: &Geometry,
    ink: Colour,
) -> RgbaImage {
    let ([red, green, blue], pitch) = (ink.0, geometry.pitch as f32);
    let mut picture =
        RgbaImage::from_pixel(geometry.width, geometry.height, Rgba([red, green, blue, 0]));
    let radius = (pitch / 24.0).max(1.0);
    for stroke in strokes {
        let (from, tip) = (geometry.middle(stroke.from), geometry.middle(stroke.to));
        segment(&mut picture, from, tip, radius);
        let backwards = (from[1] - tip[1]).atan2(from[0] - tip[0]);
        for turn in [BARB_ANGLE, -BARB_ANGLE].into_iter().filter(|_| stroke.is_arrow) {
            let ((sine, cosine), length) = ((backwards + turn).sin_cos(), BARB_LENGTH * pitch);
            segment(&mut picture, tip, [tip[0] + length * cosine, tip[1] + length * sine], radius);
        }
    }
    picture
}

/// Makes the pixels within `radius` of the segment opaque, with a smooth edge.
fn segment(picture: &mut RgbaImage, [x0, y0]: [f32; 2], [x1, y1]: [f32; 2], radius: f32) {
    let (dx, dy, reach) = (x1 - x0, y1 - y0, radius + 0.5);
    let pixels = |a: f32, b: f32, end: u32| {
        (a.min(b) - reach) as u32..end.min((a.max(b) + reach) as u32 + 1)
    };
    for y in pixels(y0, y1, picture.height()) {
        let down = y as f32 + 0.5 - y0;
        // Only the part of the segment within reach of this row can touch it.
        let x_at = |down: f32| x0 + dx * (down / dy).clamp(0.0, 1.0);
        let (a, b) = if dy == 0.0 { (x0, x1) } else { (x_at(down - reach), x_at(down + reach)) };
        for x in pixels(a, b, picture.width()) {
            let Rgba([.., alpha]) = &mut picture[(x, y)];
            if *alpha < u8::MAX {
                let across = x as f32 + 0.5 - x0;
                let along = ((across * dx + down * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                let distance = ((across - along * dx).powi(2) + (down - along * dy).powi(2)).sqrt();
                *alpha = (*alpha).max((255.0 * (reach - distance)) as u8);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Point, Size};

    #[test]
    fn a_line_covers_the_points_on_it_and_no_others() {
        let size = Size::square(5).unwrap();
        let geometry = Geometry::fit(size, 300, 1.0, false);
        for (x, y) in [(4, 0), (0, 4), (4, 4), (4, 2)] {
            let line = Stroke { from: Point::new(x, y), to: Point::new(0, 0), is_arrow: false };
            let picture = arrows([line].into_iter(), &geometry, Colour::BLACK);
            for point in size.points() {
                let is_on_it = point.x * y == point.y * x;
                assert_eq!(picture[geometry.crossing(point)][3], if is_on_it { 255 } else { 0 });
            }
        }
    }
}
