//! What a record draws on the board: its marks, labels, lines and arrows.

use std::fmt::Write;

use slint::ComponentHandle;

use super::frame::Frame;
use super::stones::paint_of;
use crate::board::Grid;
use crate::game::{Mark, Markup, Shape, Stroke};
use crate::window::ui::{BoardAdapter, MainWindow, Sign};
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

    pub fn show(&self, adapter: &BoardAdapter, frame: Frame, grid: &Grid, markup: &Markup) {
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
        let strokes =
            markup.strokes.iter().fold(String::new(), |path, it| with_stroke(path, frame, it));
        adapter.set_strokes(strokes.into());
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

fn with_stroke(mut path: String, frame: Frame, stroke: &Stroke) -> String {
    const BARB_LENGTH: f32 = 0.4;
    const BARB_ANGLE: f32 = 0.5;
    let [(from_x, from_y), (x, y)] = [stroke.from, stroke.to].map(|point| {
        let seen = frame.seen(point);
        (f32::from(seen.x) + 0.5, f32::from(seen.y) + 0.5)
    });
    _ = write!(path, "M{from_x} {from_y}L{x} {y}");
    let backwards = (from_y - y).atan2(from_x - x);
    for turn in [BARB_ANGLE, -BARB_ANGLE].into_iter().filter(|_| stroke.is_arrow) {
        let (sine, cosine) = (backwards + turn).sin_cos();
        _ = write!(path, "M{x} {y}l{:.3} {:.3}", BARB_LENGTH * cosine, BARB_LENGTH * sine);
    }
    path
}
