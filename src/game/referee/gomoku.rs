use super::Referee;
use crate::board::{Grid, Point, Size, Stone};
use crate::game::{GomokuRules, Illegal, Move, Outcome, Played, Reason};
use crate::gomoku::{self, Foul};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GomokuReferee {
    rules: GomokuRules,
    grid: Grid,
}

impl GomokuReferee {
    pub fn new(size: Size, rules: GomokuRules) -> Self {
        Self { rules, grid: Grid::new(size) }
    }

    fn foul(&self, stone: Stone, point: Point) -> Option<Foul> {
        self.rules.rule.restricts(stone).then(|| gomoku::foul(&self.grid, point))?
    }

    fn decided_at(&self, point: Point) -> Option<(Outcome, Vec<Vec<Point>>)> {
        let stone = self.grid[point]?;
        if let Some(line) = gomoku::winning_line(&self.grid, point, stone, self.rules.rule) {
            return Some((Outcome::win(stone, Reason::Five), vec![line]));
        }
        Some((Outcome::win(stone.other(), Reason::Foul), self.foul(stone, point)?.lines))
    }
}

impl Referee for GomokuReferee {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn allows_pass(&self) -> bool {
        self.rules.rule.allows_pass()
    }

    fn check(&self, stone: Stone, point: Point) -> Result<(), Illegal> {
        match self.foul(stone, point) {
            Some(foul) if !self.rules.foul_loses => Err(Illegal::Forbidden(foul)),
            _ => Ok(()),
        }
    }

    fn force(&mut self, played: Played) {
        if let Move::Place(point) = played.at {
            self.grid[point] = Some(played.stone);
        }
    }

    fn set_up(&mut self, point: Point, stone: Option<Stone>) {
        self.grid[point] = stone;
    }

    fn first_turn(&self) -> Stone {
        if self.grid.count(Stone::Black) > self.grid.count(Stone::White) {
            Stone::White
        } else {
            Stone::Black
        }
    }

    fn ending(&self, moves: &[Played]) -> Option<(Outcome, Vec<Vec<Point>>)> {
        let drawn = match moves {
            [.., a, b] if (a.at, b.at) == (Move::Pass, Move::Pass) => Some(Reason::Passes),
            _ => self.grid.is_full().then_some(Reason::FullBoard),
        };
        let decided = moves.last().and_then(|last| self.decided_at(last.at.point()?));
        decided.or_else(|| Some((Outcome::draw(drawn?), Vec::new())))
    }

    fn only_defence(&self, stone: Stone) -> Option<Point> {
        let fives = |stone| gomoku::winning_points(&self.grid, stone, self.rules.rule);
        let mut threats = fives(stone.other());
        let threat = threats.next()?;
        (threats.next().is_none() && fives(stone).next().is_none()).then_some(threat)
    }
}
