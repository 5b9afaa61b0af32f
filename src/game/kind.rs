//! The two games, their boards and notation, and the records that fit neither.

use std::ops::RangeInclusive;

use tr::tr;

use super::{Move, Record, excerpt, property};
use crate::board::{Grid, Orientation, Point, Size};
use crate::{go, gomoku};

/// Which game is played.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    Gomoku,
    Go,
}

/// Why a well-formed record cannot be put on the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("{}", tr!("it holds another game than Gomoku or Go (GM[{}])", .0))]
    OtherGame(String),
    #[error("{}", tr!("its board size is {}, and a side must be {} to {}", .0, .1.sides().start(), .1.sides().end()))]
    Size(String, GameKind),
}

impl GameKind {
    /// The game that a record declares. A `GM` that is neither a whole number nor a name is
    /// ignored.
    pub fn of(record: &Record) -> Result<Self, Unplayable> {
        let Some(text) = record.info("GM") else { return Ok(Self::Go) };
        match property::parse_whole(&text) {
            Some(1) => Ok(Self::Go),
            // 5 is not Gomoku's number, but Renju programs write it.
            Some(4 | 5) => Ok(Self::Gomoku),
            Some(_) => Err(Unplayable::OtherGame(excerpt(&text))),
            None => Ok(Self::named(text.trim()).unwrap_or(Self::Go)),
        }
    }

    /// Marks a record as this game, adding `SZ` if this game's default size would lose moves.
    pub fn mark(self, record: &mut Record) {
        let size = Self::of(record).unwrap_or(Self::Go).default_size();
        let has_move = |node, size| property::played(record, node, size).is_some();
        let loses_move = |node| has_move(node, size) && !has_move(node, self.default_size());
        if record.info("SZ").is_none() && record.walk().any(loses_move) {
            record.set(Record::ROOT, "SZ", &property::size_text(size));
        }
        record.set(Record::ROOT, "GM", self.number());
    }

    /// The game with this English name, ignoring case.
    pub fn named(name: &str) -> Option<Self> {
        let names = [(Self::Gomoku, "gomoku"), (Self::Go, "go")];
        names.into_iter().find(|it| it.1.eq_ignore_ascii_case(name)).map(|it| it.0)
    }

    /// The game's number in SGF's `GM`.
    pub const fn number(self) -> &'static str {
        match self {
            Self::Gomoku => "4",
            Self::Go => "1",
        }
    }

    /// How many more moves a player should keep time for.
    pub fn moves_ahead(self, grid: &Grid) -> u32 {
        match self {
            Self::Gomoku => 25,
            Self::Go => 12 + grid.empty_points().count() as u32 / 4,
        }
    }

    pub const fn sides(self) -> RangeInclusive<u8> {
        match self {
            Self::Gomoku => gomoku::SIDES,
            Self::Go => go::SIDES,
        }
    }

    /// The board with these sides, if the game can be played on it.
    pub fn size(self, width: u32, height: u32) -> Option<Size> {
        let side = |side: u32| side.try_into().ok().filter(|side| self.sides().contains(side));
        Size::new(side(width)?, side(height)?)
    }

    pub const fn default_size(self) -> Size {
        match self {
            Self::Gomoku => gomoku::DEFAULT_SIZE,
            Self::Go => go::DEFAULT_SIZE,
        }
    }

    pub fn column(self, x: u8) -> char {
        match self {
            Self::Gomoku => gomoku::notation::column(x),
            Self::Go => go::notation::column(x),
        }
    }

    /// The names of the lines, as they are seen along the bottom edge and down the left one.
    pub fn edge_labels(self, size: Size, view: Orientation) -> [Vec<String>; 2] {
        let name = |seen: Point, is_letter: bool| {
            let Point { x, y } = view.source(seen, size);
            if is_letter { self.column(x).into() } else { (size.height() - y).to_string() }
        };
        let frame = view.size(size);
        [
            (0..frame.width()).map(|x| name(Point::new(x, 0), !view.is_transposed())).collect(),
            (0..frame.height()).map(|y| name(Point::new(0, y), view.is_transposed())).collect(),
        ]
    }

    pub fn parse_point(self, text: &str, size: Size) -> Option<Point> {
        match self {
            Self::Gomoku => gomoku::notation::parse(text, size),
            Self::Go => go::notation::parse(text, size),
        }
    }

    /// A move's name for files and programs, and so never translated.
    pub fn move_name(self, at: Move, size: Size) -> String {
        at.point().map_or_else(|| "pass".into(), |point| self.point_name(point, size))
    }

    pub fn point_name(self, point: Point, size: Size) -> String {
        match self {
            Self::Gomoku => gomoku::notation::name(point, size),
            Self::Go => go::notation::name(point, size),
        }
    }
}
