//! Typing Chinese, Japanese and Korean on the on-screen keyboard.
//!
//! What is being composed stands in the text field like any other text, and each key replaces it.

mod hangul;
mod kana;
mod readings;

use self::readings::Readings;
use crate::language::Language;

pub const BACKSPACE: char = '\u{8}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Latin,
    Pinyin,
    /// Romaji becomes hiragana, which may then become katakana or kanji.
    Kana,
    /// The two-set (Dubeolsik) layout.
    Hangul,
}

impl Method {
    /// The one after this. The player's own language comes right after Latin.
    pub fn next(self, language: Language) -> Self {
        use Method::{Hangul, Kana, Latin, Pinyin};
        let order = match language {
            Language::Japanese => [Latin, Kana, Pinyin, Hangul],
            Language::Korean => [Latin, Hangul, Pinyin, Kana],
            _ => [Latin, Pinyin, Kana, Hangul],
        };
        order.into_iter().skip_while(|&it| it != self).nth(1).unwrap_or(Latin)
    }

    pub const fn has_candidates(self) -> bool {
        matches!(self, Self::Pinyin | Self::Kana)
    }

    fn composes(self, key: char) -> bool {
        match self {
            Self::Latin => false,
            Self::Pinyin => key.is_ascii_lowercase(),
            Self::Kana => key.is_ascii_lowercase() || key == '-',
            Self::Hangul => hangul::is_letter(key),
        }
    }
}

/// What could stand for the start of the composition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub text: String,
    /// The part of the composition that would be left.
    rest: String,
}

/// Each change returns the keys that the text field has to get, with [`BACKSPACE`] to erase.
#[derive(Default)]
pub struct Composition {
    method: Method,
    keys: String,
}

impl Composition {
    pub const fn new(method: Method) -> Self {
        Self { method, keys: String::new() }
    }

    pub const fn method(&self) -> Method {
        self.method
    }

    /// Ends the composition unless it still stands before the caret.
    pub fn follow(&mut self, before_caret: &str) {
        if !before_caret.ends_with(&self.text()) {
            self.finish();
        }
    }

    /// Leaves the text as it is, and begins anew.
    pub fn finish(&mut self) {
        self.keys.clear();
    }

    pub fn press(&mut self, key: char) -> String {
        let before = self.text();
        if self.method.composes(key) {
            self.keys.push(key);
        } else if key == BACKSPACE && !self.keys.is_empty() {
            // A kana goes whole, and a syllable of Hangul letter by letter.
            if self.method == Method::Kana {
                self.keys.clone_from(&before);
            }
            self.keys.pop();
        } else if key == ' '
            && let Some(likeliest) = self.conversions().first()
        {
            return self.choose(likeliest);
        } else {
            self.finish();
            return key.into();
        }
        replacement(&before, &self.text())
    }

    pub fn choose(&mut self, candidate: &Candidate) -> String {
        let before = self.text();
        self.keys.clone_from(&candidate.rest);
        replacement(&before, &(candidate.text.clone() + &self.text()))
    }

    /// Kana may also stay, or become katakana.
    pub fn candidates(&self) -> Vec<Candidate> {
        let text = self.text();
        let as_kana = self.method == Method::Kana && !text.is_empty();
        let kana = as_kana.then(|| [kana::katakana(&text), text]).into_iter().flatten();
        kana.map(|text| Candidate { text, rest: String::new() }).chain(self.conversions()).collect()
    }

    /// The Han characters, the likeliest first.
    fn conversions(&self) -> Vec<Candidate> {
        match self.method {
            _ if self.keys.is_empty() => Vec::new(),
            Method::Pinyin => Readings::pinyin(Language::selected()).candidates(&self.text()),
            Method::Kana => Readings::KANJI.candidates(&self.text()),
            Method::Latin | Method::Hangul => Vec::new(),
        }
    }

    fn text(&self) -> String {
        match self.method {
            Method::Latin | Method::Pinyin => self.keys.clone(),
            Method::Kana => kana::hiragana(&self.keys),
            Method::Hangul => hangul::syllables(&self.keys),
        }
    }
}

