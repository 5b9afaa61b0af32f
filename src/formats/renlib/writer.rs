use std::collections::BTreeSet;

use super::layout::{
    END_OF_TITLE, HAS_COMMENT, HAS_EXTENSION, HAS_LABEL, HAS_SIBLING, HEADER_LENGTH, IS_LEAF,
    IS_MARKED, IS_NO_MOVE, SIGNATURE,
};
use crate::board::{Point, Stone};
use crate::formats::{Fault, MAX_BYTES, WriteError};
use crate::game::{GameKind, GameSetup, Move, NodeId, Property, Record, excerpt, property};
use crate::gomoku::DEFAULT_SIZE;

const VERSION: [u8; 2] = [3, 4];

/// The file, and the names of the properties of which it lacks a value.
pub fn write(record: &Record) -> Result<(Vec<u8>, BTreeSet<&str>), WriteError> {
    let setup = GameSetup::of(record, &mut Vec::new())?;
    if setup.rules.kind() != GameKind::Gomoku {
        return Err(WriteError::GomokuOnly);
    } else if setup.size != DEFAULT_SIZE {
        return Err(WriteError::OnlySize(DEFAULT_SIZE));
    }
    let mut writer =
        Writer { record, bytes: [SIGNATURE, &VERSION].concat(), dropped: BTreeSet::new() };
    writer.bytes.resize(HEADER_LENGTH, u8::MAX);
    // A library's first node is its root, which has no move.
    if record.mover(Record::ROOT).is_some() {
        writer.bytes.extend([0, 0]);
    }
    // Each node with the number of moves before it.
    let mut waiting = vec![(Record::ROOT, 0)];
    while let Some((node, moves)) = waiting.pop() {
        let at = writer.move_of(node, moves + 1)?;
        writer.node(node, at);
        waiting.extend(record.next_sibling(node).map(|it| (it, moves)));
        waiting.extend(record.first_child(node).map(|it| (it, moves + usize::from(at.is_some()))));
    }
    if writer.bytes.len() as u64 > MAX_BYTES {
        return Err(WriteError::TooLarge);
    }
    Ok((writer.bytes, writer.dropped))
}

struct Writer<'a> {
    record: &'a Record,
    bytes: Vec<u8>,
    dropped: BTreeSet<&'a str>,
}

impl Writer<'_> {
    /// Colours are not stored, so move `number` has to be that of the side whose turn it is.
    fn move_of(&self, node: NodeId, number: usize) -> Result<Option<Move>, WriteError> {
        let Some(stone) = self.record.mover(node) else {
            return if self.record.has_setup(node) { Err(WriteError::Setup) } else { Ok(None) };
        };
        let text = self.record.get(node, property::of(stone).play).unwrap_or_default();
        match property::parse_move(&text, DEFAULT_SIZE) {
            _ if self.record.has_setup(node) => Err(WriteError::Setup),
            _ if stone != Stone::BOTH[(number - 1) % 2] => Err(WriteError::OutOfTurn { number }),
            None => Err(Fault::OffBoard(excerpt(&text), DEFAULT_SIZE).into()),
            at => Ok(at),
        }
    }

    fn node(&mut self, node: NodeId, at: Option<Move>) {
        let (record, point) = (self.record, at.and_then(Move::point));
        let comment = record.comment(node).filter(|it| !it.trim().is_empty());
        let mut labels =
            record.parent(node).into_iter().flat_map(|it| record.properties(it)).filter_map(label);
        let label_text = labels.find(|it| Some(it.0) == point).map(|it| it.1);
        let is_mark = |it: &Property| {
            it.name() == "TR"
                && point.is_some()
                && property::parse_point(&it.text(), DEFAULT_SIZE) == point
        };
        let flags = [
            (HAS_SIBLING, record.next_sibling(node).is_some()),
            (IS_LEAF, record.first_child(node).is_none()),
            (IS_MARKED, record.properties(node).iter().any(is_mark)),
            (HAS_COMMENT, comment.is_some()),
            (IS_NO_MOVE, at.is_none() && node != Record::ROOT),
            (HAS_EXTENSION, label_text.is_some()),
        ];
        let flags = flags.into_iter().filter(|it| it.1).map(|it| it.0).sum();
        self.bytes.extend([point.map_or(0, |it| 16 * it.y + it.x + 1), flags]);
        if label_text.is_some() {
            self.bytes.extend([0, HAS_LABEL]);
        }
        if let Some(comment) = comment {
            let lines =
                comment.trim().replace('\r', "").replacen('\n', &END_OF_TITLE.to_string(), 1);
            self.text(&lines.replace('\n', "\r\n"));
        }
        if let Some(text) = label_text {
            self.text(&text);
        }

        let is_next_move = |point| {
            let mut moves =
                record.children(node).filter_map(|it| property::played(record, it, DEFAULT_SIZE));
            moves.any(|it| it.at == Move::Place(point))
        };
        let is_kept = |it: &Property| {
            it.name() == "C" || is_mark(it) || label(it).is_some_and(|it| is_next_move(it.0))
        };
        self.dropped
            .extend(record.properties(node).iter().filter(|it| !is_kept(it)).map(Property::name));
    }

    /// A zero ends the text, and another makes its length even.
    fn text(&mut self, text: &str) {
        self.bytes.extend(text.bytes().filter(|&byte| byte != 0));
        self.bytes.resize((self.bytes.len() + 1).next_multiple_of(2), 0);
    }
}

fn label(property: &Property) -> Option<(Point, String)> {
    let text = (property.name() == "LB").then(|| property.text())?;
    let (point, text) = text.split_once(':')?;
    Some((property::parse_point(point, DEFAULT_SIZE)?, text.into()))
}
