//! A position's hash is the exclusive or of its stones' keys.

use super::Vertex;
use crate::board::{Stone, zobrist_key};

pub const fn key(stone: Stone, at: Vertex) -> u64 {
    zobrist_key(at.number() as u64 * 2 + stone as u64)
}
