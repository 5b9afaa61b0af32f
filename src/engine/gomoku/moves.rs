//! Which moves deserve a look, given the threats on the board.

use super::cell::{Cell, CellSet};
use super::pattern::Threat;
use super::position::Position;
use super::score::{Score, loss_at, win_at};

/// With fewer cells than this on promising lines, every empty cell is a candidate.
const MIN_CANDIDATES: usize = 6;

impl Position {
    /// Whether the opponent could make five with the next move.
    pub fn faces_four(&self) -> bool {
        self.theirs().has(Threat::Five)
    }

    /// Whether the opponent could make an open four with the next move.
    pub fn faces_three(&self) -> bool {
        self.theirs().has(Threat::OpenFour)
    }

    /// The moves that the search tries where it faces no four. They may be forbidden.
    pub fn searched_moves(&self) -> CellSet {
        if self.faces_three() { self.defences() } else { self.candidates() }
    }

    /// The moves that leave the opponent without a five. They may be forbidden.
    pub fn blocks(&self) -> CellSet {
        if self.variant().is_caro() {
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
        if cells.len() < MIN_CANDIDATES { self.empty() } else { cells }
    }

    /// The legal moves that win now or, failing that, stand in the way of a five.
    pub fn duties(&self) -> Option<CellSet> {
        let their_fives = self.theirs().cells(Threat::Five);
        let blocks = if their_fives.is_empty() { their_fives } else { self.blocks() };
        self.first_playable([self.ours().cells(Threat::Five), blocks, their_fives])
    }

    /// The legal moves worth searching, given the threats. A lost side still blocks.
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

    pub fn legal(&self, mut moves: CellSet) -> CellSet {
        let suspects = moves & self.ours().cells(Threat::Foul);
        suspects
            .into_iter()
            .filter(|&cell| !self.is_legal(cell))
            .for_each(|cell| moves.remove(cell));
        moves
    }

    pub fn wins_with(&self, cell: Cell) -> bool {
        self.ours().cells(Threat::Five).contains(cell)
    }

    pub fn own_five(&self) -> Option<Cell> {
        self.ours().cells(Threat::Five).into_iter().next()
    }

    /// A five, a block of one, or an open four.
    pub fn obvious_move(&self) -> Option<Cell> {
        self.duties().unwrap_or_else(|| self.ours().cells(Threat::OpenFour)).into_iter().next()
    }

    /// The result, counted from here, if the threats on the board leave no doubt of it.
    pub fn foregone(&self) -> Option<Score> {
        let (ours, theirs) = (self.ours(), self.theirs());
        if ours.has(Threat::Five) {
            Some(win_at(1))
        } else if theirs.has(Threat::Five) {
            let blockable = self.blocks().into_iter().any(|cell| self.is_legal(cell));
            (!blockable).then_some(loss_at(2))
        } else if ours.has(Threat::OpenFour) {
            Some(win_at(3))
        } else {
            // Only a four could hold up two threats at once. Black's threes in Renju may be false.
            let wins = (ours.has(Threat::FourThree) || ours.has(Threat::DoubleThree))
                && !self.variant().restricts(self.turn())
                && theirs.at_least(Threat::Foul).is_empty();
            wins.then_some(win_at(5))
        }
    }

    fn spoilers_of_every(&self, threat: Threat) -> CellSet {
        let targets = self.theirs().cells(threat).into_iter();
        targets.fold(self.empty(), |common, target| common & self.spoilers(target))
    }

    /// The legal part of the first set that has one.
    fn first_playable(&self, sets: impl IntoIterator<Item = CellSet>) -> Option<CellSet> {
        sets.into_iter().map(|set| self.legal(set)).find(|legal| !legal.is_empty())
    }
}
