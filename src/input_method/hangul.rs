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
    let (vowel, rest) = longest(&VOWELS, rest, |_| true)?;
    // A consonant before a vowel begins the next syllable.
    let leaves_no_vowel = |after: &str| !VOWELS.iter().any(|it| after.starts_with(it));
    let (last, rest) = longest(&FINALS, rest, leaves_no_vowel).unwrap_or((0, rest));
    let number = (initial * VOWELS.len() + vowel) * FINALS.len() + last;
    Some((char::from_u32(u32::from(FIRST_SYLLABLE) + number as u32)?, rest))
}

/// The index of the longest part that begins `letters` and leaves what `may_follow`, and that rest.
fn longest<'a>(
    parts: &[&str],
    letters: &'a str,
    may_follow: impl Fn(&str) -> bool,
) -> Option<(usize, &'a str)> {
    let found = parts.iter().enumerate().filter_map(|(index, part)| {
        Some((index, letters.strip_prefix(part).filter(|rest| may_follow(rest))?))
    });
    found.min_by_key(|(_, rest)| rest.len())
}
