//! Pixels and colours, between `paint` and Slint.

use std::fmt::Write;

use image::{Rgba, RgbaImage};
use slint::{ComponentHandle, Image, SharedPixelBuffer};

use crate::paint::{Canvas, Colour, Stroke};
use crate::window::ui::{MainWindow, Pen, StrokeAdapter};

pub fn connect(window: &MainWindow) {
    window.global::<StrokeAdapter>().on_paint(|path, across, down, width, height, pen| {
        if path.is_empty() || width <= 0 || height <= 0 {
            return Image::default();
        }
        let Pen { colour, weight } = pen;
        let colour = Rgba([colour.red(), colour.green(), colour.blue(), colour.alpha()]);
        let stroke = Stroke { path: &path, view_box: [across, down], weight, colour };
        image(&stroke.paint(width.unsigned_abs(), height.unsigned_abs()))
    });
}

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

/// A path in a square of side 1, through heights from 0 to 1 at the steps from 0 to `last`.
pub fn polyline(points: impl Iterator<Item = (usize, f32)>, last: usize) -> String {
    points.fold(String::new(), |mut path, (step, height)| {
        let verb = if path.is_empty() { 'M' } else { 'L' };
        _ = write!(path, "{verb}{:.4} {:.3}", step as f32 / last as f32, 1.0 - height);
        path
    })
}
