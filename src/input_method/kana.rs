use wana_kana::{ConvertJapanese, Options};

/// Letters that are no syllable yet stay as they are. An "n" before no vowel is ん.
pub fn hiragana(romaji: &str) -> String {
    romaji.to_kana_with_opt(Options { imemode: true, ..Options::default() }).replace('n', "ん")
}

pub fn katakana(hiragana: &str) -> String {
    hiragana.to_katakana_with_opt(Options { pass_romaji: true, ..Options::default() })
}
