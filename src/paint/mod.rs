//! Boards and stones as pixels, and diagrams as files.
//!
//! The software renderer scales pictures without smoothing and draws no shadows, so everything
//! here is painted at its exact physical size. Boards have no alpha and that of stones is not
//! premultiplied, since those are the formats that it draws fastest.

mod arrows;
mod board;
mod colour;
mod coordinates;
mod diagram;
mod fonts;
mod geometry;
mod ink;
mod loupe;
mod miniature;
mod picture;
mod qr_code;
mod stone;
mod stroke;
mod surface;
mod text;
mod thumbnail;
mod wood;

pub use arrows::arrows;
pub use board::{board, board_part, swatch};
pub use colour::Colour;
pub use coordinates::{coordinates, names_in};
pub use diagram::{Diagram, ImageFormat};
pub use fonts::{Family, families};
pub use geometry::Geometry;
pub use ink::Ink;
pub use loupe::Loupe;
pub use miniature::miniature;
pub use picture::{Fit, Picture, PictureError};
pub use qr_code::QrCode;
pub use stone::{StoneStyle, icon, sprite};
pub use stroke::Stroke;
pub use surface::Surface;
pub use text::{Weight, upside_down};
pub use thumbnail::thumbnail;

/// Pixels that belong to the caller, so that a large board need not be copied.
pub type Canvas<'a> = image::ImageBuffer<image::Rgb<u8>, &'a mut [u8]>;

/// How much of a pixel lies inside an edge that is `distance` pixels away from its centre.
fn coverage(distance: f32) -> f32 {
    (distance + 0.5).clamp(0.0, 1.0)
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
fn painted(width: u32, height: u32, paint: impl FnOnce(&mut Canvas)) -> image::RgbImage {
    let mut image = image::RgbImage::new(width, height);
    paint(&mut Canvas::from_raw(width, height, &mut image).unwrap());
    image
}
