//! What the trainer in `tools/training/` must know to make weights that fit the engine.

use super::cell::Cell;
use super::network::{NAT, Network};
pub use super::pattern::Motif;
use super::pattern::Patterns;
use super::position::Position;
use super::{SearchInput, Variant, score};
use crate::board::ByStone;

/// For each table, what its rows stand for. The first is the blank line, and must be zero.
pub fn motifs() -> impl Iterator<Item = &'static [Motif]> {
    Variant::tables().map(|(variant, stone)| Patterns::of(variant, stone).motifs())
}

/// A point as the network sees it.
#[derive(Clone, Copy, Default)]
pub struct Observation {
    /// The row of weights for each line through the point. Under a stone, all are blank.
    pub rows: ByStone<[u16; 4]>,
    /// Whether the search would think of playing there.
    pub is_move: bool,
}

/// Every point of the board, or `None` where the search would not use the network.
pub fn observe(input: &SearchInput) -> Option<Vec<Observation>> {
    let position = Position::new(input);
    if position.foregone().is_some() || position.faces_four() {
        return None;
    }
    let moves = position.legal(position.searched_moves());
    let size = input.grid.size();
    let mut points = vec![Observation::default(); size.area()];
    for cell in position.empty() {
        let features = position.prospects().at(cell).features;
        let rows = ByStone::from_fn(|stone| features.map(|line| line.of(stone).row() as u16));
        points[size.index(cell.point())] = Observation { rows, is_move: moves.contains(cell) };
    }
    Some(points)
}

/// The built-in network's win rate, and its logit for each point.
pub fn evaluate(input: &SearchInput) -> (f32, Vec<f32>) {
    let (position, size) = (Position::new(input), input.grid.size());
    let (mut network, mut logits) = (Network::new(&position), vec![0.0; size.area()]);
    network.policy(&position, position.empty(), |cell: Cell, logit| {
        logits[size.index(cell.point())] = logit as f32 / NAT as f32;
    });
    (score::chances(network.value(&position)) as f32, logits)
}
