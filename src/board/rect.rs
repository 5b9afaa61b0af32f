use super::{Grid, Orientation, Point, Size};

/// A rectangle of a board's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The top left point.
    pub origin: Point,
    pub size: Size,
}

impl Rect {
    const LEAST_SIDE: u8 = 7;

    pub const fn whole(size: Size) -> Self {
        Self { origin: Point::new(0, 0), size }
    }

    /// The points and `margin` lines around them. `None` if that is less than a board.
    pub fn bounding(points: &[Point], margin: u8, board: Size) -> Option<Self> {
        let (xs, ys) = (points.iter().map(|it| it.x), points.iter().map(|it| it.y));
        let origin = Point::new(
            xs.clone().min()?.saturating_sub(margin),
            ys.clone().min()?.saturating_sub(margin),
        );
        let last = Self::whole(board).nearest(Point::new(xs.max()? + margin, ys.max()? + margin));
        Some(Self { origin, size: Size::new(last.x - origin.x + 1, last.y - origin.y + 1)? })
    }

    /// A square that holds the points and `margin` lines around them. It never ends one line short
    /// of an edge, and is the whole board if that is hardly larger.
    pub fn around(points: &[Point], margin: u8, board: Size) -> Self {
        let Some(bounds) = Self::bounding(points, margin, board) else { return Self::whole(board) };
        let span = |first: u8, last: u8, lines: u8| {
            (if first <= 1 { 0 } else { first }, if last + 2 >= lines { lines } else { last + 1 })
        };
        let across = span(bounds.origin.x, bounds.last().x, board.width());
        let down = span(bounds.origin.y, bounds.last().y, board.height());
        let side = (across.1 - across.0).max(down.1 - down.0).max(Self::LEAST_SIDE);
        let start = |(first, end): (u8, u8), lines: u8| {
            ((first + end).saturating_sub(side) / 2).min(lines - side)
        };
        match Size::square(side) {
            Some(size) if side + 1 < board.width().min(board.height()) => {
                let origin = Point::new(start(across, board.width()), start(down, board.height()));
                Self { origin, size }
            }
            _ => Self::whole(board),
        }
    }

    pub const fn last(self) -> Point {
        Point::new(self.origin.x + self.size.width() - 1, self.origin.y + self.size.height() - 1)
    }

    pub fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    pub fn nearest(self, point: Point) -> Point {
        let (first, last) = (self.origin, self.last());
        Point::new(point.x.clamp(first.x, last.x), point.y.clamp(first.y, last.y))
    }

    /// The nearest point, counted from the origin.
    pub fn to_local(self, point: Point) -> Point {
        let Point { x, y } = self.nearest(point);
        Point::new(x - self.origin.x, y - self.origin.y)
    }

    pub const fn to_board(self, local: Point) -> Point {
        Point::new(self.origin.x + local.x, self.origin.y + local.y)
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        self.size.points().map(move |local| self.to_board(local))
    }

    /// Where the rectangle lies once its board is turned.
    #[must_use]
    pub fn seen(self, orientation: Orientation, board: Size) -> Self {
        let [a, b] = [self.origin, self.last()].map(|corner| orientation.point(corner, board));
        Self { origin: Point::new(a.x.min(b.x), a.y.min(b.y)), size: orientation.size(self.size) }
    }

    /// The stones inside, as a board of their own.
    pub fn crop(self, grid: &Grid) -> Grid {
        let mut part = Grid::new(self.size);
        self.size.points().for_each(|local| part[local] = grid[self.to_board(local)]);
        part
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_holds_its_points_and_stays_on_the_board() {
        for board in [(19, 19), (13, 13), (9, 9), (19, 5)].map(|(x, y)| Size::new(x, y).unwrap()) {
            for (one, other) in
                board.points().zip(Vec::from_iter(board.points()).into_iter().step_by(7).cycle())
            {
                let rect = Rect::around(&[one, other], 2, board);
                assert!(rect.contains(one) && rect.contains(other) && board.contains(rect.last()));
            }
        }
        let board = Size::square(19).unwrap();
        let corner = Rect::around(&[Point::new(18, 15), Point::new(14, 17)], 2, board);
        assert_eq!((corner.origin, corner.size.width()), (Point::new(12, 12), 7));
    }
}
