//! One key for a position and all its mirror images.

use crate::board::{Grid, Orientation, Size, Stone, zobrist_key};
use crate::game::{GameKind, Move, Position};

/// The low bits of a key, which name a move. The others are the position's hash.
const MOVE_BITS: u64 = 0x3ff;

/// A position's hash and a move in it, both as seen in the orientation with the least hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

/// Keeps the hash of each mirror image up to date, so that a move costs only what it changes.
pub struct Hasher {
    grid: Grid,
    images: Vec<(u64, Orientation)>,
}

impl Key {
    pub const fn position(self) -> u64 {
        self.0 & !MOVE_BITS
    }

    /// `orientation` is the one that came with the position's key.
    pub fn with_move(self, at: Move, orientation: Orientation, size: Size) -> Self {
        let index = |point| size.index(orientation.point(point, size)) as u64;
        Self(self.position() | at.point().map_or(MOVE_BITS, index))
    }

    pub fn to_move(self, orientation: Orientation, size: Size) -> Move {
        let seen = size.points().nth((self.0 & MOVE_BITS) as usize);
        seen.map_or(Move::Pass, |seen| Move::Place(orientation.source(seen, size)))
    }
}

impl Hasher {
    pub fn new(kind: GameKind, size: Size) -> Self {
        let board = u32::from_be_bytes([1, kind as u8, size.width(), size.height()]);
        let orientations = Orientation::all().filter(|it| it.size(size) == size);
        let images = orientations.map(|it| (zobrist_key(board.into()), it)).collect();
        Self { grid: Grid::new(size), images }
    }

    pub fn key(&mut self, position: &Position, turn: Stone) -> (Key, Orientation) {
        let (grid, size) = (position.grid(), position.size());
        for point in grid.differences(&self.grid) {
            for stone in [grid[point], self.grid[point]].into_iter().flatten() {
                for (hash, orientation) in &mut self.images {
                    let index = size.index(orientation.point(point, size));
                    *hash ^= zobrist_key(3 + 2 * index as u64 + stone as u64);
                }
            }
        }
        self.grid.copy_from(grid);
        let (hash, orientation) =
            self.images.iter().copied().min_by_key(|it| it.0).unwrap_or_default();
        (Key((hash ^ zobrist_key(1 + turn as u64)) & !MOVE_BITS), orientation)
    }
}
