//! Telling the formats apart.

use super::{
    Document, Hints, ReadError, decode, gib, move_list, ngf, pos, psq, rec, renlib, sgf, ugf, yixin,
};

/// The extensions of the files that can be read.
pub const EXTENSIONS: [&str; 11] =
    ["sgf", "gib", "ngf", "ugf", "ugi", "psq", "rec", "pos", "lib", "sav", "txt"];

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
    Yixin,
    MoveList,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "sgf" => Self::Sgf,
            "gib" => Self::Gib,
            "ngf" => Self::Ngf,
            "ugf" | "ugi" => Self::Ugf,
            "psq" => Self::Psq,
            "rec" => Self::Rec,
            "pos" => Self::Pos,
            "lib" => Self::Renlib,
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
            Self::Yixin => "Yixin",
            Self::MoveList => "Move list",
        }
    }

    /// The surest signs are tried first.
    fn of_text(text: &str) -> Option<Self> {
        type Sign = fn(&str) -> bool;
        const SIGNS: [(Format, Sign); 8] = [
            (Format::Gib, gib::recognises),
            (Format::Ugf, ugf::recognises),
            (Format::Psq, psq::recognises),
            (Format::Sgf, sgf::recognises),
            (Format::Ngf, ngf::recognises),
            (Format::Yixin, yixin::recognises),
            (Format::Rec, rec::recognises),
            (Format::MoveList, move_list::recognises),
        ];
        SIGNS.into_iter().find_map(|(format, recognises)| recognises(text).then_some(format))
    }
}

pub(super) fn read(bytes: &[u8], hints: Hints) -> Result<Document, ReadError> {
    if renlib::recognises(bytes) {
        return renlib::read(bytes);
    }
    if pos::recognises(bytes) {
        return pos::read(bytes);
    }
    let declared = sgf::declared_encoding(bytes).or_else(|| ugf::declared_encoding(bytes));
    let (text, undecodable) = decode(bytes, declared);
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let mut document = match Format::of_text(&text).or(hints.format) {
        None => return Err(ReadError::UnknownFormat),
        Some(Format::Pos) => return pos::read(bytes),
        Some(Format::Renlib) => return renlib::read(bytes),
        Some(Format::Sgf) => sgf::read(&text),
        Some(Format::Gib) => gib::read(&text),
        Some(Format::Ngf) => ngf::read(&text),
        Some(Format::Ugf) => ugf::read(&text),
        Some(Format::Psq) => psq::read(&text),
        Some(Format::Rec) => rec::read(&text),
        Some(Format::Yixin) => yixin::read(&text),
        Some(Format::MoveList) => move_list::read(&text, hints.kind),
    }?;
    document.warnings.extend(undecodable);
    Ok(document)
}
