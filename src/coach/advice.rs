use super::theme::Theme;
use crate::board::{Point, Stone};

/// A few words, and what they point to on the board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    pub text: String,
    pub stones: Vec<Point>,
    pub rows: Vec<Vec<Point>>,
    /// The names of threats, each with the stones that make it.
    pub tags: Vec<(Theme, Vec<Point>)>,
    /// Points that change hands, with who gets them.
    pub gains: Vec<(Point, Stone)>,
    /// A rectangle, as two opposite corners.
    pub area: Option<[Point; 2]>,
    pub point: Option<Point>,
}
