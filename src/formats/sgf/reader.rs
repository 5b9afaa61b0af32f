use std::borrow::Cow;

use super::tokens::{Token, Tokens};
use crate::formats::{Document, Format, MOST_NODES, ReadError};
use crate::game::{NodeId, Property, Record, Warning, property};

pub fn read(text: &str) -> Result<Document, ReadError> {
    let mut reader = Reader { tokens: Tokens::new(text), nodes: 0, warnings: Vec::new() };
    if !reader.tokens.find_game() {
        return Err(ReadError::NoGame);
    }
    let first = reader.game()?;
    let mut others = Vec::new();
    while reader.find_another_game() {
        others.push(reader.game()?);
    }
    Ok(Document { format: Format::Sgf, first, others, warnings: reader.warnings })
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    nodes: usize,
    warnings: Vec<Warning>,
}

impl Reader<'_> {
    /// Reads from just inside a game's first parenthesis to the one that closes it.
    fn game(&mut self) -> Result<Record, ReadError> {
        let mut record = Record::default();
        if self.tokens.clone().next() == Some(Token::Node) {
            self.tokens.next();
        }
        self.count_node()?;
        let mut node = Record::ROOT;
        // A node takes one move, and none once a parenthesis has followed it.
        let mut takes_move = true;
        let mut name = Cow::Borrowed("");
        let mut branches = Branches::default();

        while let Some(token) = self.tokens.next() {
            let property = match token {
                Token::Property { name: plain, written } => {
                    name = plain.into();
                    Property::from_written(written)
                }
                Token::Value(value) if !name.is_empty() => Property::from_escaped(&name, value),
                Token::Name(written) => {
                    name = identifier(written).into();
                    continue;
                }
                Token::Node => {
                    self.count_node()?;
                    node = record.add_child(node);
                    (name, takes_move) = ("".into(), true);
                    continue;
                }
                Token::Open => {
                    branches.open(node);
                    (name, takes_move) = ("".into(), false);
                    continue;
                }
                Token::Close => {
                    let Some(branch) = branches.close() else { return Ok(record) };
                    (node, name, takes_move) = (branch, "".into(), false);
                    continue;
                }
                Token::Word | Token::Value(_) | Token::Stray => {
                    if token == Token::Word {
                        name = "".into();
                    }
                    self.warn_of_stray_text(&self.tokens.clone());
                    continue;
                }
            };
            if property::mover(&name).is_some() && !std::mem::take(&mut takes_move) {
                if !self.warnings.contains(&Warning::StackedMoves) {
                    self.warnings.push(Warning::StackedMoves);
                }
                self.count_node()?;
                node = record.add_child(node);
            }
            record.push(node, property);
        }
        self.warnings.push(Warning::Truncated);
        Ok(record)
    }

    /// Prose between games is no loss, but nodes that a stray parenthesis has cut off are.
    fn find_another_game(&mut self) -> bool {
        let end = self.tokens.clone();
        let is_found = self.tokens.find_game();
        if end.passes_node_before(&self.tokens) {
            self.warn_of_stray_text(&end);
        }
        is_found
    }

    fn warn_of_stray_text(&mut self, place: &Tokens) {
        if !self.warnings.iter().any(|known| matches!(known, Warning::StrayText { .. })) {
            self.warnings.push(Warning::StrayText { line: place.line() });
        }
    }

    fn count_node(&mut self) -> Result<(), ReadError> {
        // The root of a million moves is not held against them.
        self.nodes += 1;
        if self.nodes > MOST_NODES + 1 { Err(ReadError::TooManyNodes) } else { Ok(()) }
    }
}

/// The node that each open variation branches from. Those that begin together are counted, so
/// parentheses alone cost nothing.
#[derive(Default)]
struct Branches(Vec<(NodeId, u32)>);

impl Branches {
    fn open(&mut self, branch: NodeId) {
        match self.0.last_mut() {
            Some((last, count)) if *last == branch => *count += 1,
            _ => self.0.push((branch, 1)),
        }
    }

    fn close(&mut self) -> Option<NodeId> {
        let (branch, count) = self.0.pop()?;
        if count > 1 {
            self.0.push((branch, count - 1));
        }
        Some(branch)
    }
}

/// In old files only the capitals count, as in `SiZe`. A name with none was typed by hand.
fn identifier(written: &str) -> String {
    if written.bytes().any(|letter| letter.is_ascii_uppercase()) {
        let from_capital = written.chars().skip_while(|letter| !letter.is_ascii_uppercase());
        from_capital.filter(|letter| !letter.is_ascii_lowercase()).collect()
    } else {
        written.chars().map(|letter| letter.to_ascii_uppercase()).collect()
    }
}
