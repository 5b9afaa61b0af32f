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
static JAPANESE: Family = embedded!("noto-sans-jp");
static KOREAN: Family = embedded!("noto-sans-kr");

/// The font families in fallback order. Japanese has its own forms of many Han characters.
pub fn families(language: Language) -> [&'static Family; 4] {
    match language {
        Language::Japanese => [&LATIN, &JAPANESE, &CHINESE, &KOREAN],
        _ => [&LATIN, &CHINESE, &JAPANESE, &KOREAN],
    }
}
