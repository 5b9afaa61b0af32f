//! Capturing a chain within so many moves, against every reply on the board.

use std::collections::HashMap;

use crate::board::{Point, Stone};
use crate::go::Game;
use crate::go::board::{Board, Vertex};

/// A capture search. The defender may retake any ko at once, so no capture needs a ko threat.
pub struct CaptureSearch {
    board: Board,
    target: Vertex,
    prey: Stone,
    /// The transposition table, keyed by the board's hash, the ko and the moves left.
    known: HashMap<(u64, Option<u16>, u8), bool>,
}

impl CaptureSearch {
    /// Returns `None` if no stone stands on `target`.
    pub fn new(game: &Game, target: Point) -> Option<Self> {
        let prey = game.grid()[target]?;
        Some(Self {
            board: game.board().clone(),
            target: target.into(),
            prey,
            known: HashMap::new(),
        })
    }

    /// The attacker's moves that capture within `moves`, themselves included.
    pub fn winning_moves(&mut self, moves: u8) -> Vec<Point> {
        let all = self.moves(self.prey.other(), true).into_iter();
        all.filter(|&at| self.strikes(at, moves)).map(Point::from).collect()
    }

    /// The fewest moves that the attacker needs, moving first, if that is at most `moves`.
    pub fn moves_needed(&mut self, moves: u8) -> Option<u8> {
        (1..=moves).find(|&moves| self.catches(moves))
    }

    /// The defender's best move, and how many the attacker then needs if that is at most `moves`.
    /// There is no move if the best is to pass, or one that `is_legal` refuses.
    pub fn best_flight(
        &mut self,
        moves: u8,
        is_legal: impl Fn(Point) -> bool,
    ) -> (Option<Point>, Option<u8>) {
        let mut flights = Vec::new();
        for at in self.moves(self.prey, true).into_iter().map(Some).chain([None]) {
            let needed =
                self.trying(self.prey, at, |capture_search| capture_search.moves_needed(moves));
            flights.push((at.map(Point::from).filter(|&point| is_legal(point)), needed));
            if needed.is_none() {
                break;
            }
        }
        // Ties go to the first move, which is the nearest to the fight.
        let length =
            |&(at, needed): &(Option<Point>, Option<u8>)| (needed.unwrap_or(u8::MAX), at.is_some());
        flights.into_iter().rev().max_by_key(length).unwrap_or_default()
    }

    /// The quickest capture within `moves` against the best defence. `None` in it is a pass.
    pub fn line(&mut self, moves: u8) -> Option<Vec<Option<Point>>> {
        let (moves, attacker) = (self.moves_needed(moves)?, self.prey.other());
        let attack = self.moves(attacker, true).into_iter().find(|&at| self.strikes(at, moves))?;
        self.trying(attacker, Some(attack), |search| {
            let mut line = vec![Some(attack.into())];
            if !search.is_caught() {
                let (flight, _) = search.best_flight(moves - 1, |_| true);
                line.push(flight);
                let at = flight.map(Vertex::from);
                line.extend(search.trying(search.prey, at, |search| search.line(moves - 1))?);
            }
            Some(line)
        })
    }

    fn catches(&mut self, moves: u8) -> bool {
        if self.is_caught() {
            return true;
        }
        let liberties = self.board.liberties(self.target).len();
        if liberties > moves.into() {
            return false;
        }
        let key = (self.board.hash(), self.board.ko().map(|(_, at)| at.number()), moves);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let has_slack = liberties < moves.into();
        let all = self.moves(self.prey.other(), has_slack);
        let catches = all.into_iter().any(|at| self.strikes(at, moves));
        self.known.insert(key, catches);
        catches
    }

    fn strikes(&mut self, at: Vertex, moves: u8) -> bool {
        self.trying(self.prey.other(), Some(at), |capture_search| {
            capture_search.is_caught() || !capture_search.escapes(moves - 1)
        })
    }

    fn escapes(&mut self, moves: u8) -> bool {
        if self.board.liberties(self.target).len() > moves.into() {
            return true;
        }
        let mut all = self.moves(self.prey, true).into_iter().map(Some).chain([None]);
        all.any(|at| !self.trying(self.prey, at, |capture_search| capture_search.catches(moves)))
    }

    /// The target's liberties, and then the other points if they are wanted, the nearest first.
    fn moves(&self, stone: Stone, are_all_wanted: bool) -> Vec<Vertex> {
        let liberties = self.board.liberties(self.target);
        let mut moves = liberties.to_vec();
        if are_all_wanted {
            let distance = |a: Point, b: Point| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
            moves = self.board.vacancies().to_vec();
            moves.sort_by_cached_key(|&at| {
                (liberties.iter().map(|&it| distance(it.into(), at.into())).min(), at.number())
            });
        }
        let is_barred = |at| stone != self.prey && self.board.retakes_ko(stone, at);
        moves.retain(|&at| !self.board.is_suicide(stone, at) && !is_barred(at));
        moves
    }

    fn trying<T>(
        &mut self,
        stone: Stone,
        at: Option<Vertex>,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let trace = self.board.make(stone, at);
        let found = look(self);
        self.board.undo(&trace);
        found
    }

    fn is_caught(&self) -> bool {
        self.board.stone(self.target) != Some(self.prey)
    }
}
