//! What every game on the board shares: points, stones, sizes and the grid that holds them.

mod grid;
mod hash;
mod orientation;
mod point;
mod rect;
mod size;
mod stone;

pub use grid::Grid;
pub use hash::{ByHash, Hashes, zobrist_key};
pub use orientation::Orientation;
pub use point::{Axis, Point};
pub use rect::Rect;
pub use size::Size;
pub use stone::{ByStone, Stone};
