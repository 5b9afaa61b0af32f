//! Reads ladders. KataGo's networks were trained on exactly this definition, quirks included.

use smallvec::SmallVec;

use super::{Board, Cell, Liberties, Vertex};
use crate::board::Stone;

/// A chain that has not been caught after so many moves tried counts as free.
const MAX_TRIES: u32 = 25_000;
/// A chain that is still running after so many moves is going round in circles, and caught.
const MAX_LENGTH: u32 = 600;

struct GaveUp;

struct Ladder<'a> {
    board: &'a mut Board,
    prey: Vertex,
    defender: Stone,
    tries: u32,
}

impl Board {
    /// Whether a chain in atari is caught, although it moves first.
    pub fn is_caught(&mut self, prey: Vertex) -> bool {
        let Some(defender) = self.stone(prey) else { return true };
        let ko = self.ko.take();
        let verdict = Ladder { board: self, prey, defender, tries: 0 }.defend(0);
        self.ko = ko;
        verdict.unwrap_or(false)
    }

    /// Whether an atari on `at` catches a chain of two liberties.
    pub fn catches(&mut self, prey: Vertex, at: Vertex) -> bool {
        let attacker = self.stone(prey).map(Stone::other);
        attacker.and_then(|it| self.after(it, at, |board| board.is_caught(prey))).unwrap_or(false)
    }

    /// The result of `look` after the move, or `None` if the move is illegal.
    fn after<T>(
        &mut self,
        stone: Stone,
        at: Vertex,
        look: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.retakes_ko(stone, at) || self.is_suicide(stone, at) {
            return None;
        }
        let trace = self.play_traced(stone, at);
        let found = look(self);
        self.undo(&trace);
        Some(found)
    }
}

impl Ladder<'_> {
    fn defend(&mut self, depth: u32) -> Result<bool, GaveUp> {
        let liberties = self.board.liberties(self.prey);
        // A ladder that depends on a ko counts as an escape.
        if liberties.len() > 1 || self.board.ko.is_some() {
            return Ok(false);
        }
        let mut escapes = self.captures();
        escapes.extend(liberties);
        for escape in escapes {
            if self.attempt(self.defender, escape, |it| it.attack(depth + 1))? == Some(false) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn attack(&mut self, depth: u32) -> Result<bool, GaveUp> {
        let liberties = self.board.liberties(self.prey);
        let [first, second] = liberties[..] else { return Ok(liberties.len() < 2) };
        if depth > MAX_LENGTH || self.is_double_ko(&liberties) {
            return Ok(true);
        }
        // The prey must be kept from the liberty that leads into the open.
        let room = |at: Vertex| self.board.count(at.neighbours(), Cell::Empty);
        let ataris = if room(second) > room(first) { [second, first] } else { [first, second] };
        for atari in ataris {
            if self.attempt(self.defender.other(), atari, |it| it.defend(depth + 1))? == Some(true)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the prey is caught after this move, unless it is illegal.
    fn attempt(
        &mut self,
        stone: Stone,
        at: Vertex,
        go_on: impl FnOnce(&mut Ladder) -> Result<bool, GaveUp>,
    ) -> Result<Option<bool>, GaveUp> {
        self.tries += 1;
        if self.tries > MAX_TRIES {
            return Err(GaveUp);
        }
        let Self { board, prey, defender, tries } = self;
        let verdict = board.after(stone, at, |board| {
            let mut rest = Ladder { board, prey: *prey, defender: *defender, tries: *tries };
            let verdict = go_on(&mut rest);
            *tries = rest.tries;
            verdict
        });
        verdict.transpose()
    }

    /// The moves that take a chain beside the prey.
    fn captures(&self) -> SmallVec<[Vertex; 8]> {
        let mut captures = SmallVec::new();
        for beside in self.board.members(self.prey).flat_map(Vertex::neighbours) {
            if self.board.holds(self.defender.other(), beside)
                && !self.board.has_more_liberties(beside, 1)
                && let [last] = self.board.liberties(beside)[..]
                && !captures.contains(&last)
            {
                captures.push(last);
            }
        }
        captures
    }

    /// Whether both liberties are kos that it gains nothing to fill, so that one is always lost.
    fn is_double_ko(&mut self, liberties: &Liberties) -> bool {
        let (prey, defender) = (self.prey, self.defender);
        let is_hopeless_ko = |&at: &Vertex| {
            let board = &mut *self.board;
            let is_mouth = board.count(at.neighbours(), defender.into())
                + board.count(at.neighbours(), Cell::Border)
                == 4;
            let takes_one = || {
                let casualties = board.casualties(defender.other(), at);
                casualties.colour == defender && casualties.stones.len() == 1
            };
            is_mouth
                && takes_one()
                && board.after(defender, at, |it| it.liberties(prey).len() <= 2).unwrap_or(true)
        };
        liberties.iter().all(is_hopeless_ko) && self.captures().is_empty()
    }
}