/// The keys that turn one text into another.
fn replacement(old: &str, new: &str) -> String {
    let kept = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
    old.chars().skip(kept).map(|_| BACKSPACE).chain(new.chars().skip(kept)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The field after `keys`. `<` erases, and any other character that is no key is a candidate
    /// to choose.
    fn typed(method: Method, keys: &str) -> String {
        let (mut composition, mut field) = (Composition::new(method), String::new());
        for key in keys.chars().map(|key| if key == '<' { BACKSPACE } else { key }) {
            let is_candidate = method.has_candidates() && !key.is_ascii();
            let sent = if is_candidate {
                let chosen = composition
                    .candidates()
                    .into_iter()
                    .take(60)
                    .find(|it| it.text.starts_with(key));
                composition.choose(&chosen.unwrap_or_else(|| panic!("no {key} for {field}")))
            } else {
                composition.press(key)
            };
            for key in sent.chars() {
                if key == BACKSPACE { _ = field.pop() } else { field.push(key) }
            }
        }
        field
    }

    #[test]
    fn chinese_names_are_typed_in_pinyin_whole_or_by_the_syllable() {
        for (keys, name) in [
            ("wangwei王伟", "王伟"),
            ("zhang lina丽娜", "张丽娜"),
            ("lv吕yuting雨婷", "吕雨婷"),
            ("zeng曾shan单", "曾单"),
            ("kejie柯洁", "柯洁"),
            ("miyuting芈昱廷", "芈昱廷"),
            ("lve略lue略", "略略"),
            ("zh张", "张"),
            ("lix<<u 1", "卢1"),
        ] {
            assert_eq!(typed(Method::Pinyin, keys), name);
        }
    }

    #[test]
    fn traditional_chinese_gets_its_own_characters_first() {
        Language::TraditionalChinese.select();
        assert_eq!(typed(Method::Pinyin, "zhangzhongxiao   "), "張鍾蕭");
    }

    #[test]
    fn romaji_becomes_kana_or_kanji() {
        for (keys, name) in [
            ("hanako", "はなこ"),
            ("ken", "けん"),
            ("kennichi", "けんいち"),
            ("kenta", "けんた"),
            ("hattori", "はっとり"),
            ("kyouko<<", "きょ"),
            ("mearii<-メ", "メアリー"),
            ("tanaka田中", "田中"),
            ("satou佐藤", "佐藤"),
            ("honda", "ほんだ"),
            ("yamada  ", "山田"),
            ("yuuゆko子", "ゆう子"),
            ("takahashi高橋watanabe渡辺kobayashi小林yoshida吉田", "高橋渡辺小林吉田"),
            ("sasaki佐々木yamaguchi山口inoue井上shimizu清水", "佐々木山口井上清水"),
            ("hasegawa長谷川hattori服部oota太田igarashi五十嵐", "長谷川服部太田五十嵐"),
            ("iyama井山 yuuta裕太", "井山 裕太"),
        ] {
            assert_eq!(typed(Method::Kana, keys), name);
        }
    }

    #[test]
    fn hangul_letters_join_into_syllables() {
        for (keys, name) in [
            ("ㅇㅣㅅㅔㄷㅗㄹ", "이세돌"),
            ("ㅂㅏㄱㅈㅓㅇㅎㅗㅏㄴ", "박정환"),
            ("ㅊㅗㅣㅈㅓㅇ", "최정"),
            ("ㄷㅏㄹㄱ", "닭"),
            ("ㄷㅏㄹㄱㅏ", "달가"),
            ("ㄷㅏㄹㄱㅇㅡㄴ", "닭은"),
            ("ㅁㅣㄴㅎ", "민ㅎ"),
            ("ㅁㅣㄴㅎㅗ", "민호"),
            ("ㅆㅑ", "ㅆㅑ"),
            ("ㅆㅑㅇ", "썅"),
            ("ㅇㅏㅃㅏ", "아빠"),
            ("ㄱㅗㅏㄴ<<", "고"),
            ("ㄱㅣㅁ ㅏㄱㄱ", "김 ㅏㄱㄱ"),
        ] {
            assert_eq!(typed(Method::Hangul, keys), name);
        }
    }

    #[test]
    fn a_moved_caret_ends_the_composition() {
        let mut composition = Composition::new(Method::Hangul);
        composition.press('ㄱ');
        composition.follow("elsewhere");
        assert_eq!(composition.press('ㅏ'), "ㅏ");
    }
}
