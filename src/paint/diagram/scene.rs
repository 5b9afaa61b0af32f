//! What a diagram is made of, in pixels and with no knowledge of the game.

use image::RgbImage;

use crate::board::Stone;
use crate::paint::text::Text;
use crate::paint::{Canvas, Colour, Geometry, StoneStyle, Surface};

/// A pixel position, right and down from the top left corner.
pub type Place = [f32; 2];

pub struct Scene {
    pub geometry: Geometry,
    pub surface: Surface,
    pub stones: StoneStyle,
    /// The items in drawing order, back to front.
    pub items: Vec<Item>,
}

pub enum Item {
    Figure(Outline, Brush),
    Stone { stone: Stone, centre: Place, opacity: f32 },
    Text(Text, Colour),
}

#[derive(Clone)]
pub enum Outline {
    Rectangle { from: Place, to: Place },
    Circle { centre: Place, radius: f32 },
    Line { from: Place, to: Place },
    Triangle([Place; 3]),
}

#[derive(Clone, Copy)]
pub struct Brush {
    pub colour: Colour,
    pub opacity: f32,
    /// The width of a line with round ends and corners. Without one, the outline is filled.
    pub width: Option<f32>,
}

impl Brush {
    pub const fn fill(colour: Colour) -> Self {
        Self { colour, opacity: 1.0, width: None }
    }

    pub const fn line(colour: Colour, width: f32) -> Self {
        Self { colour, opacity: 1.0, width: Some(width) }
    }
}

impl Outline {
    pub fn square([x, y]: Place, reach: f32) -> Self {
        Self::Rectangle { from: [x - reach, y - reach], to: [x + reach, y + reach] }
    }
}

impl Scene {
    /// The bare surface, as pixels.
    pub fn background(&self) -> RgbImage {
        let Geometry { width, height, .. } = self.geometry;
        let mut image = RgbImage::new(width, height);
        if let Some(mut canvas) = Canvas::from_raw(width, height, &mut image) {
            self.surface.paint(&mut canvas);
        }
        image
    }
}
