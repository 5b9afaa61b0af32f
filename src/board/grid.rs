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
