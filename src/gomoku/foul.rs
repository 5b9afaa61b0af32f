//! Renju's forbidden points.

use smallvec::SmallVec;

use crate::board::{Axis, Grid, Point, Stone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoulKind {
    Overline,
    DoubleFour,
    DoubleThree,
}

/// Why Black may not play a point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub kind: FoulKind,
    /// The stones of each offending row, from end to end, the forbidden point among them.
    pub lines: Vec<Vec<Point>>,
}

/// Judges a black stone on `point`, whatever stands there now.
pub fn foul(grid: &Grid, point: Point) -> Option<Foul> {
    let Legality::Forbidden(kind, rows) = Trial::on(grid, point).verdict() else { return None };
    let points = |(axis, stones): (Axis, Mask)| {
        offsets(stones).filter_map(|offset| grid.size().along(point, axis, offset)).collect()
    };
    Some(Foul { kind, lines: rows.into_iter().map(points).collect() })
}

/// [`foul`] without the explanation.
pub fn is_forbidden(grid: &Grid, point: Point) -> bool {
    matches!(Trial::on(grid, point).verdict(), Legality::Forbidden(..))
}

enum Legality {
    Five,
    Forbidden(FoulKind, Rows),
    Plain,
}

type Rows = SmallVec<[(Axis, Mask); 4]>;

/// A black stone imagined on the grid, on top of the imagined stones that led to it.
struct Trial<'a> {
    grid: &'a Grid,
    point: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl<'a> Trial<'a> {
    fn on(grid: &'a Grid, point: Point) -> Self {
        Self { grid, point, earlier: None }
    }

    fn verdict(&self) -> Legality {
        let lines = Axis::ALL.map(|axis| self.line(axis));
        if lines.iter().any(|line| run(line.black).count_ones() == 5) {
            return Legality::Five;
        }
        let overlines: Rows = lines.iter().filter_map(PatternLine::overline).collect();
        if !overlines.is_empty() {
            return Legality::Forbidden(FoulKind::Overline, overlines);
        }
        let mut fours: Rows = lines.iter().flat_map(PatternLine::fours).collect();
        // A straight four is found from both ends and counts once.
        fours.dedup();
        if fours.len() >= 2 {
            return Legality::Forbidden(FoulKind::DoubleFour, fours);
        }
        // Recursion is the costly part, so it waits until two lines look like threes.
        if lines.iter().filter(|line| line.straight_fours().next().is_some()).count() >= 2 {
            let threes: Rows = lines.iter().filter_map(|line| self.real_three(line)).collect();
            if threes.len() >= 2 {
                return Legality::Forbidden(FoulKind::DoubleThree, threes);
            }
        }
        Legality::Plain
    }

    /// A three is real only if Black may play the point that makes it a straight four.
    fn real_three(&self, line: &PatternLine) -> Option<(Axis, Mask)> {
        line.straight_fours().find_map(|(offset, three)| {
            let point = self.grid.size().along(self.point, line.axis, offset)?;
            let extension = Trial { grid: self.grid, point, earlier: Some(self) };
            matches!(extension.verdict(), Legality::Plain).then_some((line.axis, three))
        })
    }

    fn line(&self, axis: Axis) -> PatternLine {
        let mut line = PatternLine { axis, black: 0, empty: 0 };
        for offset in -REACH..=REACH {
            match self.grid.size().along(self.point, axis, offset).map(|at| self.stone_at(at)) {
                Some(Some(Stone::Black)) => line.black |= bit(offset),
                Some(None) => line.empty |= bit(offset),
                Some(Some(Stone::White)) | None => {}
            }
        }
        line
    }

    fn stone_at(&self, point: Point) -> Option<Stone> {
        let mut imagined = std::iter::successors(Some(self), |trial| trial.earlier);
        if imagined.any(|trial| trial.point == point) {
            Some(Stone::Black)
        } else {
            self.grid[point]
        }
    }
}

/// One bit for each point within [`REACH`] of the judged one, along an axis.
type Mask = u16;

/// A five through the judged point ends at most four steps away; the fifth tells it from six.
const REACH: i32 = 5;

const fn bit(offset: i32) -> Mask {
    1 << (offset + REACH)
}

fn offsets(mask: Mask) -> impl Iterator<Item = i32> {
    (-REACH..=REACH).filter(move |&offset| mask & bit(offset) != 0)
}

/// The unbroken row through the judged point.
fn run(stones: Mask) -> Mask {
    let mut row = bit(0);
    loop {
        let grown = (row | row << 1 | row >> 1) & stones;
        if grown == row {
            return row;
        }
        row = grown;
    }
}

struct PatternLine {
    axis: Axis,
    black: Mask,
    empty: Mask,
}

impl PatternLine {
    fn overline(&self) -> Option<(Axis, Mask)> {
        let row = run(self.black);
        (row.count_ones() > 5).then_some((self.axis, row))
    }

    /// The four stones of each row that one more stone turns into exactly five.
    fn fours(&self) -> impl Iterator<Item = (Axis, Mask)> {
        self.extensions(5).map(|(_, row)| (self.axis, row & self.black))
    }

    /// Each offset that makes a straight four, with the three stones that it extends.
    fn straight_fours(&self) -> impl Iterator<Item = (i32, Mask)> {
        self.extensions(4).filter_map(|(offset, row)| {
            let ends = (row << 1 | row >> 1) & !row;
            let beyond = (ends << 1 | ends >> 1) & !row;
            let straight = ends & self.empty == ends && beyond & self.black == 0;
            straight.then_some((offset, row & self.black))
        })
    }

    /// Each empty offset that grows the judged point's row to exactly `length`, with that row.
    fn extensions(&self, length: u32) -> impl Iterator<Item = (i32, Mask)> {
        offsets(self.empty).filter_map(move |offset| {
            let row = run(self.black | bit(offset));
            (row & bit(offset) != 0 && row.count_ones() == length).then_some((offset, row))
        })
    }
}
