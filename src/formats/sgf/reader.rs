use compact_str::CompactString;

use super::tokens::{Token, Tokens};
use crate::formats::{Document, Format, MOST_NODES, ReadError};
use crate::game::{NodeId, Property, Record, Warning, property};

pub fn read(text: &str) -> Result<Document, ReadError> {
    let mut reader = Reader { tokens: Tokens::new(text), nodes: 0, warnings: Vec::new() };
    let mut games = Vec::new();
    while reader.tokens.find_game() {
        games.push(reader.game()?);
    }
    let mut games = games.into_iter();
    let first = games.next().ok_or(ReadError::NoGame)?;
    Ok(Document { format: Format::Sgf, first, others: games.collect(), warnings: reader.warnings })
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
        let mut node_has_move = false;
        let mut name = CompactString::default();
        // The node that each open variation branches from.
        let mut branches: Vec<NodeId> = Vec::new();

        while let Some(token) = self.tokens.next() {
            match token {
                Token::Open => branches.push(node),
                Token::Close => match branches.pop() {
                    Some(branch) => node = branch,
                    None => return Ok(record),
                },
                Token::Node => {
                    self.count_node()?;
                    node = record.add_child(node);
                    node_has_move = false;
                    name.clear();
                }
                Token::Name(written) => name = identifier(written),
                Token::Value(value) if !name.is_empty() => {
                    if property::mover(&name).is_some()
                        && std::mem::replace(&mut node_has_move, true)
                    {
                        self.warn_once(
                            |_| Warning::StackedMoves,
                            |known| *known == Warning::StackedMoves,
                        );
                        self.count_node()?;
                        node = record.add_child(node);
                    }
                    record.push(node, Property::from_escaped(&name, value));
                }
                Token::Value(_) | Token::Stray => self.warn_once(
                    |tokens| Warning::StrayText { line: tokens.line() },
                    |known| matches!(known, Warning::StrayText { .. }),
                ),
            }
        }
        self.warnings.push(Warning::Truncated);
        Ok(record)
    }

    fn count_node(&mut self) -> Result<(), ReadError> {
        // The root of a million moves is not held against them.
        self.nodes += 1;
        if self.nodes > MOST_NODES + 1 { Err(ReadError::TooManyNodes) } else { Ok(()) }
    }

    fn warn_once(&mut self, warning: fn(&Tokens) -> Warning, is_same: fn(&Warning) -> bool) {
        if !self.warnings.iter().any(is_same) {
            self.warnings.push(warning(&self.tokens));
        }
    }
}

/// In old files only the capitals count, as in `SiZe`. A name with none was typed by hand.
fn identifier(written: &str) -> CompactString {
    if written.bytes().any(|letter| letter.is_ascii_uppercase()) {
        written.chars().filter(|letter| !letter.is_ascii_lowercase()).collect()
    } else {
        written.chars().map(|letter| letter.to_ascii_uppercase()).collect()
    }
}
