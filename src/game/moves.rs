//! A move, with or without the colour that played it.

use crate::board::{Point, Stone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(Point),
    Pass,
}

impl Move {
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            Self::Pass => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub stone: Stone,
    pub at: Move,
}
