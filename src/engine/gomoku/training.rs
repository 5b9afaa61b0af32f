//! What the trainer in `tools/gomoku/` must know to make weights that fit the engine.

use super::cell::Cell;
pub use super::network::{CHANNELS, FRACTION, HIDDEN, SHIFT};
pub use super::pattern::Motif;
use super::pattern::{Patterns, Threat};
use super::position::Position;
use super::{SearchInput, Variant};
use crate::board::{ByStone, Grid, Point, Size, Stone};

/// What each of a colour's rows stands for. The first is the blank line, and must be zero.
pub fn motifs(variant: Variant, stone: Stone) -> &'static [Motif] {
    Patterns::of(variant, stone).motifs()
}

/// An empty point as the network sees it.
pub struct Input {
    pub point: Point,
    /// The network's weight row for each line through the point.
    pub rows: ByStone<[usize; 4]>,
    /// Whether the search would think of playing there.
    pub is_move: bool,
}

/// Follows a game from the empty board.
pub struct Observer(Position);

impl Observer {
    pub fn new(size: Size, variant: Variant) -> Self {
        Self(Position::new(&SearchInput::new(&Grid::new(size), variant, Stone::Black)))
    }

    pub const fn turn(&self) -> Stone {
        self.0.turn()
    }

    /// Plays `point` if it is free, and returns whether it was.
    pub fn play(&mut self, point: Point) -> bool {
        let is_free =
            self.0.grid().size().contains(point) && self.0.empty().contains(Cell::at(point));
        if is_free {
            self.0.play(Cell::at(point));
        }
        is_free
    }

    /// An input for each empty point, or `None` where the search would not use the network.
    pub fn inputs(&self) -> Option<impl Iterator<Item = Input>> {
        let position = &self.0;
        if position.foregone().is_some() || position.theirs().has(Threat::Five) {
            return None;
        }
        let faces_three = position.theirs().has(Threat::OpenFour);
        let moves =
            position.legal(if faces_three { position.defences() } else { position.candidates() });
        Some(position.empty().into_iter().map(move |cell| {
            let features = position.prospects().at(cell).features;
            let rows = ByStone::from_fn(|stone| features.map(|line| line.of(stone).row()));
            Input { point: cell.point(), rows, is_move: moves.contains(cell) }
        }))
    }
}
