use crate::app::App;
use crate::board::{Orientation, Point, Rect, Size, Stone};
use crate::window::ui::{Band, Spot};

/// A part of a board as it is turned on the screen. The markup knows only cells, counted as they
/// are seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    pub view: Rect,
    pub orientation: Orientation,
}

impl Frame {
    pub fn of(app: &App) -> Self {
        let (size, view) = (app.mode().shown().size(), app.mode().view());
        Self { size, view, orientation: app.orientation() }
    }

    pub const fn seen_size(self) -> Size {
        self.orientation.size(self.view.size)
    }

    /// A point outside the view is seen at its edge.
    pub fn seen(self, point: Point) -> Point {
        self.orientation.point(self.view.to_local(point), self.view.size)
    }

    pub const fn source(self, seen: Point) -> Point {
        self.view.to_board(self.orientation.source(seen, self.view.size))
    }

    /// The point of each cell, in order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.seen_size().points().map(move |seen| self.source(seen))
    }

    pub fn cell(self, point: Point) -> i32 {
        self.seen_size().index(self.seen(point)) as i32
    }

    /// The rectangle between two corners, from top left to bottom right on the screen.
    pub fn span(self, corners: [Point; 2]) -> Band {
        let [a, b] = corners.map(|corner| self.seen(corner));
        let cell = |pick: fn(u8, u8) -> u8| {
            self.seen_size().index(Point::new(pick(a.x, b.x), pick(a.y, b.y))) as i32
        };
        Band { from: cell(u8::min), to: cell(u8::max) }
    }

    pub fn spot(self, point: Point) -> Spot {
        Spot { cell: self.cell(point), ..Spot::default() }
    }

    pub fn spots(self, stones: impl IntoIterator<Item = (Point, Stone)>) -> Vec<Spot> {
        let spot = |(point, stone)| Spot { black: stone == Stone::Black, ..self.spot(point) };
        stones.into_iter().map(spot).collect()
    }
}
