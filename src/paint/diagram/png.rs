//! A scene as pixels.

use std::io;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageEncoder, RgbaImage};
use tiny_skia::{
    ColorU8, FillRule, IntSize, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    Rect, Stroke, Transform,
};

use super::scene::{Brush, Item, Outline, Scene};
use crate::board::ByStone;
use crate::paint::sprite;

pub fn encode(scene: &Scene) -> io::Result<Vec<u8>> {
    let pixmap = paint(scene).ok_or(io::ErrorKind::InvalidInput)?;
    let pixels: Vec<_> =
        pixmap.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]).collect();
    let mut bytes = Vec::new();
    // The grain runs down the board, so a row is most like the one above it.
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Up)
        .write_image(
            pixels.as_flattened(),
            pixmap.width(),
            pixmap.height(),
            ExtendedColorType::Rgb8,
        )
        .map_err(io::Error::other)?;
    Ok(bytes)
}

pub fn pixels(scene: &Scene) -> Option<RgbaImage> {
    let pixmap = paint(scene)?;
    RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take())
}

fn paint(scene: &Scene) -> Option<Pixmap> {
    let mut canvas = premultiplied(DynamicImage::from(scene.background()).into_rgba8())?;
    let sprites = ByStone::from_fn(|stone| {
        premultiplied(sprite(stone, scene.stones, scene.surface.ink(), &scene.geometry))
    });
    for item in &scene.items {
        match item {
            Item::Figure(outline, brush) => draw(&mut canvas, path(outline), *brush),
            Item::Text(text, colour) => draw(&mut canvas, text.outline(), Brush::fill(*colour)),
            &Item::Stone { stone, centre, opacity } => {
                let sprite = sprites[stone].as_ref()?;
                let [x, y] = centre.map(|at| (at - sprite.width() as f32 / 2.0).round() as i32);
                let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
                canvas.draw_pixmap(x, y, sprite.as_ref(), &paint, Transform::identity(), None);
            }
        }
    }
    Some(canvas)
}

fn premultiplied(mut image: RgbaImage) -> Option<Pixmap> {
    for pixel in image.as_chunks_mut().0 {
        let [red, green, blue, alpha] = *pixel;
        let colour = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        *pixel = [colour.red(), colour.green(), colour.blue(), alpha];
    }
    let size = IntSize::from_wh(image.width(), image.height())?;
    Pixmap::from_vec(image.into_raw(), size)
}

fn path(outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *outline {
        Outline::Rectangle { from: [left, top], to: [right, bottom] } => {
            path.push_rect(Rect::from_ltrb(left, top, right, bottom)?);
        }
        Outline::Circle { centre: [x, y], radius } => path.push_circle(x, y, radius),
        Outline::Line { from, to } => {
            path.move_to(from[0], from[1]);
            path.line_to(to[0], to[1]);
        }
        Outline::Triangle([first, second, third]) => {
            path.move_to(first[0], first[1]);
            path.line_to(second[0], second[1]);
            path.line_to(third[0], third[1]);
            path.close();
        }
    }
    path.finish()
}

fn draw(canvas: &mut Pixmap, path: Option<Path>, brush: Brush) {
    let Some(path) = path else { return };
    let [red, green, blue] = brush.colour.0;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (brush.opacity * 255.0).round() as u8);
    if let Some(width) = brush.width {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        canvas.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    } else {
        canvas.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
}
