use std::ops::{Index, IndexMut};

use super::{Point, Size, Stone};

/// The stones on a board. It knows no rules; indexing it with a point off the board is a bug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    cells: Vec<Option<Stone>>,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![None; size.area()] }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size.points().filter_map(|point| Some((point, self[point]?)))
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self[point].is_none())
    }

    pub fn count(&self, stone: Stone) -> usize {
        self.cells.iter().filter(|&&cell| cell == Some(stone)).count()
    }

    /// The points at which a grid of the same size has something else.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Point> {
        let (width, rows) = (self.size.width(), usize::from(self.size.width()));
        let rows = self.cells.chunks(rows).zip(other.cells.chunks(rows)).zip(0..);
        let changed = rows.filter(|((own, others), _)| own != others);
        let points = changed.flat_map(move |(_, y)| (0..width).map(move |x| Point::new(x, y)));
        points.filter(|&point| self[point] != other[point])
    }

    /// Takes the stones of a grid of the same size, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.cells.copy_from_slice(&other.cells);
    }

    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }
}

impl Index<Point> for Grid {
    type Output = Option<Stone>;

    fn index(&self, point: Point) -> &Option<Stone> {
        debug_assert!(self.size.contains(point));
        &self.cells[self.size.index(point)]
    }
}

impl IndexMut<Point> for Grid {
    fn index_mut(&mut self, point: Point) -> &mut Option<Stone> {
        debug_assert!(self.size.contains(point));
        &mut self.cells[self.size.index(point)]
    }
}
