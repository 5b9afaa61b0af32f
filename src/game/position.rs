use super::referee::{AnyReferee, GoReferee};
use super::{Illegal, Move, Outcome, Played, Rules};
use crate::board::{Grid, Point, Size, Stone};
use crate::go::Refusal;
use crate::gomoku::opening::RenjuOpening;

/// Why an empty point is closed to the side to move, where the stones alone do not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ban {
    Forbidden,
    Ko,
}

/// The board with the moves that led to it. Everything else learns the rules by asking this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    referee: AnyReferee,
    turn: Stone,
    moves: Vec<Played>,
    /// How many moves were dropped from the front of `moves`.
    forgotten: usize,
}

impl Position {
    pub fn new(size: Size, rules: Rules) -> Self {
        let referee = AnyReferee::new(size, rules);
        Self { rules, referee, turn: Stone::Black, moves: Vec::new(), forgotten: 0 }
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub fn grid(&self) -> &Grid {
        self.referee.grid()
    }

    pub fn size(&self) -> Size {
        self.grid().size()
    }

    pub const fn turn(&self) -> Stone {
        self.turn
    }

    /// Every move, but only the latest where a study has reached thousands.
    pub fn moves(&self) -> &[Played] {
        &self.moves
    }

    pub const fn move_count(&self) -> usize {
        self.forgotten + self.moves.len()
    }

    /// The stones that were played and still stand, in order, with the numbers of their moves.
    pub fn numbered_stones(&self) -> Vec<(Point, usize)> {
        let mut is_seen = vec![false; self.size().area()];
        let latest_first = self.moves.iter().rev().zip((1..=self.move_count()).rev());
        let mut stones: Vec<_> = latest_first
            .filter_map(|(played, number)| {
                let point = played.at.point()?;
                let is_latest = !std::mem::replace(&mut is_seen[self.size().index(point)], true);
                (is_latest && self.grid()[point] == Some(played.stone)).then_some((point, number))
            })
            .collect();
        stones.reverse();
        stones
    }

    /// The named opening that a game of Renju began with.
    pub fn renju_opening(&self) -> Option<RenjuOpening> {
        if !self.rules.is_renju() || self.forgotten > 0 {
            return None;
        }
        let [first, second, third] = self.moves.first_chunk()?;
        let has_colours =
            [first, second, third].map(|it| it.stone) == [Stone::Black, Stone::White, Stone::Black];
        let points = [first.at.point()?, second.at.point()?, third.at.point()?];
        if has_colours { RenjuOpening::of(points, self.size()) } else { None }
    }

    pub fn name(&self, point: Point) -> String {
        self.rules.kind().point_name(point, self.size())
    }

    pub fn allows_pass(&self) -> bool {
        self.referee.allows_pass()
    }

    pub fn handicap_left(&self) -> usize {
        self.referee.handicap_left(&self.moves)
    }

    /// The Go referee, which has the prisoners and the count. `None` in Gomoku.
    pub fn go_scoring(&self) -> Option<&GoReferee> {
        self.referee.go_scoring()
    }

    /// Whether the side to move may make this move.
    pub fn check(&self, at: Move) -> Result<(), Illegal> {
        match at {
            Move::Pass if !self.allows_pass() => Err(Illegal::NoPassing),
            Move::Pass if self.handicap_left() > 0 => Err(Illegal::HandicapFirst),
            Move::Pass => Ok(()),
            Move::Place(point) if !self.size().contains(point) => Err(Illegal::OffBoard),
            Move::Place(point) if self.grid()[point].is_some() => Err(Illegal::Occupied(point)),
            Move::Place(point) => self.referee.check(self.turn, point),
        }
    }

    pub fn ban(&self, point: Point) -> Option<Ban> {
        match self.check(Move::Place(point)).err()? {
            Illegal::Forbidden(_) => Some(Ban::Forbidden),
            Illegal::Refused(Refusal::Ko { .. } | Refusal::Superko { .. }) => Some(Ban::Ko),
            _ => None,
        }
    }

    /// The one point that would stop a five, when the side to move may not play it.
    pub fn forbidden_block(&self) -> Option<Point> {
        self.referee.only_defence(self.turn).filter(|&block| self.ban(block).is_some())
    }

    /// How the last move ended the game, if it did.
    pub fn outcome(&self) -> Option<Outcome> {
        self.referee.ending(&self.moves).map(|(outcome, _)| outcome)
    }

    /// The rows of stones that won or lost the game.
    pub fn deciding_lines(&self) -> Vec<Vec<Point>> {
        self.referee.ending(&self.moves).map(|(_, lines)| lines).unwrap_or_default()
    }

    /// The position after the side to move plays `at`, which need not be legal.
    #[must_use]
    pub fn after(&self, at: Move) -> Self {
        let mut next = self.clone();
        next.force(Played { stone: self.turn, at });
        next
    }

    /// Makes a move without asking the rules, as a record may demand.
    pub(super) fn force(&mut self, played: Played) {
        self.referee.force(played);
        self.moves.push(played);
        self.turn = if self.handicap_left() > 0 { played.stone } else { played.stone.other() };
    }

    pub fn set_up(&mut self, points: impl Iterator<Item = Point>, stone: Option<Stone>) {
        points.for_each(|point| self.referee.set_up(point, stone));
        if self.move_count() == 0 {
            self.turn = self.referee.first_turn();
        }
    }

    /// Drops the moves and what superko remembers, so that a copy is small however long the game.
    pub(super) fn forget_past(&mut self) {
        self.referee.forget_past(&self.moves);
        self.forgotten += std::mem::take(&mut self.moves).len();
    }

    pub const fn set_turn(&mut self, stone: Stone) {
        self.turn = stone;
    }
}
