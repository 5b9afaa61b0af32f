//! A capture that cannot be prevented, with its name.

use crate::board::Point;
use crate::coach::theme::Theme;
use crate::game::{Move, Position};
use crate::go::reading::{CaptureSearch, Chase, Technique};
use crate::go::{chain, liberties};

/// How many moves a capture may take that is no ladder and no net.
const MAX_MOVES: u8 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    pub theme: Theme,
    pub stones: Vec<Point>,
    /// From the attacker's first move to the capture.
    pub line: Vec<Move>,
}

impl Capture {
    /// How the side to move captures the chain on `target`, whatever the defence.
    pub fn of(position: &Position, target: Point) -> Option<Self> {
        let game = position.go_scoring()?.game();
        let mut search = CaptureSearch::new(game, target)?;
        let by_chase =
            Chase::find(game, target, None).and_then(|it| Self::by(position, target, &it));
        by_chase.or_else(|| Self::along(position, target, &search.line(MAX_MOVES)?))
    }

    /// The moves after which [`Capture::of`] finds none, the nearest to the chain first.
    pub fn escapes(position: &Position, target: Point) -> impl Iterator<Item = Point> {
        let grid = position.grid();
        let room = liberties(grid, &chain(grid, target));
        let mut points: Vec<_> = grid.empty_points().collect();
        points.sort_by_cached_key(|&point| room.iter().map(|it| it.distance(point)).min());
        points.into_iter().filter(move |&point| {
            let at = Move::Place(point);
            position.check(at).is_ok() && Self::of(&position.after(at), target).is_none()
        })
    }

    pub fn by(position: &Position, target: Point, chase: &Chase) -> Option<Self> {
        let theme = match chase.technique {
            Technique::Atari => Theme::Atari,
            Technique::Ladder => Theme::Ladder,
            Technique::Net => Theme::Net,
            Technique::Snapback => Theme::Snapback,
        };
        Some(Self { theme, ..Self::along(position, target, &chase.line)? })
    }

    /// The readers know nothing of superko, so the referee checks their line.
    pub fn along(position: &Position, target: Point, line: &[Option<Point>]) -> Option<Self> {
        let stones = chain(position.grid(), target);
        let theme = match *line {
            [.., bait, _, last] if bait == last => Theme::Snapback,
            [Some(first), ..] if !liberties(position.grid(), &stones).contains(&first) => {
                Theme::Net
            }
            _ => Theme::Atari,
        };
        let line: Vec<_> = line.iter().map(|at| at.map_or(Move::Pass, Move::Place)).collect();
        let play =
            |position: Position, &at: &Move| position.check(at).ok().map(|()| position.after(at));
        line.iter().try_fold(position.clone(), play).map(|_| Self { theme, stones, line })
    }
}
