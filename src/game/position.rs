use super::{Illegal, Outcome, Reason};
use crate::board::{Grid, Point, Size, Stone};
use crate::gomoku::{self, Foul, Rule, notation};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub rule: Rule,
    /// As in a tournament: forbidden points are not pointed out, and playing one loses.
    pub foul_loses: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(Point),
    Pass,
}

impl Move {
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            Self::Pass => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub stone: Stone,
    pub at: Move,
}

/// The board with the moves that led to it. Everything else learns the rules by asking this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    grid: Grid,
    turn: Stone,
    moves: Vec<Played>,
}

impl Position {
    pub fn new(size: Size, rules: Rules) -> Self {
        Self { rules, grid: Grid::new(size), turn: Stone::Black, moves: Vec::new() }
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    pub const fn size(&self) -> Size {
        self.grid.size()
    }

    pub const fn turn(&self) -> Stone {
        self.turn
    }

    pub fn moves(&self) -> &[Played] {
        &self.moves
    }

    pub fn last_point(&self) -> Option<Point> {
        self.moves.last()?.at.point()
    }

    pub fn name(&self, point: Point) -> String {
        notation::name(point, self.size())
    }

    pub const fn allows_pass(&self) -> bool {
        self.rules.rule.allows_pass()
    }

    /// Whether the side to move may make this move.
    pub fn check(&self, at: Move) -> Result<(), Illegal> {
        match at {
            Move::Pass if self.allows_pass() => Ok(()),
            Move::Pass => Err(Illegal::NoPassing),
            Move::Place(point) if !self.size().contains(point) => Err(Illegal::OffBoard),
            Move::Place(point) if self.grid[point].is_some() => Err(Illegal::Occupied(point)),
            Move::Place(_) if self.rules.foul_loses => Ok(()),
            Move::Place(point) => {
                self.foul(point, self.turn).map(Illegal::Forbidden).map_or(Ok(()), Err)
            }
        }
    }

    /// Whether the point is empty, and yet the side to move may not play it.
    pub fn is_barred(&self, point: Point) -> bool {
        self.grid[point].is_none() && self.check(Move::Place(point)).is_err()
    }

    /// The one point that would stop a five, when the side to move may not play it.
    pub fn barred_block(&self) -> Option<Point> {
        let fives = |stone| gomoku::winning_points(&self.grid, stone, self.rules.rule);
        let threats: Vec<Point> = fives(self.turn.other()).collect();
        let &[block] = threats.as_slice() else { return None };
        (self.is_barred(block) && fives(self.turn).next().is_none()).then_some(block)
    }

    /// How the last move ended the game, if it did.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some((outcome, _)) = self.decision() {
            Some(outcome)
        } else if self.grid.is_full() {
            Some(Outcome::draw(Reason::FullBoard))
        } else if let [.., Played { at: Move::Pass, .. }, Played { at: Move::Pass, .. }] =
            self.moves[..]
        {
            Some(Outcome::draw(Reason::Passes))
        } else {
            None
        }
    }

    /// The rows of stones that won or lost the game.
    pub fn deciding_lines(&self) -> Vec<Vec<Point>> {
        self.decision().map(|(_, lines)| lines).unwrap_or_default()
    }

    /// Makes a move without asking the rules, as a record may demand.
    pub(super) fn force(&mut self, played: Played) {
        if let Move::Place(point) = played.at {
            self.grid[point] = Some(played.stone);
        }
        self.turn = played.stone.other();
        self.moves.push(played);
    }

    pub(super) fn set_up(&mut self, point: Point, stone: Option<Stone>) {
        self.grid[point] = stone;
    }

    pub(super) fn set_turn(&mut self, stone: Stone) {
        self.turn = stone;
    }

    fn decision(&self) -> Option<(Outcome, Vec<Vec<Point>>)> {
        let point = self.last_point()?;
        let stone = self.grid[point]?;
        if let Some(line) = gomoku::winning_line(&self.grid, point, stone, self.rules.rule) {
            return Some((Outcome::win(stone, Reason::Five), vec![line]));
        }
        let foul = self.foul(point, stone)?;
        Some((Outcome::win(stone.other(), Reason::Foul), foul.lines))
    }

    fn foul(&self, point: Point, stone: Stone) -> Option<Foul> {
        self.rules.rule.restricts(stone).then(|| gomoku::foul(&self.grid, point))?
    }
}
