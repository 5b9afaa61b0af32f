//! Building a record from a format that knows nothing of SGF.

use std::time::Duration;

use super::lines::TextLine;
use super::{Document, Fault, Format, MAX_NODES, ReadError};
use crate::board::{ByStone, Point, Size, Stone};
use crate::game::{
    GameKind, Move, NodeId, Played, Property, Record, Unplayable, Warning, property,
};
use crate::go;

pub struct Transcript {
    pub record: Record,
    pub size: Size,
    /// The node that the next move follows.
    pub tip: NodeId,
    pub turn: Stone,
    nodes: usize,
    time_used: ByStone<Duration>,
    warnings: Vec<Warning>,
}

pub fn board(kind: GameKind, width: u32, height: u32) -> Result<Size, Unplayable> {
    kind.size(width, height).ok_or_else(|| Unplayable::Size(format!("{width}×{height}"), kind))
}

impl Transcript {
    pub fn new(kind: GameKind, size: Size) -> Self {
        let sides = property::size_text(size);
        let mut record = Record::default();
        for (name, text) in [("GM", kind.number()), ("FF", "4"), ("CA", "UTF-8"), ("SZ", &sides)] {
            record.set(Record::ROOT, name, text);
        }
        Self {
            record,
            size,
            tip: Record::ROOT,
            turn: Stone::Black,
            nodes: 0,
            time_used: ByStone::default(),
            warnings: Vec::new(),
        }
    }

    /// Sets a root property, or removes it if the text is absent or blank.
    pub fn describe(&mut self, name: &str, text: Option<impl AsRef<str>>) {
        let text = text.as_ref().map(|text| text.as_ref().trim());
        self.record.set_or_remove(Record::ROOT, name, text.filter(|text| !text.is_empty()));
    }

    pub fn name_player(&mut self, stone: Stone, name: &str, rank: Option<&str>) {
        self.describe(property::of(stone).player, Some(name));
        self.describe(ByStone { black: "BR", white: "WR" }[stone], rank);
    }

    /// Sets `DT` from a year, a month and a day, if those are plausible.
    pub fn date(&mut self, mut numbers: impl Iterator<Item = u32>) {
        if let [Some(year @ 1000..), Some(month @ 1..=12), Some(day @ 1..=31)] =
            std::array::from_fn(|_| numbers.next())
        {
            self.describe("DT", Some(format!("{year}-{month:02}-{day:02}")));
        }
    }

    pub fn handicap(&mut self, stones: u32) {
        property::set_handicap(&mut self.record, stones);
    }

    /// Places the stones that a Go server implies by a handicap.
    pub fn fixed_handicap(&mut self, stones: u32) -> Result<(), Fault> {
        self.handicap(stones);
        if stones >= 2 {
            let points = stones.try_into().ok().and_then(|it| go::fixed_handicap(self.size, it));
            let points = points.ok_or(Fault::Handicap(stones))?;
            property::set_points(&mut self.record, Record::ROOT, "AB", points);
            self.turn = Stone::White;
        }
        Ok(())
    }

    pub fn mark(&mut self, node: NodeId, name: &str, point: Point) {
        self.record.push(node, Property::new(name, &property::move_text(Move::Place(point))));
    }

    pub fn add_node(&mut self) -> Result<(), ReadError> {
        if self.nodes == MAX_NODES {
            return Err(ReadError::TooManyNodes);
        }
        self.nodes += 1;
        self.tip = self.record.add_child(self.tip);
        Ok(())
    }

    pub fn play(&mut self, Played { stone, at }: Played) -> Result<(), ReadError> {
        self.add_node()?;
        let name = property::of(stone).play;
        self.record.push(self.tip, Property::new(name, &property::move_text(at)));
        self.turn = stone.other();
        Ok(())
    }

    pub fn play_in_turn(&mut self, at: Move) -> Result<(), ReadError> {
        self.play(Played { stone: self.turn, at })
    }

    /// Notes how long the last move took.
    pub fn took(&mut self, time: Duration) {
        let used = &mut self.time_used[self.turn.other()];
        *used += time;
        if !used.is_zero() {
            self.record.set(self.tip, property::TIME_USED, &property::seconds_text(*used));
        }
    }

    /// Gives each line to `read`. A fault in a line that the file cuts off only ends the game.
    pub fn read_lines<'a>(
        &mut self,
        lines: impl Iterator<Item = TextLine<'a>>,
        mut read: impl FnMut(&mut Self, TextLine<'a>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        for line in lines {
            match read(self, line) {
                Err(ReadError::At(_, Fault::NotAMove(_))) if line.is_open => {
                    self.warn(Warning::Truncated);
                }
                result => result?,
            }
        }
        Ok(())
    }

    /// Warns if there are fewer moves than the header announced.
    pub fn expect_moves(&mut self, count: u32) {
        if self.nodes < count as usize {
            self.warn(Warning::Truncated);
        }
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn finish(self, format: Format) -> Document {
        let Self { record: first, warnings, .. } = self;
        Document { format, first, others: Vec::new(), warnings, has_text_around: false }
    }
}
