use wana_kana::{ConvertJapanese, Options};

/// Letters that are no syllable yet stay as they are. A last "n" is shown as ん, which it will be
/// if nothing follows.
pub fn hiragana(romaji: &str) -> String {
    let text = romaji.to_kana_with_opt(Options { imemode: true, ..Options::default() });
    text.strip_suffix('n').map_or_else(|| text.clone(), |start| format!("{start}ん"))
}

pub fn katakana(hiragana: &str) -> String {
    hiragana.to_katakana_with_opt(Options { pass_romaji: true, ..Options::default() })
}
