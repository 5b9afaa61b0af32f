//! The position as a host has told it. Nothing here referees.

use super::{numbers, parse_point};
use crate::board::{Grid, Point, Size, Stone};
use crate::engine::gomoku::{SearchInput, Variant};
use crate::game::excerpt;
use crate::gomoku::{self, SIDES};

#[derive(Clone)]
pub struct Board {
    grid: Grid,
    dead: Vec<Point>,
    turn: Stone,
}

/// The third number of a stone's line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Own,
    Opposing,
    Dead,
}

/// The stones listed so far under `BOARD`, `YXBOARD` or `SWAP2BOARD`.
pub struct Listing {
    size: Size,
    stones: Vec<(Point, Field)>,
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self { grid: Grid::new(size), dead: Vec::new(), turn: Stone::Black }
    }

    pub fn sized([width, height]: [i32; 2]) -> Result<Self, String> {
        let side = |side: i32| u8::try_from(side).ok().filter(|side| SIDES.contains(side));
        let size =
            side(width).zip(side(height)).and_then(|(width, height)| Size::new(width, height));
        size.map(Self::new)
            .ok_or_else(|| format!("a board is {} to {} wide", SIDES.start(), SIDES.end()))
    }

    pub const fn size(&self) -> Size {
        self.grid.size()
    }

    pub fn stones(&self) -> usize {
        self.grid.stones().count()
    }

    pub fn input(&self, variant: Variant) -> SearchInput<'_> {
        SearchInput { grid: &self.grid, variant, stone: self.turn, dead: &self.dead }
    }

    pub fn free_points(&self) -> impl Iterator<Item = Point> {
        self.grid.empty_points().filter(|point| !self.dead.contains(point))
    }

    pub fn forbidden_points(&self, variant: Variant) -> impl Iterator<Item = Point> {
        let is_restricted = variant.restricts(self.turn);
        self.free_points()
            .filter(move |&point| is_restricted && gomoku::is_forbidden(&self.grid, point))
    }

    pub fn play(&mut self, point: Point) {
        self.grid[point] = Some(self.turn);
        self.turn = self.turn.other();
    }

    pub fn play_text(&mut self, text: &str) -> Result<Point, String> {
        let point = point_on(text, self.size())?;
        if !self.free_points().any(|free| free == point) {
            return Err(format!("{text} is taken"));
        }
        self.play(point);
        Ok(point)
    }

    pub fn take_back(&mut self, text: &str) -> Result<(), String> {
        let point = point_on(text, self.size())?;
        self.turn =
            self.grid[point].take().ok_or_else(|| format!("there is no stone on {text}"))?;
        Ok(())
    }
}

impl Listing {
    pub const fn new(size: Size) -> Self {
        Self { size, stones: Vec::new() }
    }

    /// `x,y,f`. A Swap2 opening may leave `f` out, since its colours alternate.
    pub fn add(&mut self, line: &str, is_opening: bool) -> Result<(), String> {
        let (coordinates, field) = match (numbers(line), line.rsplit_once(',')) {
            (Some([_, _, 1]), Some((coordinates, _))) => (coordinates, Field::Own),
            (Some([_, _, 2]), Some((coordinates, _))) => (coordinates, Field::Opposing),
            (Some([_, _, 3]), Some((coordinates, _))) => (coordinates, Field::Dead),
            (None, _) if is_opening => (line, Field::Own),
            _ => return Err(format!("\"{}\" is not x,y and 1, 2 or 3", excerpt(line))),
        };
        let point = point_on(coordinates, self.size)?;
        if self.stones.iter().any(|&(other, _)| other == point) {
            return Err(format!("{coordinates} is listed twice"));
        }
        self.stones.push((point, field));
        Ok(())
    }

    pub fn points(&self) -> Vec<Point> {
        self.stones.iter().map(|&(point, _)| point).collect()
    }

    /// The engine is to move. Where the counts do not tell its colour, the first stone is Black.
    pub fn board(&self) -> Board {
        let count = |wanted| self.stones.iter().filter(|&&(_, field)| field == wanted).count();
        let first = self.stones.iter().map(|&(_, field)| field).find(|&field| field != Field::Dead);
        let (own, opposing) = (count(Field::Own), count(Field::Opposing));
        let is_black = own == opposing || (own + 1 != opposing && first == Some(Field::Own));
        let mut board = Board::new(self.size);
        board.turn = if is_black { Stone::Black } else { Stone::White };
        for &(point, field) in &self.stones {
            match field {
                Field::Own => board.grid[point] = Some(board.turn),
                Field::Opposing => board.grid[point] = Some(board.turn.other()),
                Field::Dead => board.dead.push(point),
            }
        }
        board
    }
}

fn point_on(text: &str, size: Size) -> Result<Point, String> {
    let (width, height) = (size.width(), size.height());
    parse_point(text, size).ok_or_else(|| {
        format!("\"{}\" is no point x,y on a board of {width} by {height}", excerpt(text))
    })
}
