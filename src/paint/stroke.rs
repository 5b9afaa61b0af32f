use image::{Rgba, RgbaImage};
use zeno::{Cap, Join, Mask, Transform};

/// A line with round ends and corners.
pub struct Stroke<'a> {
    /// In SVG's notation.
    pub path: &'a str,
    /// The width and the height within which the path lies.
    pub view_box: [f32; 2],
    pub weight: f32,
    pub colour: Rgba<u8>,
}

impl Stroke<'_> {
    /// The view box is stretched so that a line along its edge just fits the picture.
    pub fn paint(&self, width: u32, height: u32) -> RgbaImage {
        let scale = |side: u32, units: f32| (side as f32 - self.weight).max(0.0) / units.max(1.0);
        let fit = Transform::scale(scale(width, self.view_box[0]), scale(height, self.view_box[1]))
            .then_translate(self.weight / 2.0, self.weight / 2.0);
        let mut style = zeno::Stroke::new(self.weight);
        style.cap(Cap::Round).join(Join::Round).scale(false);
        let (mask, _) =
            Mask::new(self.path).style(style).transform(Some(fit)).size(width, height).render();
        let mut picture = RgbaImage::from_pixel(width, height, self.colour);
        for (Rgba([.., alpha]), coverage) in picture.pixels_mut().zip(mask) {
            *alpha = (u16::from(*alpha) * u16::from(coverage) / 255) as u8;
        }
        picture
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretching_the_view_box_leaves_the_weight_alone() {
        let colour = Rgba([9, 9, 9, 200]);
        let corner = Stroke { path: "M0 0H1V1", view_box: [1.0; 2], weight: 4.0, colour };
        let picture = corner.paint(100, 20);
        let alpha = |x, y| picture[(x, y)].0[3];
        assert_eq!([alpha(50, 0), alpha(50, 3), alpha(50, 4)], [200, 200, 0]);
        assert_eq!([alpha(95, 10), alpha(96, 10), alpha(99, 10)], [0, 200, 200]);
    }
}
