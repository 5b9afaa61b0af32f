use image::RgbaImage;

use super::{Colour, Geometry, StoneStyle, Surface, coverage, sprite};
use crate::board::{Point, Size, Stone};

/// The empty board: surface, grid and star points.
pub fn board(surface: &Surface, geometry: &Geometry) -> RgbaImage {
    let mut image = surface.paint(geometry.width, geometry.height);
    let ink = surface.ink().line;
    let (left, top) = (geometry.left, geometry.top);
    let (right, bottom) =
        geometry.crossing(Point::new(geometry.size.width() - 1, geometry.size.height() - 1));
    draw_grid(
        &mut image,
        geometry,
        [left, top, right + geometry.line_width, bottom + geometry.line_width],
        ink,
    );
    for star in geometry.size.star_points() {
        draw_star(&mut image, geometry, star, ink);
    }
    round_corners(&mut image, geometry.corner_radius);
    image
}

/// A square cut from the middle of a board, with a stone of each colour.
pub fn swatch(surface: &Surface, style: StoneStyle, side: u32, scale: f32) -> RgbaImage {
    const CUT: Size = Size::square(3).unwrap();
    let fitted = Geometry::fit(CUT, side, scale, false);
    let geometry = Geometry { left: fitted.left - fitted.pitch / 8, ..fitted };
    let mut image = surface.paint(geometry.width, geometry.height);
    draw_grid(&mut image, &geometry, [0, 0, geometry.width, geometry.height], surface.ink().line);
    for (stone, column) in [(Stone::Black, 1), (Stone::White, 2)] {
        let (x, y) = geometry.crossing(Point::new(column, 1));
        let reach = geometry.sprite_reach();
        lay_over(&mut image, &sprite(stone, style, surface.ink(), &geometry), x - reach, y - reach);
    }
    round_corners(&mut image, geometry.corner_radius);
    image
}

fn draw_grid(
    image: &mut RgbaImage,
    geometry: &Geometry,
    [left, top, right, bottom]: [u32; 4],
    ink: Colour,
) {
    let pixels = |first: u32, lines: u8| {
        (0..u32::from(lines)).flat_map(move |line| {
            (0..geometry.line_width).map(move |pixel| first + line * geometry.pitch + pixel)
        })
    };
    let columns = pixels(geometry.left, geometry.size.width())
        .flat_map(|x| (top..bottom).map(move |y| (x, y)));
    let rows = pixels(geometry.top, geometry.size.height())
        .flat_map(|y| (left..right).map(move |x| (x, y)));
    for (x, y) in columns.chain(rows) {
        if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
            *pixel = ink.opaque();
        }
    }
}

fn draw_star(image: &mut RgbaImage, geometry: &Geometry, star: Point, ink: Colour) {
    let line_width = geometry.line_width as f32;
    let radius = (geometry.pitch as f32 * 0.085).clamp(line_width * 2.0, line_width * 5.0);
    let reach = radius as u32 + 1;
    let side = 2 * reach + geometry.line_width;
    let dot = RgbaImage::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|at| at as f32 + 0.5 - side as f32 / 2.0);
        faded(ink.opaque(), coverage(radius - x.hypot(y)))
    });
    let (x, y) = geometry.crossing(star);
    lay_over(image, &dot, x.saturating_sub(reach), y.saturating_sub(reach));
}

fn lay_over(image: &mut RgbaImage, layer: &RgbaImage, left: u32, top: u32) {
    for (x, y, above) in layer.enumerate_pixels() {
        if let Some(below) = image.get_pixel_mut_checked(left + x, top + y) {
            let rest = faded(*below, 1.0 - f32::from(above[3]) / 255.0);
            below.0 = std::array::from_fn(|channel| above[channel].saturating_add(rest[channel]));
        }
    }
}

fn round_corners(image: &mut RgbaImage, radius: u32) {
    let (width, height) = image.dimensions();
    let radius = radius.min(width.min(height) / 2);
    for (x, y) in (0..radius).flat_map(|x| (0..radius).map(move |y| (x, y))) {
        let [dx, dy] = [x, y].map(|at| (radius - at) as f32 - 0.5);
        let kept = coverage(radius as f32 - dx.hypot(dy));
        for at in [(x, y), (width - 1 - x, y), (x, height - 1 - y), (width - 1 - x, height - 1 - y)]
        {
            image[at] = faded(image[at], kept);
        }
    }
}

fn faded(pixel: image::Rgba<u8>, share: f32) -> image::Rgba<u8> {
    image::Rgba(pixel.0.map(|channel| (f32::from(channel) * share + 0.5) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_whole_pixels_of_ink_and_nothing_between() {
        let surface = Surface::Plain(Surface::CLASSIC);
        for (side, scale, line_width) in [(333, 1.0, 1), (920, 1.25, 1), (1472, 2.0, 2)] {
            let geometry = Geometry::fit(Size::square(19).unwrap(), side, scale, true);
            let image = board(&surface, &geometry);
            let row: Vec<_> =
                (0..side).map(|x| image[(x, geometry.top + geometry.pitch / 2)]).collect();
            let count = |colour: Colour| {
                row.iter().filter(|&&pixel| pixel == colour.opaque()).count() as u32
            };
            assert_eq!(count(surface.ink().line), 19 * line_width);
            assert_eq!(count(Surface::CLASSIC), side - 19 * line_width);
        }
    }

    #[test]
    fn a_window_too_small_for_a_board_still_gets_one() {
        for side in 0..120 {
            let geometry = Geometry::fit(Size::new(22, 5).unwrap(), side, 3.0, true);
            assert!(board(&Surface::Wood, &geometry).width() >= side);
            assert!(swatch(&Surface::Wood, StoneStyle::Shell, side, 3.0).width() >= side);
        }
    }
}
