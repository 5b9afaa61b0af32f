//! Points as players write them: `Q16`, with `A1` at the bottom left and no column `I`.

use crate::board::{Point, Size};

const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

pub const fn column(x: u8) -> char {
    COLUMNS.as_bytes()[x as usize] as char
}

pub fn name(point: Point, size: Size) -> String {
    format!("{}{}", column(point.x), size.height() - point.y)
}

pub fn parse(text: &str, size: Size) -> Option<Point> {
    let (letter, number) = text.split_at_checked(1)?;
    let x = COLUMNS.find(&letter.to_ascii_uppercase())?.try_into().ok()?;
    let y = size.height().checked_sub(number.parse().ok()?)?;
    Some(Point::new(x, y)).filter(|&point| size.contains(point))
}
