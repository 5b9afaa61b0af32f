//! Telling the formats apart.

use std::borrow::Cow;
use std::path::Path;

use super::{
    Document, Hints, ReadError, decode, gib, move_list, ngf, pos, psq, rec, renlib, sgf, ugf, yixin,
};
use crate::game::{Kind, Warning};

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

    /// Reads the bytes as this format, whatever they look like.
    pub fn read(self, bytes: &[u8], kind: Option<Kind>) -> Result<Document, ReadError> {
        self.read_decoded(bytes, text_of(bytes), kind)
    }

    fn read_decoded(
        self,
        bytes: &[u8],
        (text, undecodable): (Cow<str>, Option<Warning>),
        kind: Option<Kind>,
    ) -> Result<Document, ReadError> {
        let mut document = match self {
            Self::Pos => return pos::read(bytes),
            Self::Renlib => return renlib::read(bytes),
            Self::Sgf => sgf::read(&text),
            Self::Gib => gib::read(&text),
            Self::Ngf => ngf::read(&text),
            Self::Ugf => ugf::read(&text),
            Self::Psq => psq::read(&text),
            Self::Rec => rec::read(&text),
            Self::Yixin => yixin::read(&text),
            Self::MoveList => move_list::read(&text, kind),
        }?;
        document.warnings.extend(undecodable);
        Ok(document)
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
    let (text, undecodable) = text_of(bytes);
    if text.trim_start().is_empty() {
        return Err(ReadError::Empty);
    }
    let format = Format::of_text(&text).or(hints.format).ok_or(ReadError::UnknownFormat)?;
    format.read_decoded(bytes, (text, undecodable), hints.kind)
}

fn text_of(bytes: &[u8]) -> (Cow<'_, str>, Option<Warning>) {
    decode(bytes, sgf::declared_encoding(bytes).or_else(|| ugf::declared_encoding(bytes)))
}
