//! The moves that an analysis may begin with.

use crate::board::Point;
use crate::game::Move;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Restriction {
    pub excluded: Vec<Move>,
    /// Two opposite corners.
    pub area: Option<[Point; 2]>,
}

impl Restriction {
    pub const NONE: &Self = &Self { excluded: Vec::new(), area: None };

    pub fn allows(&self, at: Move) -> bool {
        let is_between = |line: u8, a: u8, b: u8| (a.min(b)..=a.max(b)).contains(&line);
        let is_inside = |[a, b]: [Point; 2]| {
            at.point().is_some_and(|it| is_between(it.x, a.x, b.x) && is_between(it.y, a.y, b.y))
        };
        !self.excluded.contains(&at) && self.area.is_none_or(is_inside)
    }

    pub const fn is_none(&self) -> bool {
        self.excluded.is_empty() && self.area.is_none()
    }
}
