//! Translation of the text that Rust produces. The markup reads the same catalogues.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;
use std::io;
use std::sync::{LazyLock, Once};

use tr::{Translator, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
    TraditionalChinese,
    Japanese,
    Korean,
}

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

type Catalogue = HashMap<String, String>;

static CHINESE: LazyLock<Catalogue> =
    LazyLock::new(|| parse(include_str!("../ui/lang/zh_CN/LC_MESSAGES/tengen.po")));
static TRADITIONAL_CHINESE: LazyLock<Catalogue> =
    LazyLock::new(|| parse(include_str!("../ui/lang/zh_TW/LC_MESSAGES/tengen.po")));
static JAPANESE: LazyLock<Catalogue> =
    LazyLock::new(|| parse(include_str!("../ui/lang/ja/LC_MESSAGES/tengen.po")));
static KOREAN: LazyLock<Catalogue> =
    LazyLock::new(|| parse(include_str!("../ui/lang/ko/LC_MESSAGES/tengen.po")));

impl Language {
    /// The best match for a locale such as `zh-CN`.
    pub fn of_locale(locale: &str) -> Option<Self> {
        let mut parts = locale.split(['-', '_', '.']);
        match parts.next()? {
            "en" => Some(Self::English),
            // A script, where there is one, comes before the region and overrules it.
            "zh" if matches!(parts.next(), Some("Hant" | "TW" | "HK" | "MO")) => {
                Some(Self::TraditionalChinese)
            }
            "zh" => Some(Self::Chinese),
            "ja" => Some(Self::Japanese),
            "ko" => Some(Self::Korean),
            _ => None,
        }
    }

    /// The name of its folder in `ui/lang`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh_CN",
            Self::TraditionalChinese => "zh_TW",
            Self::Japanese => "ja",
            Self::Korean => "ko",
        }
    }

    pub fn selected() -> Self {
        CURRENT.get()
    }

    /// Makes `tr!` speak this language on the calling thread, as Slint does for `@tr`.
    pub fn select(self) {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| tr::set_translator!(Selected));
        CURRENT.set(self);
    }

    fn translation(self, text: &str) -> Option<&'static str> {
        let catalogue = match self {
            Self::English => return None,
            Self::Chinese => &CHINESE,
            Self::TraditionalChinese => &TRADITIONAL_CHINESE,
            Self::Japanese => &JAPANESE,
            Self::Korean => &KOREAN,
        };
        catalogue.get(text).map(String::as_str)
    }
}

/// A text that a data file gives in every language.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    en: String,
    #[serde(rename = "zh-CN")]
    zh_cn: String,
    #[serde(rename = "zh-TW")]
    zh_tw: String,
    ja: String,
    ko: String,
}

impl Text {
    /// The text in the language of the calling thread.
    pub fn get(&self) -> &str {
        match Language::selected() {
            Language::English => &self.en,
            Language::Chinese => &self.zh_cn,
            Language::TraditionalChinese => &self.zh_tw,
            Language::Japanese => &self.ja,
            Language::Korean => &self.ko,
        }
    }
}

fn parse(catalogue: &str) -> Catalogue {
    let entries = rspolib::pofile(catalogue).into_iter().flat_map(|file| file.entries);
    entries.filter_map(|entry| Some((entry.msgid, entry.msgstr?))).collect()
}

struct Selected;

impl Translator for Selected {
    fn translate<'a>(&'a self, text: &'a str, _context: Option<&'a str>) -> Cow<'a, str> {
        CURRENT.get().translation(text).unwrap_or(text).into()
    }

    fn ntranslate<'a>(
        &'a self,
        n: u64,
        one: &'a str,
        many: &'a str,
        context: Option<&'a str>,
    ) -> Cow<'a, str> {
        self.translate(if n == 1 { one } else { many }, context)
    }
}

/// Chinese and Japanese put no space after a full stop.
pub fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().collect::<Vec<_>>().join(" ").replace("。 ", "。")
}

/// The cause of a failed read or write in the player's words, where it is a common one.
pub fn io_cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => tr!("there is no such file or folder"),
        io::ErrorKind::PermissionDenied => tr!("permission is denied"),
        io::ErrorKind::ReadOnlyFilesystem => tr!("the disk is read-only"),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => tr!("the disk is full"),
        io::ErrorKind::IsADirectory => tr!("it is a folder"),
        io::ErrorKind::NotADirectory => tr!("a file stands where a folder should be"),
        _ => error.to_string(),
    }
}
