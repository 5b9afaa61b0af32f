//! Text lines from a program that is not trusted to keep them short or valid.

use std::io::{BufRead, BufReader, ErrorKind, Read};

pub const MAX_BYTES: usize = 1 << 20;

pub struct TooLong;

/// The lines that are not blank.
pub fn lines(input: impl Read) -> impl Iterator<Item = Result<String, TooLong>> {
    all_lines(input).filter(|line| !line.as_ref().is_ok_and(String::is_empty))
}

/// The lines, trimmed. CR, LF or both end one. One that is too long is reported at once, and the
/// rest of it is skipped.
pub fn all_lines(input: impl Read) -> impl Iterator<Item = Result<String, TooLong>> {
    let mut input = BufReader::new(input);
    let (mut is_skipping, mut follows_cr) = (false, false);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        loop {
            let bytes = match input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                bytes => bytes.unwrap_or_default(),
            };
            let (is_last, end) = (bytes.is_empty(), memchr::memchr2(b'\r', b'\n', bytes));
            let length = end.unwrap_or(bytes.len());
            let completes_crlf = follows_cr && bytes.first() == Some(&b'\n');
            follows_cr = end.is_some_and(|end| bytes[end] == b'\r');
            line.extend(if is_skipping { &[] } else { &bytes[..length] });
            input.consume(length + usize::from(end.is_some()));
            if line.len() > MAX_BYTES {
                is_skipping = end.is_none();
                return Some(Err(TooLong));
            }
            if end.is_some() || is_last {
                let was_skipping = std::mem::take(&mut is_skipping);
                let text = String::from_utf8_lossy(&line);
                match text.trim_start_matches('\u{FEFF}').trim() {
                    "" if is_last => return None,
                    "" if completes_crlf || was_skipping => line.clear(),
                    text => return Some(Ok(text.into())),
                }
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_ending_will_do_and_a_long_line_costs_only_itself() {
        let long = "x".repeat(3 * MAX_BYTES);
        let input = [b"\xEF\xBB\xBFa\r\n\n b \rc\xFF\n", long.as_bytes(), b"\nd"].concat();
        let read: Vec<_> = lines(&input[..]).map(Result::ok).collect();
        let expected = [Some("a"), Some("b"), Some("c\u{FFFD}"), None, Some("d")];
        assert_eq!(read, expected.map(|line| line.map(String::from)));
    }
}
