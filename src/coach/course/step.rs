//! One step of a unit: a diagram, a goal, and what is said.

use serde::Deserialize;

use crate::board::{Grid, Point, Size, Stone};
use crate::coach::puzzle::{Goal, Puzzle, Script};
use crate::game::{Move, Position, Rules};
use crate::go::{RuleSet, chains, liberties, regions};
use crate::gomoku::{self, Rule};
use crate::rating::Pool;

const GO_SIZE: Size = Size::square(9).unwrap();

#[derive(Debug, Deserialize)]
pub struct Step {
    board: String,
    /// Whether the diagram lies in the bottom left corner, and not in the middle.
    #[serde(default)]
    corner: bool,
    #[serde(default)]
    white_to_play: bool,
    goal: StepGoal,
    #[serde(flatten)]
    script: Script,
}

/// A [`Goal`], with its points left to the diagram.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StepGoal {
    Play,
    Pass,
    Five(u8),
    Defend,
    Capture(u8),
    Ladder,
    Save,
    LifeAndDeath,
    Sound,
}

impl Step {
    /// `None` if the diagram does not fit the board, or lacks the stone that its goal is about.
    pub fn puzzle(&'static self, pool: Pool) -> Option<Puzzle> {
        let (size, rules) = match pool {
            Pool::Gomoku => (gomoku::DEFAULT_SIZE, Rule::Freestyle.into()),
            Pool::Renju => (gomoku::DEFAULT_SIZE, Rule::Renju.into()),
            Pool::Go => (GO_SIZE, Rules::Go(RuleSet::default().into())),
        };
        let symbols = self.symbols(size)?;
        let points = |of: &str| -> Vec<Point> {
            symbols.iter().filter(|(_, it)| of.contains(*it)).map(|&(point, _)| point).collect()
        };
        let mut position = Position::new(size, rules);
        position.set_up(points("X#").into_iter(), Some(Stone::Black));
        position.set_up(points("O@").into_iter(), Some(Stone::White));
        let last_move: Vec<_> = points("1").into_iter().map(Move::Place).collect();
        let player = if self.white_to_play { Stone::White } else { Stone::Black };
        position.set_turn(if last_move.is_empty() { player } else { player.other() });

        let target = points("#@").first().copied();
        let goal = match self.goal {
            StepGoal::Play => Goal::OneOf(points("*#@").into_iter().map(Move::Place).collect()),
            StepGoal::Pass => Goal::OneOf(vec![Move::Pass]),
            StepGoal::Five(moves) => Goal::Five(moves),
            StepGoal::Defend => Goal::Defend(points("*")),
            StepGoal::Capture(moves) => Goal::Capture(moves, target?),
            StepGoal::Ladder => Goal::Ladder(target?),
            StepGoal::Save => Goal::Save(target?),
            StepGoal::LifeAndDeath => {
                Goal::LifeAndDeath(target?, enclosure(position.grid(), target?))
            }
            StepGoal::Sound => Goal::Sound,
        };
        Some(Puzzle::set(&position, &last_move, goal).with_script(&self.script))
    }

    fn symbols(&self, size: Size) -> Option<Vec<(Point, char)>> {
        let row = |line: &str| line.chars().filter(|it| !it.is_whitespace()).collect::<Vec<_>>();
        let rows: Vec<_> = self.board.lines().map(row).collect();
        let spare_columns = usize::from(size.width()).checked_sub(rows.first()?.len())?;
        let spare_rows = usize::from(size.height()).checked_sub(rows.len())?;
        let (left, top) =
            if self.corner { (0, spare_rows) } else { (spare_columns / 2, spare_rows / 2) };
        let placed = rows.into_iter().zip(top..).flat_map(|(row, y)| {
            row.into_iter()
                .zip(left..)
                .map(move |(it, x)| Some((size.point(x as i32, y as i32)?, it)))
        });
        placed.collect()
    }
}

/// The points inside the wall around `target`, with the attacker's stones that are cut off there.
fn enclosure(grid: &Grid, target: Point) -> Vec<Point> {
    let attacker = grid[target].map(Stone::other);
    let spaces = regions(grid.size(), |point| grid[point] != attacker);
    let inside = spaces.into_iter().find(|it| it.contains(&target)).unwrap_or_default();
    let is_cut_off = |stones: &Vec<Point>| {
        grid[stones[0]] == attacker && liberties(grid, stones).iter().all(|it| inside.contains(it))
    };
    let cut_off: Vec<_> = chains(grid).into_iter().filter(is_cut_off).flatten().collect();
    [inside, cut_off].concat()
}
