//! Points as players write them: `h8`, with `a1` at the bottom left and no letter skipped.

use crate::board::{Point, Size};

pub const fn column(x: u8) -> char {
    (b'a' + x) as char
}

pub fn name(point: Point, size: Size) -> String {
    format!("{}{}", column(point.x), size.height() - point.y)
}

pub fn parse(text: &str, size: Size) -> Option<Point> {
    let (column, row) = text.split_at_checked(1)?;
    let x = i32::from(column.as_bytes()[0].to_ascii_lowercase()) - i32::from(b'a');
    size.point(x, i32::from(size.height()) - i32::from(row.parse::<u8>().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gomoku::DEFAULT_SIZE;

    #[test]
    fn a1_is_the_bottom_left_and_i_is_a_column() {
        assert_eq!(name(Point::new(0, 14), DEFAULT_SIZE), "a1");
        assert_eq!(name(Point::new(8, 0), DEFAULT_SIZE), "i15");
        assert_eq!(parse("H8", DEFAULT_SIZE), Some(DEFAULT_SIZE.centre()));
    }

    #[test]
    fn text_that_names_no_point_on_the_board_is_refused() {
        for text in ["", "h", "8", "h0", "h16", "p1", "h-1", "天元"] {
            assert_eq!(parse(text, DEFAULT_SIZE), None, "{text}");
        }
    }
}
