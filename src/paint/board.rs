use image::{Rgb, RgbaImage};

use super::{Canvas, Colour, Geometry, StoneStyle, Surface, coverage, sprite};
use crate::board::{Point, Rect, Size, Stone};

/// The empty board, on a canvas of the geometry's size. `behind` shows in the rounded corners.
pub fn board(canvas: &mut Canvas, surface: &Surface, geometry: &Geometry, behind: Colour) {
    board_part(canvas, surface, geometry, (geometry.size, Rect::whole(geometry.size)), behind);
}

/// A part of a larger board, which the geometry is fitted to. Where the board goes on, so do the
/// lines, for half a cell.
pub fn board_part(
    canvas: &mut Canvas,
    surface: &Surface,
    geometry: &Geometry,
    (whole, part): (Size, Rect),
    behind: Colour,
) {
    let ink = surface.ink().line;
    let (right, bottom) = geometry.crossing(part.to_local(part.last()));
    let stub = |goes_on: bool| if goes_on { geometry.pitch / 2 } else { 0 };
    let bounds = [
        geometry.left.saturating_sub(stub(part.origin.x > 0)),
        geometry.top.saturating_sub(stub(part.origin.y > 0)),
        right + geometry.line_width + stub(part.last().x + 1 < whole.width()),
        bottom + geometry.line_width + stub(part.last().y + 1 < whole.height()),
    ];
    surface.paint(canvas);
    draw_grid(canvas, geometry, bounds, ink);
    for star in whole.star_points().into_iter().filter(|&star| part.contains(star)) {
        draw_star(canvas, geometry, part.to_local(star), ink);
    }
    round_corners(canvas, geometry.corner_radius, behind);
}

/// A square cut from the middle of a board, with a stone of each colour.
pub fn swatch(
    canvas: &mut Canvas,
    surface: &Surface,
    style: StoneStyle,
    scale: f32,
    behind: Colour,
) {
    const CUT: Size = Size::square(3).unwrap();
    let fitted = Geometry::fit(CUT, canvas.width(), scale, false);
    let geometry = Geometry { left: fitted.left - fitted.pitch / 8, ..fitted };
    surface.paint(canvas);
    draw_grid(canvas, &geometry, [0, 0, geometry.width, geometry.height], surface.ink().line);
    for (stone, column) in [(Stone::Black, 1), (Stone::White, 2)] {
        let (x, y) = geometry.crossing(Point::new(column, 1));
        let corner = [x, y].map(|line| i64::from(line) - i64::from(geometry.sprite_reach()));
        lay_over(canvas, &sprite(stone, style, surface.ink(), &geometry), corner, 1.0);
    }
    round_corners(canvas, geometry.corner_radius, behind);
}

pub(super) fn draw_grid(
    canvas: &mut Canvas,
    geometry: &Geometry,
    [left, top, right, bottom]: [u32; 4],
    ink: Colour,
) {
    let pixels = |first: u32, lines: u8| {
        let starts = (0..u32::from(lines)).map(move |line| first + line * geometry.pitch);
        starts.flat_map(|start| start..start + geometry.line_width)
    };
    let columns = pixels(geometry.left, geometry.size.width())
        .flat_map(|x| (top..bottom).map(move |y| (x, y)));
    let rows = pixels(geometry.top, geometry.size.height())
        .flat_map(|y| (left..right).map(move |x| (x, y)));
    columns.chain(rows).for_each(|(x, y)| tint(canvas, x, y, ink, 1.0));
}

fn draw_star(canvas: &mut Canvas, geometry: &Geometry, star: Point, ink: Colour) {
    let line_width = geometry.line_width as f32;
    let radius = geometry.star_radius();
    let around = |line: u32| {
        line.saturating_sub(radius as u32 + 1)..=line + geometry.line_width + radius as u32
    };
    let offset = |pixel: u32, line: u32| pixel as f32 + 0.5 - line as f32 - line_width / 2.0;
    let (column, row) = geometry.crossing(star);
    for (x, y) in around(row).flat_map(|y| around(column).map(move |x| (x, y))) {
        tint(canvas, x, y, ink, coverage(radius - offset(x, column).hypot(offset(y, row))));
    }
}

pub(super) fn lay_over(
    canvas: &mut Canvas,
    layer: &RgbaImage,
    [left, top]: [i64; 2],
    opacity: f32,
) {
    for (x, y, pixel) in layer.enumerate_pixels() {
        let [red, green, blue, alpha] = pixel.0;
        if let (Ok(x), Ok(y)) = ((left + i64::from(x)).try_into(), (top + i64::from(y)).try_into())
        {
            tint(canvas, x, y, Colour([red, green, blue]), opacity * f32::from(alpha) / 255.0);
        }
    }
}

pub(super) fn round_corners(canvas: &mut Canvas, radius: u32, behind: Colour) {
    let (right, bottom) = (canvas.width() - 1, canvas.height() - 1);
    let radius = radius.min(right.min(bottom) / 2);
    for (x, y) in (0..radius).flat_map(|x| (0..radius).map(move |y| (x, y))) {
        let [dx, dy] = [x, y].map(|at| (radius - at) as f32 - 0.5);
        let outside = coverage(dx.hypot(dy) - radius as f32);
        for (x, y) in [(x, y), (right - x, y), (x, bottom - y), (right - x, bottom - y)] {
            tint(canvas, x, y, behind, outside);
        }
    }
}

pub(super) fn tint(canvas: &mut Canvas, x: u32, y: u32, colour: Colour, share: f32) {
    if let Some(Rgb(pixel)) = canvas.get_pixel_mut_checked(x, y) {
        *pixel = Colour(*pixel).mix(colour, share).0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::painted;

    #[test]
    fn every_line_is_whole_pixels_of_ink_and_nothing_between() {
        let surface = Surface::Plain(Surface::CLASSIC);
        for (side, scale, line_width) in [(333, 1.0, 1), (920, 1.25, 1), (1472, 2.0, 2)] {
            let geometry = Geometry::fit(Size::square(19).unwrap(), side, scale, true);
            let image =
                painted(side, side, |canvas| board(canvas, &surface, &geometry, Colour::BLACK));
            let row: Vec<_> = (0..side)
                .map(|x| Colour(image[(x, geometry.top + geometry.pitch / 2)].0))
                .collect();
            let count = |colour| row.iter().filter(|&&pixel| pixel == colour).count() as u32;
            assert_eq!(count(surface.ink().line), 19 * line_width);
            assert_eq!(count(Surface::CLASSIC), side - 19 * line_width);
        }
    }

    #[test]
    fn a_window_too_small_for_a_board_still_gets_one() {
        let (wood, behind) = (Surface::Wood, Colour([0, 0, 255]));
        for side in 1..120 {
            let geometry = Geometry::fit(Size::new(22, 5).unwrap(), side, 3.0, true);
            let image =
                painted(geometry.width, geometry.height, |it| board(it, &wood, &geometry, behind));
            assert_eq!(image[geometry.crossing(Point::new(11, 2))].0, wood.ink().line.0);
            let image = painted(side, side, |it| swatch(it, &wood, StoneStyle::Shell, 3.0, behind));
            assert_ne!(image[(side / 2, side / 2)].0, behind.0);
        }
    }
}
