use std::collections::BTreeSet;

use super::Referee;
use crate::board::{Grid, Point, Size, Stone};
use crate::game::{GoRules, Illegal, Outcome, Played, Reach, Reason};
use crate::go::{self, Borders, Count, RuleSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoReferee {
    rules: GoRules,
    game: go::Game,
    /// Stones that were set up take the place of a handicap placed move by move.
    was_set_up: bool,
    /// See [`GoReferee::start`]. `None` until a move is made.
    start: Option<(Grid, usize)>,
}

impl GoReferee {
    pub fn new(size: Size, rules: GoRules) -> Self {
        Self { rules, game: go::Game::new(size, rules.rule_set), was_set_up: false, start: None }
    }

    pub const fn rules(&self) -> GoRules {
        self.rules
    }

    pub const fn game(&self) -> &go::Game {
        &self.game
    }

    /// The board as it was last set up, and how many moves were made on it.
    pub fn start(&self) -> (&Grid, usize) {
        self.start.as_ref().map_or((self.grid(), 0), |(grid, moves)| (grid, *moves))
    }

    pub fn prisoners(&self, captor: Stone) -> u32 {
        self.game.prisoners(captor)
    }

    pub fn count(&self, dead: &BTreeSet<Point>) -> Count {
        self.game.count(dead, self.rules.komi, self.rules.handicap)
    }

    pub fn borders(&self, dead: &BTreeSet<Point>) -> Borders {
        self.game.borders(dead)
    }

    /// The stones that need no agreement to be dead.
    pub fn surely_dead(&self) -> BTreeSet<Point> {
        go::surely_dead(self.grid(), self.rules.rule_set)
    }

    /// The stones that are marked dead or alive together with the one on `point`.
    pub fn stones(&self, point: Point, reach: Reach) -> Result<Vec<Point>, Illegal> {
        if !self.rules.rule_set.removes_dead_stones() {
            return Err(Illegal::NoDeadStones);
        }
        let has_stone = self.grid().size().contains(point) && self.grid()[point].is_some();
        let find = match reach {
            Reach::Group => go::group,
            Reach::Chain => go::chain,
        };
        has_stone.then(|| find(self.grid(), point)).ok_or(Illegal::NoGroup)
    }
}

impl Referee for GoReferee {
    fn grid(&self) -> &Grid {
        self.game.grid()
    }

    fn allows_pass(&self) -> bool {
        true
    }

    fn check(&self, stone: Stone, point: Point) -> Result<(), Illegal> {
        self.game.check(stone, point).map_err(Illegal::Refused)
    }

    fn force(&mut self, played: Played) {
        self.start.get_or_insert_with(|| (self.game.grid().clone(), 0)).1 += 1;
        self.game.force(played.stone, played.at.point());
    }

    fn set_up(&mut self, point: Point, stone: Option<Stone>) {
        (self.was_set_up, self.start) = (true, None);
        self.game.set_up(point, stone);
    }

    fn forget_past(&mut self, moves: &[Played]) {
        self.was_set_up |= !moves.is_empty();
        self.start = None;
        self.game.forget_positions();
    }

    fn first_turn(&self) -> Stone {
        if self.rules.handicap >= 2 { Stone::White } else { Stone::Black }
    }

    fn ending(&self, _moves: &[Played]) -> Option<(Outcome, Vec<Vec<Point>>)> {
        let has_won =
            |&it: &Stone| self.rules.rule_set == RuleSet::Capture && self.prisoners(it) > 0;
        let won = Stone::BOTH.into_iter().find(has_won).map(|it| Outcome::win(it, Reason::Capture));
        Some((won.or(self.game.is_void().then_some(Outcome::VOID))?, Vec::new()))
    }

    fn handicap_left(&self, moves: &[Played]) -> usize {
        let left = usize::from(self.rules.handicap).saturating_sub(moves.len());
        let is_placing = left > 0 && self.rules.handicap >= 2 && !self.was_set_up;
        if is_placing && moves.iter().all(|played| played.stone == Stone::Black) { left } else { 0 }
    }

    fn go_scoring(&self) -> Option<&Self> {
        Some(self)
    }
}
