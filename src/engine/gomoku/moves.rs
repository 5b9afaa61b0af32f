//! Which moves deserve a look, given the threats on the board, and in what order.

use smallvec::SmallVec;

use super::cell::{Cell, CellSet};
use super::pattern::Threat;
use super::position::Position;
use crate::gomoku::Rule;

/// With fewer cells than this on promising lines, every empty cell is a candidate.
const FEWEST_CANDIDATES: usize = 6;

impl Position {
    /// The moves that leave the opponent without a five. They may be forbidden.
    pub fn blocks(&self) -> CellSet {
        if self.rule() == Rule::Caro {
            return self.spoilers_of_every(Threat::Five);
        }
        let fives = self.theirs().cells(Threat::Five);
        if fives.into_iter().nth(1).is_none() { fives } else { CellSet::default() }
    }

    /// The only moves that do not lose to a coming open four: spoiling it, or a four of our own.
    pub fn defences(&self) -> CellSet {
        // What looks like a foul may be a legal four.
        self.spoilers_of_every(Threat::OpenFour) | self.ours().at_least(Threat::Foul)
    }

    /// The cells where either side would build something.
    pub fn candidates(&self) -> CellSet {
        let cells = self.ours().at_least(Threat::Build) | self.theirs().at_least(Threat::Build);
        if cells.len() < FEWEST_CANDIDATES { self.empty() } else { cells }
    }

    /// The legal moves that win now or, failing that, stand in the way of a five.
    pub fn duties(&self) -> Option<CellSet> {
        let their_fives = self.theirs().cells(Threat::Five);
        let blocks = if their_fives.is_empty() { their_fives } else { self.blocks() };
        self.first_playable([self.ours().cells(Threat::Five), blocks, their_fives])
    }

    /// The legal moves that a careful player weighs. A lost side still gets in the way.
    pub fn sensible_moves(&self) -> Option<CellSet> {
        let open_fours = self.theirs().cells(Threat::OpenFour);
        let defences = if open_fours.is_empty() { open_fours } else { self.defences() };
        self.duties()
            .or_else(|| self.first_playable([defences | open_fours]))
            .or_else(|| self.plausible_moves())
    }

    /// The legal candidates, whatever the threats. `None` means that no move is legal.
    pub fn plausible_moves(&self) -> Option<CellSet> {
        self.first_playable([self.candidates(), self.empty()])
    }

    /// How promising a move looks before any search.
    pub fn urgency(&self, cell: Cell) -> u16 {
        self.ours().at(cell).worth.attack + self.theirs().at(cell).worth.defence
    }

    fn spoilers_of_every(&self, threat: Threat) -> CellSet {
        let targets = self.theirs().cells(threat).into_iter();
        targets.fold(self.empty(), |common, target| common & self.spoilers(target))
    }

    /// The legal part of the first set that has one.
    fn first_playable(&self, sets: impl IntoIterator<Item = CellSet>) -> Option<CellSet> {
        sets.into_iter()
            .map(|set| set.into_iter().filter(|&cell| self.is_legal(cell)).collect::<CellSet>())
            .find(|legal| !legal.is_empty())
    }
}

/// Moves from best to worst. It sorts only as far as it is read, since most nodes cut off early.
pub struct BestFirst(SmallVec<[u32; 128]>);

impl BestFirst {
    pub fn new(cells: CellSet, mut rank: impl FnMut(Cell) -> u16) -> Self {
        let ranked = |cell| u32::from(rank(cell)) << u16::BITS | u32::from(cell.to_bits());
        Self(cells.into_iter().map(ranked).collect())
    }
}

impl Iterator for BestFirst {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let best = self.0.iter().copied().max()?;
        let index = self.0.iter().position(|&ranked| ranked == best)?;
        Some(Cell::from_bits(self.0.swap_remove(index) as u16))
    }
}
