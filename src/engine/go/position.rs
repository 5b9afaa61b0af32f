use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::board::{Grid, Point, Rect, Size, Stone};
use crate::game::{self, GoRules, Move, Played};
use crate::go::{Game, RuleSet, Score};

/// How many of the latest moves a network is shown.
const MOVES_SHOWN: usize = 5;

/// A game as far as the engine needs to know it.
#[derive(Clone, Debug)]
pub struct Position {
    game: Game,
    turn: Stone,
    /// The komi, including White's compensation for a handicap.
    pub komi: f32,
    has_handicap: bool,
    /// The latest moves, newest first, as far back as the sides alternated.
    recent: SmallVec<[Move; MOVES_SHOWN]>,
    moves_made: usize,
    /// The part of the board that moves are confined to.
    pub area: Rect,
}

impl Position {
    pub fn new(game: Game, turn: Stone, komi: f32) -> Self {
        let area = Rect::whole(game.grid().size());
        Self { game, turn, komi, has_handicap: false, recent: SmallVec::new(), moves_made: 0, area }
    }

    /// The position before the first move, with whatever was set up in `game`.
    pub fn under(rules: GoRules, game: Game, turn: Stone) -> Self {
        let komi = rules.komi + u32::from(rules.rule_set.compensation(rules.handicap)).into();
        Self { has_handicap: rules.handicap >= 2, ..Self::new(game, turn, komi.points() as f32) }
    }

    /// `None` for Gomoku.
    pub fn of(position: &game::Position) -> Option<Self> {
        let (referee, turn) = (position.go_scoring()?, position.turn());
        let movers = [turn.other(), turn].into_iter().cycle();
        let in_turn = position.moves().iter().rev().zip(movers).take(MOVES_SHOWN);
        Some(Self {
            recent: in_turn.map_while(|(it, mover)| (it.stone == mover).then_some(it.at)).collect(),
            moves_made: position.move_count(),
            ..Self::under(referee.rules(), referee.game().clone(), turn)
        })
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub const fn grid(&self) -> &Grid {
        self.game.grid()
    }

    pub const fn size(&self) -> Size {
        self.grid().size()
    }

    pub const fn rules(&self) -> RuleSet {
        self.game.rules()
    }

    pub const fn turn(&self) -> Stone {
        self.turn
    }

    pub const fn has_handicap(&self) -> bool {
        self.has_handicap
    }

    pub const fn moves_made(&self) -> usize {
        self.moves_made
    }

    pub fn recent(&self) -> &[Move] {
        &self.recent
    }

    /// How many moves in a row, up to now, were passes.
    pub fn passes(&self) -> usize {
        self.recent.iter().take_while(|&&it| it == Move::Pass).count()
    }

    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        let empty = self.area.points().filter(|&point| self.grid()[point].is_none());
        empty.filter(|&point| self.game.check(self.turn, point).is_ok())
    }

    /// The move need not be legal.
    pub fn play(&mut self, at: Move) {
        self.game.force(self.turn, at.point());
        self.turn = self.turn.other();
        self.recent.truncate(MOVES_SHOWN - 1);
        self.recent.insert(0, at);
        self.moves_made += 1;
    }

    /// Plays a move whether or not it is that side's turn.
    pub fn play_as(&mut self, played: Played) {
        self.give_turn(played.stone);
        self.play(played.at);
    }

    /// Sets the side to move. A change clears the history, which the network expects to alternate.
    pub fn give_turn(&mut self, stone: Stone) {
        if std::mem::replace(&mut self.turn, stone) != stone {
            self.recent.clear();
        }
    }

    /// The same stones as if they had been set up, with `turn` to move.
    #[must_use]
    pub fn afresh(&self, turn: Stone) -> Self {
        Self { turn, recent: SmallVec::new(), ..self.clone() }
    }

    /// White's margin if the game ended here.
    pub fn margin(&self, dead: &BTreeSet<Point>) -> f32 {
        let tally = self.game.count(dead, Score::ZERO, 0).tally;
        (tally.white.total() - tally.black.total()).points() as f32 + self.komi
    }

    /// White's komi as if all were counted by area: under territory rules, a stone costs a point.
    pub fn area_komi(&self) -> f32 {
        let played = |stone: Stone| {
            self.grid().count(stone) as f32 + self.game.prisoners(stone.other()) as f32
        };
        match self.rules().counts_area() {
            true => self.komi,
            false => self.komi + played(Stone::Black) - played(Stone::White),
        }
    }

    /// Converts a value from the mover's view to White's, or back.
    pub const fn for_white(&self, number: f32) -> f32 {
        match self.turn {
            Stone::White => number,
            Stone::Black => -number,
        }
    }

    /// The transposition key. It includes the move number, so the search graph has no cycles.
    pub fn key(&self) -> u64 {
        let state = [
            self.moves_made as u64,
            self.turn as u64,
            self.passes() as u64,
            self.game.prisoners(Stone::Black).into(),
            self.game.prisoners(Stone::White).into(),
        ];
        let mix =
            |key: u64, part: u64| (key.rotate_left(23) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        state.into_iter().fold(self.game.key(), mix)
    }
}
