//! The Smart Game Format. Neither reading nor writing recurses, and every property is kept.

mod brackets;
mod diagrams;
mod reader;
mod tokens;
mod writer;

pub(super) use brackets::repair;
use encoding_rs::Encoding;
use memchr::memmem;
pub use reader::read;
pub use writer::{write, write_brief, write_games};

use self::tokens::Tokens;
use super::encoding_for_label;

pub(super) fn recognises(text: &str) -> bool {
    Tokens::new(text).find_first_game()
}

/// What the first `CA` names, found before the bytes are decoded.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let spellings = ["CA[", "ca[", "CA ["];
    let start =
        spellings.iter().find_map(|it| Some(memmem::find(bytes, it.as_bytes())? + it.len()));
    let label = &bytes[start?..];
    encoding_for_label(&label[..memchr::memchr(b']', label)?])
}
