use std::borrow::Cow;

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};

use crate::game::Warning;

/// Turns bytes into text. The bytes outrank what the file declares, which is often wrong.
pub fn decode<'a>(
    bytes: &'a [u8],
    declared: Option<&'static Encoding>,
) -> (Cow<'a, str>, Option<Warning>) {
    // The usual case, which needs only one pass.
    if unmarked_utf16(bytes).is_none()
        && let Ok(text) = str::from_utf8(bytes)
    {
        return (text.strip_prefix('\u{feff}').unwrap_or(text).into(), None);
    }
    let encoding = detect(bytes, declared);
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    (text, damaged.then(|| Warning::Undecodable(encoding.name())))
}

pub(super) fn detect(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| unmarked_utf16(bytes))
        .or_else(|| is_utf8(bytes).then_some(UTF_8))
        .or_else(|| declared.filter(|encoding| fits(encoding, bytes)))
        .unwrap_or_else(|| guess(bytes))
}

/// The encoding that a label names, also in the spellings of Java and Windows.
pub(super) fn for_label(label: &[u8]) -> Option<&'static Encoding> {
    let bare = label.iter().filter(|byte| byte.is_ascii_alphanumeric()).take(20);
    let bare: String = bare.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
    let code_page = ["cp", "ms", "windows"].iter().find_map(|prefix| bare.strip_prefix(prefix));
    Encoding::for_label(label).or_else(|| match code_page.unwrap_or(&bare) {
        "932" | "shiftjis" | "kanji" => Some(SHIFT_JIS),
        "936" | "gb" | "euccn" => Some(GBK),
        "949" | "euckr" | "uhc" | "ksc" => Some(EUC_KR),
        "950" => Some(BIG5),
        "eucjp" => Some(EUC_JP),
        _ => Encoding::for_label(bare.as_bytes()),
    })
}

/// Records begin in ASCII, which in UTF-16 makes every other byte zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn fits(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    // Any bytes pass for Latin-1, which many programs declare without looking.
    if encoding == WINDOWS_1252 {
        return has_lone_accents(bytes);
    }
    let decodes =
        |bytes| encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    // The file may be cut within its last character.
    encoding.is_ascii_compatible() && (decodes(bytes) || decodes(&bytes[..bytes.len() - 1]))
}

/// Accented letters mostly stand among plain ones, where other scripts fill whole words.
fn has_lone_accents(bytes: &[u8]) -> bool {
    let runs = bytes.split(u8::is_ascii).map(<[u8]>::len);
    runs.clone().filter(|&length| length > 2).sum::<usize>() * 2 <= runs.sum()
}

/// Whether the text is UTF-8, apart from the odd character that was cut short.
fn is_utf8(bytes: &[u8]) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return true;
    }
    // Each chunk ends at a fault, and this many settle the question.
    const MOST_FAULTS: usize = 10_000;
    let (mut whole, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks().take(MOST_FAULTS) {
        whole += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= 2 * broken
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 1 << 16;
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..];
    let mut detector = chardetng::EncodingDetector::new();
    // Not called the end, since a character cut short there would rule out the right encoding.
    let sample = &rest[..rest.len().min(SAMPLE)];
    detector.feed(sample, false);
    match detector.guess(None, false) {
        found if found.is_single_byte() && is_plain_japanese(sample) => SHIFT_JIS,
        found => found,
    }
}

/// A name or two are too little for the detector. Kana and the common kanji begin with bytes that
/// Western text has only for a quote or a rare capital, and those would touch a Latin letter.
fn is_plain_japanese(bytes: &[u8]) -> bool {
    let Some(text) = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes) else {
        return false;
    };
    let is_common = |it: char| SHIFT_JIS.encode(it.encode_utf8(&mut [0; 4])).0[0] <= 0x98;
    let is_mixed = |word: &str| !word.is_ascii() && word.contains(|it: char| it.is_ascii());
    text.chars().all(is_common)
        && !text.split(|it: char| it.is_ascii() && !it.is_ascii_alphabetic()).any(is_mixed)
}

/// East Asian keyboards type full-width letters and digits.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ => character,
    }
}
