//! A position's hash is the exclusive or of its stones' keys.

use super::Vertex;
use crate::board::Stone;

/// The SplitMix64 sequence, which can be read at any place and so needs no table.
pub const fn key(stone: Stone, at: Vertex) -> u64 {
    let place = at.number() as u64 * 2 + stone as u64;
    let bits = place.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
