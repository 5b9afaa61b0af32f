use super::layout::{
    END_OF_TITLE, HAS_COMMENT, HAS_EXTENSION, HAS_LABEL, HAS_OLD_COMMENT, HAS_SIBLING,
    HEADER_LENGTH, IS_LEAF, IS_MARKED, IS_NO_MOVE, SIGNATURE,
};
use crate::board::{Point, Stone};
use crate::formats::encoding::Charset;
use crate::formats::transcript::Transcript;
use crate::formats::{Document, Fault, Format, Hints, Place, ReadError};
use crate::game::{GameKind, Move, NodeId, Property, Warning, property};
use crate::gomoku::{DEFAULT_SIZE, Rule};

/// The oldest files have no header, and begin with this move.
const CENTRE: u8 = 0x78;

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read(bytes: &[u8], hints: Hints) -> Result<Document, ReadError> {
    let start = match bytes {
        _ if recognises(bytes) => HEADER_LENGTH,
        [CENTRE, ..] => 0,
        _ => return Err(ReadError::NoHeader("RenLib")),
    };
    let mut transcript = Transcript::new(GameKind::Gomoku, DEFAULT_SIZE);
    transcript.describe("RU", Some(Rule::Renju.name()));
    let mut reader = Reader { bytes, offset: start, transcript, notes: Vec::new() };
    if !reader.tree()? || bytes.len() < start {
        reader.transcript.warn(Warning::Truncated);
    }
    Ok(reader.finish(hints))
}

struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    transcript: Transcript,
    /// Comments and labels, decoded last because one alone is too short to show its encoding.
    notes: Vec<Note<'a>>,
}

/// A comment, or the label of a point.
struct Note<'a> {
    node: NodeId,
    point: Option<Point>,
    text: &'a [u8],
}

impl<'a> Reader<'a> {
    /// Returns whether the file holds all that its nodes announce.
    fn tree(&mut self) -> Result<bool, ReadError> {
        let (start, root) = (self.offset, (self.transcript.tip, Stone::Black));
        let mut branches = Vec::new();
        let mut awaits_sibling = false;
        while let Some([code, flags]) = self.pair() {
            let parent = self.transcript.tip;
            let is_root = code == 0 && self.offset == start + 2;
            if flags & HAS_SIBLING != 0 && !is_root {
                branches.push((parent, self.transcript.turn));
            }
            let point = if is_root { None } else { self.node(code, flags)? };
            if self.annotations(flags, parent, point).is_none() {
                return Ok(false);
            }
            awaits_sibling = flags & IS_LEAF != 0 && !branches.is_empty();
            if flags & IS_LEAF != 0 {
                (self.transcript.tip, self.transcript.turn) = branches.pop().unwrap_or(root);
            }
        }
        Ok(branches.is_empty() && !awaits_sibling)
    }

    fn node(&mut self, code: u8, flags: u8) -> Result<Option<Point>, ReadError> {
        let point = DEFAULT_SIZE.point(i32::from(code % 16) - 1, (code / 16).into());
        if flags & IS_NO_MOVE != 0 {
            self.transcript.add_node()?;
        } else if point.is_some() || code == 0 {
            self.transcript.play_in_turn(point.map_or(Move::Pass, Move::Place))?;
        } else {
            let fault = Fault::OffBoard(format!("{code:#04X}"), DEFAULT_SIZE);
            return Err(fault.at(Place::Byte(self.offset - 1)));
        }
        Ok(point)
    }

    /// Reads what follows a node. Returns `None` if the file ends first.
    fn annotations(&mut self, flags: u8, parent: NodeId, point: Option<Point>) -> Option<()> {
        let node = self.transcript.tip;
        if flags & IS_MARKED != 0
            && let Some(point) = point
        {
            self.transcript.mark(node, "TR", point);
        }
        let [_, extension] = if flags & HAS_EXTENSION != 0 { self.pair()? } else { [0; 2] };
        if flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0 {
            let is_old = flags & HAS_COMMENT == 0;
            let text = self.text(|byte| byte == 0 || is_old && !byte.is_ascii())?;
            self.notes.push(Note { node, point: None, text });
        }
        if extension & HAS_LABEL != 0 {
            // A move's label goes on its parent node, where the move is still one of the choices.
            let text = self.text(|byte| byte == 0)?;
            self.notes.extend(point.map(|_| Note { node: parent, point, text }));
        }
        Some(())
    }

    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = *self.bytes.get(self.offset..)?.first_chunk()?;
        self.offset += 2;
        Some(pair)
    }

    /// Text is padded, so that it takes an even number of bytes with the one that ends it.
    fn text(&mut self, is_end: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        let rest = self.bytes.get(self.offset..)?;
        let length = rest.iter().position(|&byte| is_end(byte))?;
        self.offset += (length + 1).next_multiple_of(2);
        Some(&rest[..length])
    }

    fn finish(mut self, hints: Hints) -> Document {
        let texts: Vec<_> = self.notes.iter().map(|note| note.text).collect();
        let charset = Charset::of(&texts.join(&b' '), hints, || None);
        let mut is_damaged = false;
        for Note { node, point, text } in self.notes {
            let (text, has_errors) = charset.encoding.decode_without_bom_handling(text);
            is_damaged |= has_errors;
            let text = text.replace(END_OF_TITLE, "\n").replace("\r\n", "\n");
            let property = match point.map(|point| property::move_text(Move::Place(point))) {
                Some(point) => Property::new("LB", &format!("{point}:{}", text.trim())),
                None => Property::new("C", text.trim()),
            };
            self.transcript.record.push(node, property);
        }
        for warning in charset.warnings(is_damaged) {
            self.transcript.warn(warning);
        }
        self.transcript.finish(Format::Renlib)
    }
}
