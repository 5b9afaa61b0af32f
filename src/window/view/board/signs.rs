//! What a record draws on the board: its marks, labels, lines and arrows.

use slint::{ComponentHandle, Image};

use super::frame::Frame;
use super::stones::paint_of;
use crate::board::Grid;
use crate::game::{Mark, Markup, Shape, Stroke};
use crate::paint::{self, Colour, Geometry};
use crate::window::ui::{BoardAdapter, MainWindow, Sign};
use crate::window::view::pictures::image;
use crate::window::view::rows::{Rows, connected, sync};

pub struct SignsView {
    shapes: Rows<Sign>,
    labels: Rows<Sign>,
}

impl SignsView {
    pub fn new(window: &MainWindow) -> Self {
        let board = window.global::<BoardAdapter>();
        Self {
            shapes: connected(|rows| board.set_shapes(rows)),
            labels: connected(|rows| board.set_labels(rows)),
        }
    }

    pub fn show(
        &self,
        adapter: &BoardAdapter,
        (frame, geometry, ink): (Frame, &Geometry, Colour),
        grid: &Grid,
        markup: &Markup,
    ) {
        let signs = markup.marks.iter().map(|(&point, mark)| {
            let (shape, text) = match mark {
                Mark::Shape(shape) => (outline(*shape), ""),
                Mark::Label(text) => ("", text.as_str()),
            };
            let (cell, under) = (frame.cell(point), paint_of(grid[point]));
            Sign { cell, under, shape: shape.into(), text: text.into() }
        });
        let (labels, shapes) = signs.partition(|sign| sign.shape.is_empty());
        sync(&self.shapes, shapes);
        sync(&self.labels, labels);
        let seen = |it: &Stroke| Stroke { from: frame.seen(it.from), to: frame.seen(it.to), ..*it };
        adapter.set_strokes(match markup.strokes.is_empty() {
            true => Image::default(),
            false => image(&paint::arrows(markup.strokes.iter().map(seen), geometry, ink)),
        });
    }
}

/// A shape's path, in a square of side 100.
const fn outline(shape: Shape) -> &'static str {
    match shape {
        Shape::Triangle => "M50 2L94 78H6Z",
        Shape::Square => "M13 13H87V87H13Z",
        Shape::Circle => "M6 50A44 44 0 0 0 94 50A44 44 0 0 0 6 50Z",
        Shape::Cross => "M15 15L85 85M85 15L15 85",
    }
}
