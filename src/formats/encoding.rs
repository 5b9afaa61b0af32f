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
    /// Picks the encoding of `bytes`. `declared` finds the one that the file names for itself.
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
        // Editors write `CA[UTF-8]` whatever the text is in, and a label in ASCII is not UTF-16.
        let fits = |&it: &&'static Encoding| {
            if it == UTF_8 { is_mostly_utf8(bytes) } else { it.is_ascii_compatible() }
        };
        match declared().filter(fits) {
            Some(encoding) => Self { encoding, source: Source::Declared },
            None => Self { encoding: guess(bytes, hints.language), source: Source::Guessed },
        }
    }

    pub const fn doubted(self) -> Self {
        Self { source: Source::Guessed, ..self }
    }

    /// Whether the encoding is uncertain. `is_damaged` says whether any bytes had to be replaced.
    pub const fn is_guess(self, is_damaged: bool) -> bool {
        match self.source {
            Source::Known => false,
            // Either the label or the bytes are wrong, and nothing says which.
            Source::Declared => is_damaged,
            Source::Guessed => true,
        }
    }

    pub fn warnings(self, is_damaged: bool) -> impl Iterator<Item = Warning> {
        let guessed =
            self.is_guess(is_damaged).then(|| Warning::GuessedEncoding(self.encoding.name()));
        guessed.into_iter().chain(is_damaged.then(|| Warning::Undecodable(self.encoding.name())))
    }
}

/// In any other encoding, most characters outside ASCII are invalid as UTF-8.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let valid = bytes.utf8_chunks().flat_map(|it| it.valid().chars()).filter(|it| !it.is_ascii());
    valid.count() >= 3 * bytes.utf8_chunks().filter(|it| !it.invalid().is_empty()).count()
}

fn guess(bytes: &[u8], language: Language) -> &'static Encoding {
    const SAMPLE_BYTES: usize = 1 << 16;
    // The detector takes its hint as the top-level domain of a web page.
    let domain: Option<&[u8]> = match language {
        Language::English => None,
        // Singapore's favours GBK and still admits Big5, which China's would rule out.
        Language::Chinese => Some(b"sg"),
        Language::TraditionalChinese => Some(b"tw"),
        Language::Japanese => Some(b"jp"),
        Language::Korean => Some(b"kr"),
    };
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..];
    let mut detector = chardetng::EncodingDetector::new();
    // `last` is false, since a character cut off by the sample would rule out the right encoding.
    detector.feed(&rest[..rest.len().min(SAMPLE_BYTES)], false);
    detector.guess(domain, true)
}
