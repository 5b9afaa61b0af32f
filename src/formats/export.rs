//! Writing a document in a chosen format, and saying what that format cannot hold.

use std::collections::BTreeSet;
use std::path::Path;

use tr::tr;

use super::main_line::MainLine;
use super::{Format, WriteError, move_list, psq, renlib, sgf};
use crate::game::{Property, Record, excerpt, property};
use crate::gomoku::Rule;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Sgf,
    Psq,
    Renlib,
    MoveList,
}

/// A file's contents. Any text in them is UTF-8.
#[derive(Debug)]
pub struct Export {
    pub bytes: Vec<u8>,
    pub losses: Vec<Loss>,
}

/// What an export leaves out because its format cannot hold it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Loss {
    #[error("{}", tr!("Every game but the first is dropped"))]
    OtherGames,
    #[error("{}", tr!("Variations are dropped"))]
    Variations,
    #[error("{}", tr!("Comments are dropped"))]
    Comments,
    #[error("{}", tr!("The names of the players are dropped"))]
    Players,
    #[error("{}", tr!("The result is dropped"))]
    Result,
    #[error("{}", tr!("The rules are dropped"))]
    Rules,
    #[error("{}", tr!("These properties are dropped: {}", .0.join(", ")))]
    Properties(Vec<String>),
}

impl Target {
    pub fn of_path(path: &Path) -> Option<Self> {
        match Format::of_path(path)? {
            Format::Sgf => Some(Self::Sgf),
            Format::Psq => Some(Self::Psq),
            Format::Renlib => Some(Self::Renlib),
            Format::MoveList => Some(Self::MoveList),
            _ => None,
        }
    }

    pub fn write(self, first: &Record, others: &[Record]) -> Result<Export, WriteError> {
        let of_main_line = || {
            let properties = first.line_from(Record::ROOT).flat_map(|node| first.properties(node));
            properties.map(Property::name).collect()
        };
        let (bytes, unwritten) = match self {
            Self::Sgf => {
                let text = sgf::write_games(std::iter::once(first).chain(others))?;
                return Ok(Export { bytes: text.into(), losses: Vec::new() });
            }
            Self::Psq => (psq::write(&MainLine::of(first)?)?.into(), of_main_line()),
            Self::Renlib => renlib::write(first)?,
            Self::MoveList => (move_list::write(&MainLine::of(first)?).into(), of_main_line()),
        };
        Ok(Export { bytes, losses: self.losses(first, others, unwritten) })
    }

    /// `names` are those of the properties that the writer may have left out.
    fn losses(self, record: &Record, others: &[Record], mut names: BTreeSet<&str>) -> Vec<Loss> {
        let has_variations = || record.walk().any(|node| record.next_sibling(node).is_some());
        // A library is taken to be Renju.
        let is_implied =
            self == Self::Renlib && record.info("RU").is_some_and(|it| it == Rule::Renju.name());
        names.retain(|name| !self.keeps(name));
        let named = [
            (Loss::OtherGames, !others.is_empty()),
            (Loss::Variations, self != Self::Renlib && has_variations()),
            (Loss::Comments, names.remove("C")),
            (Loss::Players, names.remove("PB") | names.remove("PW")),
            (Loss::Result, names.remove("RE")),
            (Loss::Rules, names.remove("RU") && !is_implied),
        ];
        let rest =
            (!names.is_empty()).then(|| Loss::Properties(names.into_iter().map(excerpt).collect()));
        named
            .into_iter()
            .filter_map(|(loss, is_lost)| is_lost.then_some(loss))
            .chain(rest)
            .collect()
    }

    /// Whether a property is written, or only describes the SGF file that it stood in.
    fn keeps(self, name: &str) -> bool {
        matches!(name, "B" | "W" | "GM" | "SZ" | "FF" | "CA" | "AP" | "ST" | property::VERSION)
            || (self, name) == (Self::Psq, property::TIME_USED)
    }
}
