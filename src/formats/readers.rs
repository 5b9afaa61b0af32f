//! Telling the formats apart, and handing each to its reader.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::encoding::Charset;
use super::{
    Document, Format, Hints, ReadError, gib, move_list, ngf, pos, psq, rec, renlib, rif, sgf, ugf,
    yixin,
};
use crate::game::{Record, Warning};

impl Format {
    /// Reads the bytes as this format, whatever they look like.
    pub fn read(self, bytes: &[u8], hints: Hints) -> Result<Document, ReadError> {
        self.read_decoded(bytes, Decoded::of(bytes, hints), hints)
    }

    fn read_decoded(
        self,
        bytes: &[u8],
        Decoded { mut text, mut is_damaged, mut charset }: Decoded,
        hints: Hints,
    ) -> Result<Document, ReadError> {
        let encoding = charset.encoding;
        if self == Self::Sgf
            && encoding.is_ascii_compatible()
            && (encoding != UTF_8 || is_damaged)
            && let Some((repaired, has_errors)) =
                sgf::repair(bytes, encoding, &text, !charset.is_guess(is_damaged))
        {
            text = repaired.into();
            is_damaged = has_errors;
            charset = charset.doubted();
        }
        let mut document = match self {
            Self::Pos => return pos::read(bytes),
            Self::Renlib => return renlib::read(bytes, hints),
            Self::Sgf => sgf::read(&text),
            Self::Gib => gib::read(&text),
            Self::Ngf => ngf::read(&text),
            Self::Ugf => ugf::read(&text),
            Self::Psq => psq::read(&text),
            Self::Rec => rec::read(&text),
            Self::Rif => rif::read(&text),
            Self::Yixin => yixin::read(&text),
            Self::MoveList => move_list::read(&text, hints.kind),
        }?;
        document.warnings.extend(charset.warnings(is_damaged));
        Ok(document)
    }

    /// Detects the format from the text, trying the most reliable signatures first.
    fn of_text(text: &str) -> Option<Self> {
        type Sign = fn(&str) -> bool;
        const SIGNS: [(Format, Sign); 9] = [
            (Format::Rif, rif::recognises),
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
        return renlib::read(bytes, hints);
    }
    if pos::recognises(bytes) {
        return pos::read(bytes);
    }
    let decoded = Decoded::of(bytes, hints);
    let text = &decoded.text;
    if text.trim_start().is_empty() {
        return Err(ReadError::Empty);
    }
    let format = Format::of_text(text).or(hints.format).ok_or(ReadError::UnknownFormat)?;
    let is_text = !matches!(format, Format::Pos | Format::Renlib);
    if is_text && text.bytes().take(2).any(|byte| byte == 0) {
        return Err(ReadError::ZeroBytes);
    }
    format.read_decoded(bytes, decoded, hints)
}

/// `None` unless the bytes are a RIF database.
pub(super) fn read_database(
    bytes: &[u8],
    hints: Hints,
    mut take: impl FnMut(Record),
) -> Option<Result<Vec<Warning>, ReadError>> {
    // Decoding every other file twice would double the time for a folder.
    memchr::memmem::find(bytes, b"<games")?;
    let Decoded { text, is_damaged, charset } = Decoded::of(bytes, hints);
    let warnings = rif::recognises(&text).then(|| {
        rif::each_game(&text, |game| {
            take(game);
            Ok(())
        })
    })?;
    Some(warnings.map(|it| it.into_iter().chain(charset.warnings(is_damaged)).collect()))
}

struct Decoded<'a> {
    text: Cow<'a, str>,
    is_damaged: bool,
    charset: Charset,
}

impl<'a> Decoded<'a> {
    fn of(bytes: &'a [u8], hints: Hints) -> Self {
        let declared = || sgf::declared_encoding(bytes).or_else(|| ugf::declared_encoding(bytes));
        let charset = Charset::of(bytes, hints, declared);
        let (text, is_damaged) = charset.encoding.decode_with_bom_removal(bytes);
        Self { text, is_damaged, charset }
    }
}
