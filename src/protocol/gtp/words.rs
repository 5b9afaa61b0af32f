//! How the protocol writes colours, moves and numbers.

use std::str::FromStr;
use std::time::Duration;

use crate::board::{Point, Size, Stone};
use crate::game::{GameKind, Move, excerpt};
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
    GameKind::Go.move_name(at, size)
}

pub fn parse_move(word: &str, size: Size) -> Option<Move> {
    let pass = word.eq_ignore_ascii_case("pass").then_some(Move::Pass);
    pass.or_else(|| notation::parse(word, size).map(Move::Place))
}

pub fn points_text(points: impl IntoIterator<Item = Point>, size: Size) -> String {
    points.into_iter().map(|point| notation::name(point, size)).collect::<Vec<_>>().join(" ")
}

pub fn exactly<'a, const N: usize>(words: &[&'a str]) -> Result<[&'a str; N], String> {
    let plural = if N == 1 { "" } else { "s" };
    words.try_into().map_err(|_| format!("syntax error: expected {N} argument{plural}"))
}

pub fn expected(what: &str, word: &str) -> String {
    format!("syntax error: expected {what}, not \"{}\"", excerpt(word))
}

pub fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| expected("a whole number", word))
}

pub fn colour(word: &str) -> Result<Stone, String> {
    parse_colour(word).ok_or_else(|| expected("a colour", word))
}

/// Parses a time. A negative one, which a controller may send to a late engine, is zero.
pub fn seconds(word: &str) -> Result<Duration, String> {
    const A_YEAR: f64 = 3.2e7;
    let seconds = word.parse().ok().filter(|it: &f64| it.is_finite());
    let time = seconds.map(|it| Duration::from_secs_f64(it.clamp(0.0, A_YEAR)));
    time.ok_or_else(|| expected("seconds", word))
}
