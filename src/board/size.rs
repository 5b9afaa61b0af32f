use std::fmt;
use std::ops::RangeInclusive;

use super::{Axis, Point};

/// The number of lines each way. Both always lie within [`Size::SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The side lengths that any board may have. Each game narrows the range.
    pub const SIDES: RangeInclusive<u8> = 2..=25;

    pub const fn new(width: u8, height: u8) -> Option<Self> {
        let (min, max) = (*Self::SIDES.start(), *Self::SIDES.end());
        if min <= width && width <= max && min <= height && height <= max {
            Some(Self { width, height })
        } else {
            None
        }
    }

    pub const fn square(side: u8) -> Option<Self> {
        Self::new(side, side)
    }

    pub const fn width(self) -> u8 {
        self.width
    }

    pub const fn height(self) -> u8 {
        self.height
    }

    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    #[must_use]
    pub const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub const fn centre(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    pub const fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// The point at these coordinates, if they are on the board.
    pub fn point(self, x: i32, y: i32) -> Option<Point> {
        let point = Point::new(x.try_into().ok()?, y.try_into().ok()?);
        self.contains(point).then_some(point)
    }

    /// The point `distance` steps along `axis`, if it is on the board.
    pub fn along(self, from: Point, axis: Axis, distance: i32) -> Option<Point> {
        let (dx, dy) = axis.step();
        self.point(i32::from(from.x) + dx * distance, i32::from(from.y) + dy * distance)
    }

    /// The index of `point` in [`Size::points`].
    pub const fn index(self, point: Point) -> usize {
        point.y as usize * self.width as usize + point.x as usize
    }

    /// Every point, row by row from the top.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// The dots printed on a board of this size.
    pub fn star_points(self) -> Vec<Point> {
        let shorter = self.width.min(self.height);
        let mut stars = Vec::new();
        if shorter >= 8 {
            let inset = if shorter >= 12 { 3 } else { 2 };
            // Only long, odd sides have room for a dot between the corners.
            let lines = |side: u8| {
                let middle = (side >= 17 && side % 2 == 1).then_some(side / 2);
                [Some(inset), middle, Some(side - 1 - inset)].into_iter().flatten()
            };
            for y in lines(self.height) {
                stars.extend(lines(self.width).map(|x| Point::new(x, y)));
            }
        }
        if self.width % 2 == 1 && self.height % 2 == 1 && !stars.contains(&self.centre()) {
            stars.push(self.centre());
        }
        stars
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn star_points_suit_the_size() {
        for (side, count) in [(5, 1), (6, 0), (9, 5), (13, 5), (15, 5), (19, 9), (20, 4)] {
            assert_eq!(Size::square(side).unwrap().star_points().len(), count, "side {side}");
        }
        assert!(Size::square(9).unwrap().star_points().contains(&Point::new(2, 6)));
        assert!(Size::square(15).unwrap().star_points().contains(&Point::new(11, 3)));
    }

    #[test]
    fn a_step_off_the_board_is_no_point() {
        let size = Size::new(5, 7).unwrap();
        assert_eq!(size.along(Point::new(3, 6), Axis::Rising, 1), Some(Point::new(4, 5)));
        assert_eq!(size.along(Point::new(3, 6), Axis::Rising, 2), None);
        assert_eq!(size.along(Point::new(3, 6), Axis::Rising, -1), None);
    }
}
