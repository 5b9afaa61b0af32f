//! Decoding SGF so that its values end in the same places, whichever encoding is tried.
//!
//! In Shift-JIS, GBK and Big5 the second byte of a character may equal `\` or `]`. The wrong
//! encoding, or a character that was cut short, would therefore hide a bracket or invent one, and
//! the next move would be lost. So where `]` follows a byte that is not ASCII, the text after it
//! suggests whether it ends the value, and the suggestion is taken if it recovers something.

use std::cmp::Reverse;

use encoding_rs::Encoding;

use super::tokens::{Token, Tokens};

/// Decodes `bytes` again, if that gives better SGF than `text`, and says whether any were replaced.
/// The encoding must be ASCII-compatible. If `is_believed`, valid SGF is overruled only to recover
/// a move.
pub fn repair(
    bytes: &[u8],
    encoding: &'static Encoding,
    text: &str,
    is_believed: bool,
) -> Option<(String, bool)> {
    let (repaired, is_damaged) = decode(bytes, encoding);
    if repaired == text {
        return None;
    }
    let (old, new) = (Tally::of(text), Tally::of(&repaired));
    // `faults` is reversed, so greater means fewer.
    let is_better = match is_believed {
        true => new > old && (new.moves > old.moves || new.faults > old.faults),
        false => new > old,
    };
    is_better.then_some((repaired, is_damaged))
}

/// What a decoding yields as SGF, ordered so that the greater is the likelier decoding.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    moves: usize,
    properties: usize,
    /// Stray bytes in a game, and brackets and parentheses that lack their partner.
    faults: Reverse<usize>,
}

impl Tally {
    fn of(text: &str) -> Self {
        let (mut tally, mut tokens) = (Self::default(), Tokens::new(text));
        let mut depth = 0_isize;
        while let Some(token) = tokens.next() {
            match token {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::Property { name, written } => {
                    tally.properties += 1;
                    tally.moves += usize::from(matches!(name, "B" | "W") && written.len() <= 4);
                }
                Token::Stray if depth > 0 || tokens.last_byte() == Some(b']') => {
                    tally.faults.0 += 1
                }
                _ => {}
            }
        }
        tally.faults.0 += depth.unsigned_abs();
        tally
    }
}

fn decode(bytes: &[u8], encoding: &'static Encoding) -> (String, bool) {
    let mut text = String::with_capacity(bytes.len());
    let mut is_damaged = false;
    let mut append = |text: &mut String, bytes| {
        let (piece, has_errors) = encoding.decode_without_bom_handling(bytes);
        text.push_str(&piece);
        is_damaged |= has_errors;
    };
    let mut start = 0;
    for bracket in memchr::memchr_iter(b']', bytes) {
        let (before, after) = (&bytes[..bracket], &bytes[bracket + 1..]);
        if before.iter().rfind(|&&byte| byte != b'\\').is_none_or(u8::is_ascii) {
            continue;
        }
        if ends_value(before, after) {
            append(&mut text, &bytes[start..bracket]);
            if ends_in_escape(&text) {
                text.pop();
            }
            text.push(']');
        } else {
            append(&mut text, &bytes[start..=bracket]);
            if text.strip_suffix(']').is_some_and(|rest| !ends_in_escape(rest)) {
                text.insert(text.len() - 1, '\\');
            }
        }
        start = bracket + 1;
    }
    append(&mut text, &bytes[start..]);
    (text, is_damaged)
}

/// Whether the bracket between these bytes ends a value: it does if the next one begins another.
fn ends_value(before: &[u8], after: &[u8]) -> bool {
    let Some(next) = memchr::memchr2(b'[', b']', after) else { return true };
    if after[next] == b']' {
        return false;
    }
    let between = after[..next].trim_ascii_end();
    let length = between.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let (lead, name) = between.split_at(between.len() - length);
    match lead.trim_ascii_end() {
        // The next value of a list. After `\]` it is rather a comment, as in `[one\][two\]`.
        [] if name.is_empty() => !before.ends_with(b"\\"),
        // A word and a space are rather a comment too, as in `name [3k\]`.
        [] => between.len() == next || name.iter().all(u8::is_ascii_uppercase),
        [.., b';' | b'(' | b')'] => !name.is_empty(),
        _ => false,
    }
}

fn ends_in_escape(text: &str) -> bool {
    text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}
