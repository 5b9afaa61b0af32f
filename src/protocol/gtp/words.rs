//! How the protocol writes colours and moves.

use crate::board::{Point, Size, Stone};
use crate::game::Move;
use crate::go::notation;

pub const fn colour_text(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "black",
        Stone::White => "white",
    }
}

pub fn parse_colour(word: &str) -> Option<Stone> {
    let is_meant = |name: &str| [name, &name[..1]].iter().any(|it| word.eq_ignore_ascii_case(it));
    Stone::BOTH.into_iter().find(|&stone| is_meant(colour_text(stone)))
}

pub fn move_text(at: Move, size: Size) -> String {
    at.point().map_or_else(|| "pass".into(), |point| notation::name(point, size))
}

pub fn parse_move(word: &str, size: Size) -> Option<Move> {
    let pass = word.eq_ignore_ascii_case("pass").then_some(Move::Pass);
    pass.or_else(|| notation::parse(word, size).map(Move::Place))
}

pub fn points_text(points: impl IntoIterator<Item = Point>, size: Size) -> String {
    points.into_iter().map(|point| notation::name(point, size)).collect::<Vec<_>>().join(" ")
}
