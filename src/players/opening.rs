use compact_str::{CompactString, format_compact};

use crate::game::{Position, Rules};
use crate::gomoku::opening::RenjuOpening;

/// What a game's results are grouped by. In Gomoku it is one of Renju's 26 openings, such as `D4`.
/// In an even game of Go it is the first move's distances from the edges, such as `3-4`.
pub fn opening_code(position: &Position) -> Option<CompactString> {
    let is_whole = position.moves().len() == position.move_count();
    let mut points = position.moves().iter().filter(|_| is_whole).map(|played| played.at.point());
    let (first, size) = (points.next()??, position.size());
    match position.rules() {
        Rules::Gomoku(_) => {
            let stones = [first, points.next()??, points.next()??];
            Some(RenjuOpening::of(stones, size)?.code().into())
        }
        Rules::Go(rules) => {
            let line = |at: u8, side: u8| (at + 1).min(side - at);
            let (x, y) = (line(first.x, size.width()), line(first.y, size.height()));
            (rules.handicap < 2).then(|| format_compact!("{}-{}", x.min(y), x.max(y)))
        }
    }
}
