//! The running score of two friends, who change colours after each game.

use crate::board::{ByStone, Stone};
use crate::game::{Phase, Table};

/// The wins in earlier games, by the colour with which each friend began the present one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Series(ByStone<u32>);

impl Series {
    /// The wins by the colour that each now has. The present game counts once it is over.
    pub fn wins(self, table: &Table) -> ByStone<u32> {
        let winner = if let Phase::Over(outcome) = table.phase() { outcome.winner } else { None };
        ByStone::from_fn(|stone| {
            self.0[first_colour(stone, table)] + u32::from(winner == Some(stone))
        })
    }

    /// The score at the start of a rematch.
    pub fn after(self, table: &Table, changes_colours: bool) -> Self {
        let wins = self.wins(table);
        Self(ByStone::from_fn(|stone| {
            wins[first_colour(if changes_colours { stone.other() } else { stone }, table)]
        }))
    }
}

/// An opening rule may have swapped the colours. The same function swaps them back.
const fn first_colour(stone: Stone, table: &Table) -> Stone {
    if table.is_swapped() { stone.other() } else { stone }
}
