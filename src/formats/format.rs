//! The file formats, with their names and extensions.

use std::path::Path;

/// The extensions of the files that can be read.
pub const EXTENSIONS: [&str; 12] =
    ["sgf", "gib", "ngf", "ugf", "ugi", "psq", "rec", "pos", "lib", "rif", "sav", "txt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Sgf,
    Gib,
    Ngf,
    Ugf,
    Psq,
    Rec,
    Pos,
    Renlib,
    Rif,
    Yixin,
    MoveList,
}

impl Format {
    pub fn of_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "sgf" => Self::Sgf,
            "gib" => Self::Gib,
            "ngf" => Self::Ngf,
            "ugf" | "ugi" => Self::Ugf,
            "psq" => Self::Psq,
            "rec" => Self::Rec,
            "pos" => Self::Pos,
            "lib" => Self::Renlib,
            "rif" => Self::Rif,
            "sav" => Self::Yixin,
            "txt" => Self::MoveList,
            _ => return None,
        })
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Sgf => "SGF",
            Self::Gib => "GIB",
            Self::Ngf => "NGF",
            Self::Ugf => "UGF",
            Self::Psq => "PSQ",
            Self::Rec => "REC",
            Self::Pos => "POS",
            Self::Renlib => "RenLib",
            Self::Rif => "RIF",
            Self::Yixin => "Yixin",
            Self::MoveList => "Move list",
        }
    }
}
