//! Which encoding a record is in.

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};

use super::Hints;
use crate::game::Warning;
use crate::language::Language;

/// The text of one of Tengen's own files, and whether any of its bytes had to be replaced.
pub fn decode_utf8(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    (text, is_damaged)
}

/// The encoding that a label names, also in the spellings of Java and Windows.
pub fn encoding_for_label(label: &[u8]) -> Option<&'static Encoding> {
    let bare = label.iter().filter(|byte| byte.is_ascii_alphanumeric()).take(20);
    let bare: String = bare.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
    let code_page = ["cp", "ms", "windows"].iter().find_map(|prefix| bare.strip_prefix(prefix));
    Encoding::for_label_no_replacement(label).or_else(|| match code_page.unwrap_or(&bare) {
        "932" | "shiftjis" | "kanji" => Some(SHIFT_JIS),
        "936" | "gb" | "euccn" => Some(GBK),
        "949" | "euckr" | "uhc" | "ksc" => Some(EUC_KR),
        "950" => Some(BIG5),
        "eucjp" => Some(EUC_JP),
        _ => Encoding::for_label_no_replacement(bare.as_bytes()),
    })
}

/// The encoding that a record is read in, and how it was arrived at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Charset {
    pub encoding: &'static Encoding,
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Known,
    Declared,
    Guessed,
}

impl Charset {
    /// `declared` finds the encoding that the file names for itself.
    pub fn of(
        bytes: &[u8],
        hints: Hints,
        declared: impl FnOnce() -> Option<&'static Encoding>,
    ) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        if let Some(encoding) = marked.or(hints.encoding) {
            return Self { encoding, source: Source::Known };
        }
        if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
            return Self { encoding: UTF_8, source: Source::Known };
        }
        // By now the bytes have shown that they are not UTF-8, and a label in ASCII is not UTF-16.
        match declared().filter(|&it| it != UTF_8 && it.is_ascii_compatible()) {
            Some(encoding) => Self { encoding, source: Source::Declared },
            None => Self { encoding: guess(bytes, hints.language), source: Source::Guessed },
        }
    }

    /// What the reader has to be told, given whether any bytes had to be replaced.
    pub fn warnings(self, is_damaged: bool) -> impl Iterator<Item = Warning> {
        let is_guess = match self.source {
            Source::Known => false,
            // Either the label or the bytes are wrong, and nothing says which.
            Source::Declared => is_damaged,
            Source::Guessed => true,
        };
        let guessed = is_guess.then(|| Warning::GuessedEncoding(self.encoding.name()));
        guessed.into_iter().chain(is_damaged.then(|| Warning::Undecodable(self.encoding.name())))
    }
}

fn guess(bytes: &[u8], language: Language) -> &'static Encoding {
    const SAMPLE_BYTES: usize = 1 << 16;
    // The detector takes its hint as the top-level domain of a web page.
    let domain: Option<&[u8]> = match language {
        Language::English => None,
        Language::Chinese => Some(b"cn"),
        Language::Japanese => Some(b"jp"),
        Language::Korean => Some(b"kr"),
    };
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..];
    let mut detector = chardetng::EncodingDetector::new();
    // Not called the end, since a character cut short there would rule out the right encoding.
    detector.feed(&rest[..rest.len().min(SAMPLE_BYTES)], false);
    detector.guess(domain, true)
}
