//! Translation of the text that Rust produces. The markup reads the same catalogues.

use std::borrow::Cow;
use std::cell::Cell;
use std::io;
use std::sync::{LazyLock, Once};

use tr::{PoTranslator, Translator, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

static CHINESE: LazyLock<Option<PoTranslator>> = LazyLock::new(|| {
    PoTranslator::from_vec_u8(include_bytes!("../ui/lang/zh_CN/LC_MESSAGES/tengen.po").into()).ok()
});

impl Language {
    /// The best match for a locale such as `zh-CN`.
    pub fn of_locale(locale: &str) -> Option<Self> {
        match locale.split(['-', '_', '.']).next()? {
            "en" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    /// The name of its folder in `ui/lang`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh_CN",
        }
    }

    /// Makes `tr!` speak this language on the calling thread, as Slint does for `@tr`.
    pub fn select(self) {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| tr::set_translator!(Selected));
        CURRENT.set(self);
    }

    fn catalogue(self) -> Option<&'static PoTranslator> {
        match self {
            Self::English => None,
            Self::Chinese => CHINESE.as_ref(),
        }
    }
}

struct Selected;

impl Translator for Selected {
    fn translate<'a>(&'a self, text: &'a str, context: Option<&'a str>) -> Cow<'a, str> {
        CURRENT.get().catalogue().map_or(text.into(), |found| found.translate(text, context))
    }

    fn ntranslate<'a>(
        &'a self,
        n: u64,
        one: &'a str,
        many: &'a str,
        context: Option<&'a str>,
    ) -> Cow<'a, str> {
        match CURRENT.get().catalogue() {
            Some(found) => found.ntranslate(n, one, many, context),
            None => if n == 1 { one } else { many }.into(),
        }
    }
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
