//! The Gomocup protocol, with some of Yixin's extensions. `docs/reference/gomocup.md` lists what is
//! spoken.

mod board;
mod brain;
mod client;
mod inbox;
mod info;
mod reports;
mod yixin_opening;

pub use brain::serve;
pub(super) use client::GomocupClient;

use crate::board::{Point, Size};

/// Parses exactly `N` comma-separated numbers.
fn numbers<const N: usize>(text: &str) -> Option<[i32; N]> {
    let numbers: Option<Vec<i32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

fn parse_point(text: &str, size: Size) -> Option<Point> {
    let [x, y] = numbers(text)?;
    size.point(x, y)
}

fn point_text(Point { x, y }: Point) -> String {
    format!("{x},{y}")
}

/// The first word in capitals, and the rest.
fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}
