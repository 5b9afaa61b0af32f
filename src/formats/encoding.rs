use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::game::Warning;

/// Turns bytes into text. The bytes outrank what the file declares, which is often wrong.
pub fn decode<'a>(
    bytes: &'a [u8],
    declared: Option<&'static Encoding>,
) -> (Cow<'a, str>, Option<Warning>) {
    let fits = |encoding: &&'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    };
    let encoding = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| is_utf8(bytes).then_some(UTF_8))
        .or_else(|| declared.filter(|encoding| encoding.is_ascii_compatible()).filter(fits))
        .unwrap_or_else(|| guess(bytes));
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    (text, damaged.then(|| Warning::Undecodable(encoding.name())))
}

/// Whether the text is UTF-8, apart from the odd character that was cut short.
fn is_utf8(bytes: &[u8]) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return true;
    }
    let (mut whole, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        whole += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= 2 * broken
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 1 << 16;
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..];
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(&rest[..rest.len().min(SAMPLE)], rest.len() <= SAMPLE);
    detector.guess(None, false)
}
