//! Numbered lines, for the formats that are written line by line.

use super::{Fault, Place, ReadError};
use crate::board::{Point, Size};
use crate::game::excerpt;

#[derive(Clone, Copy, Debug)]
pub struct TextLine<'a> {
    pub number: usize,
    /// The line, trimmed.
    pub text: &'a str,
    /// Whether the file ends within this line, which may therefore be incomplete.
    pub is_open: bool,
}

/// Every line, whether it ends in LF, CRLF or CR alone. One file may mix them.
pub fn all(mut text: &str) -> impl Iterator<Item = TextLine<'_>> + Clone {
    (1..).map_while(move |number| {
        let length = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(length))?;
        let ending = match rest.as_bytes() {
            // CRLF that was converted once more.
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            rest => rest.len().min(1),
        };
        text = &rest[ending..];
        let is_padding = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
        Some(TextLine { number, text: line.trim_matches(is_padding), is_open: ending == 0 })
    })
}

/// The lines that are not blank.
pub fn filled(text: &str) -> impl Iterator<Item = TextLine<'_>> + Clone {
    all(text).filter(|line| !line.text.is_empty())
}

/// What follows `prefix`, in whichever letter case that is written.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Each run of digits, whatever stands between them.
pub fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

impl TextLine<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn as_number(&self) -> Result<u32, ReadError> {
        self.text.parse().map_err(|_| self.error(Fault::NotANumber(excerpt(self.text))))
    }

    /// The point that this line gives as `x` and `y`, counted from zero at the top left.
    pub fn point(&self, size: Size, x: i32, y: i32) -> Result<Point, ReadError> {
        size.point(x, y).ok_or_else(|| self.error(Fault::OffBoard(excerpt(self.text), size)))
    }

    pub fn not_a_move(&self) -> ReadError {
        self.error(Fault::NotAMove(excerpt(self.text)))
    }

    pub const fn error(&self, fault: Fault) -> ReadError {
        fault.at(Place::Line(self.number))
    }
}
