//! Joining letters (jamo) into syllables.

/// The three lists are in the order by which Unicode numbers the syllables.
const INITIALS: &str = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
#[rustfmt::skip]
const VOWELS: [&str; 21] = [
    "ㅏ", "ㅐ", "ㅑ", "ㅒ", "ㅓ", "ㅔ", "ㅕ", "ㅖ", "ㅗ", "ㅗㅏ", "ㅗㅐ", "ㅗㅣ", "ㅛ", "ㅜ", "ㅜㅓ",
    "ㅜㅔ", "ㅜㅣ", "ㅠ", "ㅡ", "ㅡㅣ", "ㅣ",
];
#[rustfmt::skip]
const FINALS: [&str; 28] = [
    "", "ㄱ", "ㄲ", "ㄱㅅ", "ㄴ", "ㄴㅈ", "ㄴㅎ", "ㄷ", "ㄹ", "ㄹㄱ", "ㄹㅁ", "ㄹㅂ", "ㄹㅅ", "ㄹㅌ",
    "ㄹㅍ", "ㄹㅎ", "ㅁ", "ㅂ", "ㅂㅅ", "ㅅ", "ㅆ", "ㅇ", "ㅈ", "ㅊ", "ㅋ", "ㅌ", "ㅍ", "ㅎ",
];
const FIRST_SYLLABLE: char = '가';

pub fn is_letter(key: char) -> bool {
    ('ㄱ'..='ㅣ').contains(&key)
}

/// A letter that fits no syllable stays as it is.
pub fn syllables(mut letters: &str) -> String {
    let mut text = String::new();
    while let Some(first) = letters.chars().next() {
        let rest = &letters[first.len_utf8()..];
        let (next, rest) = syllable(first, rest).unwrap_or((first, rest));
        text.push(next);
        letters = rest;
    }
    text
}

/// The syllable that begins with `first`, and the letters after it.
fn syllable(first: char, rest: &str) -> Option<(char, &str)> {
    let initial = INITIALS.chars().position(|it| it == first)?;
    let (vowel, rest) = prefixes(&VOWELS, rest).min_by_key(|(_, rest)| rest.len())?;
    let with = |last: usize| {
        let number = (initial * VOWELS.len() + vowel) * FINALS.len() + last;
        char::from_u32(u32::from(FIRST_SYLLABLE) + number as u32)
    };
    // A consonant before a vowel begins the next syllable.
    let closed = prefixes(&FINALS, rest).filter(|(_, rest)| prefixes(&VOWELS, rest).count() == 0);
    let closed = closed.filter_map(|(last, rest)| Some((with(last).filter(is_common)?, rest)));
    let open = with(0).filter(is_common).map(|syllable| (syllable, rest));
    closed.min_by_key(|(_, rest)| rest.len()).or(open)
}

/// The index of each part that begins `letters`, with the letters after it.
fn prefixes<'a>(parts: &[&str], letters: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    parts.iter().enumerate().filter_map(|(index, part)| Some((index, letters.strip_prefix(part)?)))
}

/// Whether it is in KS X 1001, and so in the fonts. On the way to 민호 one passes 믾, which is not.
fn is_common(syllable: &char) -> bool {
    encoding_rs::EUC_KR.encode(&syllable.to_string()).0.iter().all(|&byte| byte > 0xA0)
}
