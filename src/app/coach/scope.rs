//! What the player has asked the analysis for: a query, or the best of certain moves.

use crate::board::Point;
use crate::engine::Restriction;
use crate::engine::query::Query;
use crate::game::{Move, Position};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AnalysisScope {
    pub query: Option<Query>,
    pub restriction: Restriction,
    /// The corners that have been clicked so far, while an area is being chosen.
    corners: Option<Vec<Point>>,
}

impl AnalysisScope {
    /// Whether the analysis is of the position as a whole, and so tells how the game stands.
    pub const fn is_whole(&self) -> bool {
        self.query.is_none() && self.restriction.is_none()
    }

    pub const fn is_choosing_area(&self) -> bool {
        self.corners.is_some()
    }

    /// The corners of the area, or twice its first while the second is awaited.
    pub fn outline(&self) -> Option<[Point; 2]> {
        self.restriction.area.or_else(|| Some([*self.corners.as_ref()?.first()?; 2]))
    }

    /// Asks the query, or drops it if it is being asked.
    pub fn toggle_query(&mut self, query: Query) {
        let is_same = match (self.query, query) {
            (Some(Query::Win(_, asked)), Query::Win(_, threats)) => asked == threats,
            (asked, _) => asked == Some(query),
        };
        *self = Self { query: (!is_same).then_some(query), ..Self::default() };
    }

    pub fn choose_area(&mut self) {
        *self = Self { corners: Some(Vec::new()), ..Self::default() };
    }

    /// Tells whether the point was taken as a corner of the area.
    pub fn take_corner(&mut self, point: Point) -> bool {
        let Some(corners) = &mut self.corners else { return false };
        corners.push(point);
        if let [first, second] = corners[..] {
            (self.restriction.area, self.corners) = (Some([first, second]), None);
        }
        true
    }

    pub fn exclude(&mut self, at: Move) {
        self.restriction.excluded.push(at);
    }

    /// An area and a proof are followed from move to move. The rest is about one position.
    pub fn move_on(&mut self, position: &Position) {
        self.restriction.excluded.clear();
        self.query.take_if(|it| !it.fits(position));
    }
}
