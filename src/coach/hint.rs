//! Help with the next move: a warning, a clue, or the move itself.

use tr::tr;

use super::move_name;
use crate::board::{Point, Size, Stone};
use crate::engine::Urge;
use crate::engine::analysis::{BuiltinAnalyst, Effort};
use crate::game::{Move, Position, Rules};
use crate::{go, gomoku};

/// A few words, and what they point to on the board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    pub text: String,
    pub stones: Vec<Point>,
    pub rows: Vec<Vec<Point>>,
    /// Two opposite corners.
    pub area: Option<[Point; 2]>,
    pub point: Option<Point>,
}

/// What the side to move stands to lose at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Danger {
    Four(Vec<Vec<Point>>),
    OpenThree(Vec<Vec<Point>>),
    Atari(Vec<Point>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tip {
    pub at: Move,
    /// The stones that a proved win takes.
    pub wins_in: Option<u8>,
}

impl Danger {
    pub fn of(position: &Position) -> Option<Self> {
        Self::to(position.turn(), position)
    }

    pub fn to(stone: Stone, position: &Position) -> Option<Self> {
        let grid = position.grid();
        let Rules::Gomoku(rules) = position.rules() else {
            let short = position.counter()?.game().tactics(0).short_of_liberties;
            let own: Vec<_> =
                short[0].iter().copied().filter(|&it| grid[it] == Some(stone)).collect();
            return (!own.is_empty()).then_some(Self::Atari(own));
        };
        let some = |rows: Vec<_>| (!rows.is_empty()).then_some(rows);
        let fours = some(gomoku::fours(grid, stone.other(), rules.rule)).map(Self::Four);
        fours.or_else(|| {
            some(gomoku::open_threes(grid, stone.other(), rules.rule)).map(Self::OpenThree)
        })
    }

    pub fn advice(self) -> Advice {
        let (text, stones, rows) = match self {
            Self::Four(rows) => (tr!("This four threatens five."), Vec::new(), rows),
            Self::OpenThree(rows) => {
                (tr!("This open three threatens an open four."), Vec::new(), rows)
            }
            Self::Atari(stones) => (tr!("Atari: only one liberty is left."), stones, Vec::new()),
        };
        Advice { text, stones, rows, ..Advice::default() }
    }
}

impl Tip {
    /// There is none where no move can be made.
    pub fn find(position: &Position, threads: usize, urge: &Urge) -> Option<Self> {
        let effort = Effort { work: 250, breadth: 1, threads };
        let analysis = BuiltinAnalyst::default().look(position, effort, urge);
        let wins_in = analysis.proved_win().and_then(|win| win.worth.five);
        Some(Self { at: analysis.best()?.at(), wins_in })
    }

    /// The threat that the move answers or makes, or else the part of the board that it lies in.
    pub fn clue(&self, position: &Position) -> Advice {
        let Move::Place(point) = self.at else {
            return Advice { text: tr!("Is there anything left to gain?"), ..Advice::default() };
        };
        let (turn, next) = (position.turn(), position.after(self.at));
        let is_answered = |danger: &Danger| match danger {
            Danger::Atari(stones) => {
                go::surroundings(position.size(), stones).any(|it| it == point)
            }
            _ => Danger::to(turn, &next).as_ref() != Some(danger),
        };
        let captures = next.grid().count(turn.other()) < position.grid().count(turn.other());
        let text = match (self.wins_in, Danger::of(position).filter(is_answered)) {
            (Some(1), _) => tr!("You can make five."),
            (Some(moves), _) => tr!("There is a forced win in {}. It begins here.", moves),
            _ if captures => tr!("You can capture here."),
            (None, Some(danger)) => return danger.advice(),
            (None, None) => tr!("Look at this part of the board."),
        };
        Advice { text, area: Some(area(position.size(), point)), ..Advice::default() }
    }

    pub fn answer(&self, position: &Position) -> Advice {
        let text = match self.at {
            Move::Place(_) => tr!("Play {}.", move_name(position, self.at)),
            Move::Pass => tr!("It is time to pass."),
        };
        Advice { text, point: self.at.point(), ..Advice::default() }
    }
}

/// Areas lie on a lattice of their own, so that where the point is in one gives nothing away.
fn area(size: Size, point: Point) -> [Point; 2] {
    let span = |at: u8, lines: u8| {
        let side = if lines > 13 { 5 } else { 4.min(lines) };
        let first = (at / 3 * 3).saturating_sub(1).min(lines - side);
        (first, first + side - 1)
    };
    let ((left, right), (top, bottom)) =
        (span(point.x, size.width()), span(point.y, size.height()));
    [Point::new(left, top), Point::new(right, bottom)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_area_holds_its_point_and_stays_on_the_board() {
        for size in Size::SIDES.filter_map(Size::square) {
            for point in size.points() {
                let [from, to] = area(size, point);
                assert!((from.x..=to.x).contains(&point.x) && (from.y..=to.y).contains(&point.y));
                assert!(size.contains(to));
            }
        }
    }
}
