use std::borrow::Cow;

use super::diagrams::{self, Diagram};
use super::tokens::{Token, Tokens};
use crate::formats::{Document, Format, MAX_NODES, ReadError};
use crate::game::{NodeId, Property, Record, Warning, property};

pub fn read(text: &str) -> Result<Document, ReadError> {
    let tokens = Tokens::new(text);
    let mut reader = Reader { tokens, nodes: 0, warnings: Vec::new(), has_text_around: false };
    if !reader.skip_to_game(Tokens::find_first_game) {
        return Err(ReadError::NoGame);
    }
    let first = reader.game()?;
    let mut others = Vec::new();
    while reader.skip_to_game(Tokens::find_game) {
        others.push(reader.game()?);
    }
    let Reader { warnings, has_text_around, .. } = reader;
    Ok(Document { format: Format::Sgf, first, others, warnings, has_text_around })
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    nodes: usize,
    warnings: Vec<Warning>,
    has_text_around: bool,
}

/// What came last in a game, which decides where a property or a node goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    /// A node that has no move yet.
    Node,
    Move,
    Open,
    Close,
}

impl<'a> Reader<'a> {
    /// Reads from just inside a game's first parenthesis to the one that closes it.
    fn game(&mut self) -> Result<Record, ReadError> {
        let mut record = Record::default();
        if self.tokens.clone().next() == Some(Token::Node) {
            self.tokens.next();
        }
        self.count_node()?;
        let (mut node, mut last) = (Record::ROOT, Last::Node);
        let mut name = Cow::Borrowed("");
        let mut branches = Branches::default();
        let (mut continuations, mut diagrams) = (Vec::new(), Vec::new());

        loop {
            let Some(token) = self.tokens.next() else {
                self.warnings.push(Warning::Truncated);
                break;
            };
            let property = match token {
                Token::Property { name: plain, written } => {
                    name = plain.into();
                    Property::from_written(written)
                }
                Token::Value(value) if !name.is_empty() => Property::from_escaped(&name, value),
                Token::Name(written) => {
                    name = identifier(written).into();
                    if !self.tokens.is_at_value() {
                        self.warn_of_stray_text(&self.tokens.clone());
                    }
                    continue;
                }
                Token::Node => {
                    self.count_node()?;
                    let goes_on = last == Last::Close && !branches.is_open_at(node);
                    node = record.add_child(node);
                    if goes_on {
                        continuations.push(node);
                    }
                    (name, last) = ("".into(), Last::Node);
                    continue;
                }
                Token::Open => {
                    branches.open(node);
                    (name, last) = ("".into(), Last::Open);
                    continue;
                }
                Token::Close => {
                    let Some(branch) = branches.close() else { break };
                    (node, name, last) = (branch, "".into(), Last::Close);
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
            // The first node of a variation may lack its semicolon.
            if last == Last::Open {
                self.count_node()?;
                if diagrams::is_title(&name) && branches.is_outermost() {
                    let title = record.add_detached();
                    diagrams.push(Diagram { title, after: node });
                    node = title;
                } else {
                    node = record.add_child(node);
                }
                last = Last::Node;
            }
            if property::mover(&name).is_some() {
                if last != Last::Node {
                    if !self.warnings.contains(&Warning::StackedMoves) {
                        self.warnings.push(Warning::StackedMoves);
                    }
                    self.count_node()?;
                    node = record.add_child(node);
                }
                last = Last::Move;
            }
            record.push(node, property);
        }
        choose_main_line(&mut record, &continuations);
        diagrams::attach(&mut record, &diagrams);
        Ok(record)
    }

    /// Prose around the games is no fault, but nodes that a stray parenthesis has cut off are.
    fn skip_to_game(&mut self, find: fn(&mut Tokens<'a>) -> bool) -> bool {
        let start = self.tokens.clone();
        let is_found = find(&mut self.tokens);
        self.has_text_around |= start.passes_text_before(&self.tokens);
        if start.passes_node_before(&self.tokens) {
            self.warn_of_stray_text(&start);
        }
        is_found
    }

    fn warn_of_stray_text(&mut self, place: &Tokens) {
        if !self.warnings.iter().any(|known| matches!(known, Warning::StrayText { .. })) {
            self.warnings.push(Warning::StrayText { line: place.line() });
        }
    }

    fn count_node(&mut self) -> Result<(), ReadError> {
        // The limit allows one extra node, for the root.
        self.nodes += 1;
        if self.nodes > MAX_NODES + 1 { Err(ReadError::TooManyNodes) } else { Ok(()) }
    }
}

/// `continuations` are nodes that follow a closed parenthesis, which SGF forbids. Some programs mean
/// the game itself by them, and others its last variation. The game is the longer line.
fn choose_main_line(record: &mut Record, continuations: &[NodeId]) {
    if continuations.is_empty() {
        return;
    }
    let mut continued = record.clone();
    for &node in continuations {
        continued.promote(node);
    }
    if continued.line_from(Record::ROOT).count() > record.line_from(Record::ROOT).count() {
        *record = continued;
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

    /// Whether exactly one variation is open.
    fn is_outermost(&self) -> bool {
        matches!(self.0[..], [(_, 1)])
    }

    /// Whether the innermost variation branches from this node, and so has none of its own yet.
    fn is_open_at(&self, node: NodeId) -> bool {
        self.0.last().is_some_and(|&(branch, _)| branch == node)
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
