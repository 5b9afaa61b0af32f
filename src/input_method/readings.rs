//! The Han characters that are read a certain way.

use super::Candidate;
use crate::language::Language;

/// Of a syllable that has only been begun, so many characters are offered.
const SAMPLE: usize = 2;

/// Each line has a reading, a space and its characters, the likeliest first. The commonest readings
/// come first too. `tools/make_readings.py` writes the files.
pub struct Readings(&'static str);

impl Readings {
    pub const KANJI: Self = Self(include_str!("../../assets/readings/kanji.txt"));

    pub const fn pinyin(language: Language) -> Self {
        Self(match language {
            Language::TraditionalChinese => include_str!("../../assets/readings/traditional.txt"),
            _ => include_str!("../../assets/readings/simplified.txt"),
        })
    }

    /// The characters for each reading that `typed` begins with, and then some that it would lead to.
    pub fn candidates(&self, typed: &str) -> Vec<Candidate> {
        let lines = || self.0.lines().filter_map(|line| line.split_once(' '));
        let mut whole: Vec<_> = lines()
            .filter_map(|(reading, characters)| Some((characters, typed.strip_prefix(reading)?)))
            .collect();
        // Pinyin reads "lina" as "li na", since "lin a" would have an apostrophe.
        whole.sort_by_key(|(_, rest)| {
            (rest.starts_with(['a', 'e', 'i', 'o', 'u', 'v']), rest.len())
        });
        let whole = whole.into_iter().flat_map(|(all, rest)| all.chars().map(move |it| (it, rest)));
        let begun = lines().filter(|(reading, _)| reading.starts_with(typed) && *reading != typed);
        let begun = begun.flat_map(|(_, all)| all.chars().take(SAMPLE).map(|it| (it, "")));
        let candidate =
            |(text, rest): (char, &str)| Candidate { text: text.into(), rest: rest.into() };
        whole.chain(begun).map(candidate).collect()
    }
}
