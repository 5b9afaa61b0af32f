use super::{Grid, Point, Size};

/// One of the eight ways to look at a board. It is transposed first, and then flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    transposed: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Orientation {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let turns = std::iter::successors(Some(Self::default()), |view| Some(view.rotated()));
        turns.take(4).flat_map(|view| [view, view.mirrored()])
    }

    /// Those that leave the stones as they are, the upright one first.
    pub fn symmetries(grid: &Grid) -> impl Iterator<Item = Self> {
        let size = grid.size();
        Self::all().filter(move |it| {
            it.size(size) == size
                && grid.stones().all(|(point, stone)| grid[it.point(point, size)] == Some(stone))
        })
    }

    /// A further quarter turn clockwise.
    #[must_use]
    pub const fn rotated(self) -> Self {
        Self { transposed: !self.transposed, flips_x: !self.flips_y, flips_y: self.flips_x }
    }

    /// This orientation, mirrored left to right.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self { flips_x: !self.flips_x, ..self }
    }

    /// The orientation that maps displayed points back to the board.
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.transposed {
            Self { flips_x: self.flips_y, flips_y: self.flips_x, ..self }
        } else {
            self
        }
    }

    /// Whether the board's columns are seen as rows.
    pub const fn is_transposed(self) -> bool {
        self.transposed
    }

    pub const fn size(self, size: Size) -> Size {
        if self.transposed { size.transposed() } else { size }
    }

    /// Where a point of a board of this size is seen.
    pub const fn point(self, point: Point, size: Size) -> Point {
        let (x, y) = if self.transposed { (point.y, point.x) } else { (point.x, point.y) };
        let seen = self.size(size);
        Point::new(
            if self.flips_x { seen.width() - 1 - x } else { x },
            if self.flips_y { seen.height() - 1 - y } else { y },
        )
    }

    /// The point of a board of this size that is seen at `seen`.
    pub const fn source(self, seen: Point, size: Size) -> Point {
        self.inverse().point(seen, self.size(size))
    }

    /// A value for each point of a board of this size, in the order in which they are seen.
    pub fn arrange<T: Copy>(self, values: &[T], size: Size) -> Vec<T> {
        self.size(size).points().map(|seen| values[size.index(self.source(seen, size))]).collect()
    }

    /// How a step along the board is seen.
    pub const fn step(self, dx: i32, dy: i32) -> (i32, i32) {
        let (dx, dy) = if self.transposed { (dy, dx) } else { (dx, dy) };
        (if self.flips_x { -dx } else { dx }, if self.flips_y { -dy } else { dy })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size::new(5, 3).unwrap();

    #[test]
    fn each_turn_and_mirror_acts_on_what_is_seen() {
        let upright = Orientation::default();
        let turns = std::iter::successors(Some(upright), |it| Some(it.rotated())).take(4);
        for view in turns.flat_map(|it| [it, it.mirrored()]) {
            let frame = view.size(SIZE);
            for point in SIZE.points() {
                let seen @ Point { x, y } = view.point(point, SIZE);
                assert_eq!(view.source(seen, SIZE), point);
                assert_eq!(
                    view.rotated().point(point, SIZE),
                    Point::new(frame.height() - 1 - y, x)
                );
                assert_eq!(
                    view.mirrored().point(point, SIZE),
                    Point::new(frame.width() - 1 - x, y)
                );
            }
            let [from, to] = [Point::new(0, 0), Point::new(2, 1)].map(|it| view.point(it, SIZE));
            let (dx, dy) = view.step(2, 1);
            assert_eq!(frame.point(i32::from(from.x) + dx, i32::from(from.y) + dy), Some(to));
        }
    }
}
