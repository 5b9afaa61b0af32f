//! Go positions as diagrams, for the tests of the rules and of counting.

use std::collections::BTreeSet;

use tengen::board::{Point, Size, Stone};
use tengen::go::{Game, RuleSet, notation};

/// Reads rows of `X` for Black, `O` for White and `.`. A small letter is a dead stone.
pub fn diagram(text: &str, rules: RuleSet) -> (Game, BTreeSet<Point>) {
    let rows: Vec<Vec<_>> =
        text.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    let size = Size::new(rows[0].len() as u8, rows.len() as u8).unwrap();
    let (mut game, mut dead) = (Game::new(size, rules), BTreeSet::new());
    for (point, mark) in size.points().zip(rows.concat()).filter(|&(_, mark)| mark != ".") {
        let stone = if mark.eq_ignore_ascii_case("X") { Stone::Black } else { Stone::White };
        game.set_up(point, Some(stone));
        dead.extend(matches!(mark, "x" | "o").then_some(point));
    }
    (game, dead)
}

pub fn point(game: &Game, name: &str) -> Point {
    notation::parse(name, game.grid().size()).unwrap_or_else(|| panic!("{name} is no point"))
}

/// Sorted, as the rules report them.
pub fn points(game: &Game, names: &str) -> Vec<Point> {
    let points: BTreeSet<_> = names.split_whitespace().map(|name| point(game, name)).collect();
    points.into_iter().collect()
}
