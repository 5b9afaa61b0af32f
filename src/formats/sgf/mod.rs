//! The Smart Game Format. Neither reading nor writing recurses, and every property is kept.

mod reader;
mod tokens;
mod writer;

use encoding_rs::Encoding;
pub use reader::read;
pub use writer::write;

use self::tokens::Tokens;
use super::encoding;

pub(super) fn recognises(text: &str) -> bool {
    Tokens::new(text).find_game()
}

/// What the first `CA` names, found before the bytes are decoded.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let label = &bytes[memchr::memmem::find(bytes, b"CA[")? + 3..];
    encoding::for_label(&label[..memchr::memchr(b']', label)?])
}
