use crate::language::Language;

pub struct Family {
    pub regular: &'static [u8],
    pub bold: &'static [u8],
}

macro_rules! embedded {
    ($name:literal) => {
        Family {
            regular: include_bytes!(concat!("../../assets/fonts/", $name, "-regular.otf")),
            bold: include_bytes!(concat!("../../assets/fonts/", $name, "-bold.otf")),
        }
    };
}

// Statics, since each use of a constant could embed the files again.
static LATIN: Family = embedded!("inter");
static CHINESE: Family = embedded!("noto-sans-sc");
static TRADITIONAL_CHINESE: Family = embedded!("noto-sans-tc");
static JAPANESE: Family = embedded!("noto-sans-jp");
static KOREAN: Family = embedded!("noto-sans-kr");

/// The font families in fallback order. Many Han characters have a form for each language.
pub fn families(language: Language) -> [&'static Family; 5] {
    match language {
        Language::TraditionalChinese => {
            [&LATIN, &TRADITIONAL_CHINESE, &CHINESE, &JAPANESE, &KOREAN]
        }
        Language::Japanese => [&LATIN, &JAPANESE, &CHINESE, &KOREAN, &TRADITIONAL_CHINESE],
        _ => [&LATIN, &CHINESE, &JAPANESE, &KOREAN, &TRADITIONAL_CHINESE],
    }
}
