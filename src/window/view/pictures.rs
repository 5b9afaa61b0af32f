//! Pixels and colours, between `paint` and Slint.

use image::RgbaImage;
use slint::{Image, SharedPixelBuffer};

use crate::paint::{Canvas, Colour};

pub fn image(pixels: &RgbaImage) -> Image {
    Image::from_rgba8(SharedPixelBuffer::clone_from_slice(pixels, pixels.width(), pixels.height()))
}

pub fn painted(width: u32, height: u32, paint: impl FnOnce(&mut Canvas)) -> Image {
    let mut pixels = SharedPixelBuffer::new(width, height);
    if let Some(mut canvas) = Canvas::from_raw(width, height, pixels.make_mut_bytes()) {
        paint(&mut canvas);
    }
    Image::from_rgb8(pixels)
}

pub const fn to_slint(Colour([red, green, blue]): Colour) -> slint::Color {
    slint::Color::from_rgb_u8(red, green, blue)
}

pub fn from_slint(colour: slint::Color) -> Colour {
    Colour([colour.red(), colour.green(), colour.blue()])
}
