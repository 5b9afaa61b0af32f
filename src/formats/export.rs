//! Writing a document in a chosen format, and saying what that format cannot hold.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use tr::tr;

use super::{Fault, Format, MOST_BYTES, MOST_NODES, move_list, psq, sgf};
use crate::board::{Size, Stone};
use crate::game::{Kind, Played, Record, Terms, Unplayable, excerpt, property};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Sgf,
    Psq,
    MoveList,
}

/// A file's text, to be stored as UTF-8.
#[derive(Debug)]
pub struct Export {
    pub text: String,
    pub losses: Vec<Loss>,
}

/// What a poorer format leaves out.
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

/// Why a format cannot hold a game at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("{}", tr!("this format holds only Gomoku, and the game is Go"))]
    GomokuOnly,
    #[error("{}", tr!("this format has no handicap or setup stones"))]
    Setup,
    #[error("{}", tr!("this format has no pass, and move {} is one", .number))]
    Pass { number: usize },
    #[error("{}", tr!("this format needs Black and White to take turns, and move {} is out of turn", .number))]
    OutOfTurn { number: usize },
    #[error("{}", tr!("it would be larger than the limit of {} MiB", MOST_BYTES >> 20))]
    TooLarge,
    #[error("{}", tr!("it would have more than the limit of {} nodes", MOST_NODES))]
    TooManyNodes,
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}

impl Target {
    pub fn of_path(path: &Path) -> Option<Self> {
        match Format::of_path(path)? {
            Format::Sgf => Some(Self::Sgf),
            Format::Psq => Some(Self::Psq),
            Format::MoveList => Some(Self::MoveList),
            _ => None,
        }
    }

    pub fn write(self, first: &Record, others: &[Record]) -> Result<Export, WriteError> {
        let text = match self {
            Self::Sgf => sgf::write_games(std::iter::once(first).chain(others))?,
            Self::Psq => psq::write(&MainLine::of(first)?)?,
            Self::MoveList => move_list::write(&MainLine::of(first)?),
        };
        let losses = if self == Self::Sgf { Vec::new() } else { self.losses(first, others) };
        Ok(Export { text, losses })
    }

    fn losses(self, record: &Record, others: &[Record]) -> Vec<Loss> {
        let properties = record.line_from(Record::ROOT).flat_map(|node| record.properties(node));
        let mut names: BTreeSet<_> = properties.map(|property| property.name()).collect();
        names.retain(|name| !self.keeps(name));
        let named = [
            (Loss::OtherGames, !others.is_empty()),
            (Loss::Variations, record.walk().any(|node| record.next_sibling(node).is_some())),
            (Loss::Comments, names.remove("C")),
            (Loss::Players, names.remove("PB") | names.remove("PW")),
            (Loss::Result, names.remove("RE")),
            (Loss::Rules, names.remove("RU")),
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

/// A game as the poorer formats see it: moves in turn, from an empty board.
pub(super) struct MainLine {
    pub kind: Kind,
    pub size: Size,
    pub steps: Vec<Step>,
}

pub(super) struct Step {
    pub played: Played,
    /// By this player, in the whole game so far.
    pub time_used: Option<Duration>,
}

impl MainLine {
    fn of(record: &Record) -> Result<Self, WriteError> {
        let kind = Kind::of(record)?;
        let size = Terms::read(record, kind, &mut Vec::new())?.size;
        let mut steps = Vec::new();
        for node in record.line_from(Record::ROOT) {
            if ["AB", "AW", "AE"].iter().any(|name| record.get(node, name).is_some()) {
                return Err(WriteError::Setup);
            }
            let Some(text) = record.get(node, "B").or_else(|| record.get(node, "W")) else {
                continue;
            };
            let played = property::played(record, node, size)
                .ok_or_else(|| Fault::OffBoard(excerpt(&text), size))?;
            if played.stone != Stone::BOTH[steps.len() % 2] {
                return Err(WriteError::OutOfTurn { number: steps.len() + 1 });
            }
            let time_used = record.get(node, property::TIME_USED);
            steps.push(Step {
                played,
                time_used: time_used.and_then(|it| property::parse_seconds(&it)),
            });
        }
        Ok(Self { kind, size, steps })
    }
}
