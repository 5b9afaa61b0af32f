use super::board::{board, lay_over};
use super::{Canvas, Colour, Geometry, StoneStyle, Surface, sprite};
use crate::board::{Grid, Stone};

/// A whole board with its stones, as it looks in play. The canvas has the geometry's size.
pub fn miniature(
    canvas: &mut Canvas,
    grid: &Grid,
    geometry: &Geometry,
    (surface, style): (&Surface, StoneStyle),
    behind: Colour,
) {
    board(canvas, surface, geometry, behind);
    let [black, white] = Stone::BOTH.map(|stone| sprite(stone, style, surface.ink(), geometry));
    for (point, stone) in grid.stones() {
        let (x, y) = geometry.crossing(point);
        let corner = [x, y].map(|line| i64::from(line) - i64::from(geometry.sprite_reach()));
        lay_over(canvas, if stone == Stone::Black { &black } else { &white }, corner, 1.0);
    }
}
