//! What a player needs to correct a guessed encoding: the choices, and a line of text in each.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250};
use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
use tr::tr;

use super::{Document, Hints, read_with};
use crate::game::{Property, excerpt};

/// The encodings that records are commonly in, each with a label for people.
pub fn common_encodings() -> [(&'static Encoding, String); 9] {
    [
        (UTF_8, tr!("Unicode")),
        (GBK, tr!("Simplified Chinese")),
        (BIG5, tr!("Traditional Chinese")),
        (SHIFT_JIS, tr!("Japanese text")),
        (EUC_JP, tr!("Japanese text")),
        (EUC_KR, tr!("Korean text")),
        (WINDOWS_1252, tr!("Western European")),
        (WINDOWS_1250, tr!("Central European")),
        (WINDOWS_1251, tr!("Cyrillic")),
    ]
    .map(|(encoding, script)| (encoding, format!("{script} ({})", encoding.name())))
}

/// One line that shows whether a file is in this encoding: the players' names, or if those are
/// ASCII the first text that is not. Only the start of the file is parsed.
pub fn preview(bytes: &[u8], encoding: &'static Encoding) -> String {
    const SAMPLE_BYTES: usize = 1 << 16;
    let sample = |start: usize| &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
    let document = read_with(sample(0), Hints { encoding: Some(encoding), ..Hints::default() });
    document.ok().and_then(|document| telling_text(&document)).unwrap_or_else(|| {
        let start = Encoding::ascii_valid_up_to(bytes);
        excerpt(&encoding.decode_without_bom_handling(sample(start)).0)
    })
}

fn telling_text(document: &Document) -> Option<String> {
    let names = ["PB", "PW"].iter().filter_map(|name| document.first.info(name));
    let names = names.map(|name| excerpt(&name)).collect::<Vec<_>>().join(" – ");
    if !names.replace('–', "").is_ascii() {
        return Some(names);
    }
    let values = document.games().flat_map(|game| game.walk().flat_map(|it| game.properties(it)));
    values.map(Property::text).find_map(|text| {
        let first = text.find(|character: char| !character.is_ascii())?;
        let word = text[..first].rfind(char::is_whitespace).unwrap_or(0);
        Some(excerpt(&text[word..]))
    })
}
