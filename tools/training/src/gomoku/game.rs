//! A game of self-play with the search's verdicts, stored as one line of JSON.

use serde::{Deserialize, Serialize};
use tengen::board::{Point, Size};
use tengen::engine::gomoku::Variant;
use tengen::gomoku::SIDES;

use super::board::Board;

/// A point as its column and row.
pub type Place = [u8; 2];

#[derive(Serialize, Deserialize)]
pub struct Game {
    /// An index into [`Variant::ALL`].
    pub variant: usize,
    pub side: u8,
    pub opening: Vec<Place>,
    pub moves: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
pub struct Move {
    /// The search's choice.
    pub best: Place,
    /// The mover's win rate, by the search.
    pub chances: f32,
    /// A weaker move that was played in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<Place>,
}

pub const fn place(point: Point) -> Place {
    [point.x, point.y]
}

pub const fn point([x, y]: Place) -> Point {
    Point::new(x, y)
}

impl Game {
    pub fn is_valid(&self) -> bool {
        let mut choices = self.moves.iter().flat_map(|it| it.best);
        self.board_after(self.moves.len()).is_some() && choices.all(|line| line < self.side)
    }

    /// The board after the opening and so many moves, unless the game is damaged.
    pub fn board_after(&self, moves: usize) -> Option<Board> {
        let size = Size::square(self.side).filter(|_| SIDES.contains(&self.side))?;
        let mut board = Board::new(size, *Variant::ALL.get(self.variant)?);
        let played = self.moves[..moves].iter().map(|it| it.mistake.unwrap_or(it.best));
        for stone in self.opening.iter().copied().chain(played).map(point) {
            board.play(Some(stone).filter(|&it| size.contains(it))?);
        }
        Some(board)
    }

    /// The win rate to learn before each move, by TD(λ): later searches know better, as long as
    /// the best move led to them.
    pub fn targets(&self, lambda: f32) -> Vec<f32> {
        let mut later: Option<f32> = None;
        let target = |&Move { chances, mistake, .. }: &Move| {
            let is_open = mistake.is_none() && chances > 0.0 && chances < 1.0;
            let hindsight = later.filter(|_| is_open).map_or(chances, |later| 1.0 - later);
            *later.insert(chances + lambda * (hindsight - chances))
        };
        let mut targets: Vec<_> = self.moves.iter().rev().map(target).collect();
        targets.reverse();
        targets
    }
}
