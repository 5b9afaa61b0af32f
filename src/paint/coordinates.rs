//! The letters and numbers along a board's edges.

use super::board::tint;
use super::text::{Text, Weight};
use super::{Canvas, Colour, Geometry};
use crate::board::{Point, Rect};

/// The names below the columns, and those beside the rows.
type Names = [Vec<String>; 2];

/// Paints the coordinates into the picture, or the renderer would lay each out in every frame.
pub fn coordinates(canvas: &mut Canvas, geometry: &Geometry, names: &Names, ink: Colour) {
    for text in labels(geometry, names) {
        text.cover(|x, y, share| tint(canvas, x, y, ink, share));
    }
}

/// The names along a part of the board.
pub fn names_in([bottom, left]: Names, part: Rect) -> Names {
    let (first, last) = (part.origin, part.last());
    [bottom[first.x.into()..=last.x.into()].to_vec(), left[first.y.into()..=last.y.into()].to_vec()]
}

pub(super) fn labels(geometry: &Geometry, [bottom, left]: &Names) -> impl Iterator<Item = Text> {
    let (offset, size) = (geometry.label_offset as f32, geometry.label_size as f32);
    let last_row = geometry.size.height() - 1;
    let bottom = bottom.iter().zip(0..).map(move |(name, x)| (name, x, last_row, [0.0, offset]));
    let left = left.iter().zip(0..).map(move |(name, y)| (name, 0, y, [-offset, 0.0]));
    bottom.chain(left).map(move |(name, column, row, [dx, dy])| {
        let [x, y] = geometry.middle(Point::new(column, row));
        let room = geometry.pitch.max(2 * geometry.label_size) as f32;
        Text::fitted(name, Weight::Regular, [x + dx, y + dy], size, room)
    })
}
