//! A line that is played on the board step by step, with each threat marked.

use tr::tr;

use super::advice::Advice;
use super::colour_name;
use super::theme::Theme;
use crate::board::Point;
use crate::game::{Move, Position, Rules};
use crate::go::{chain, liberties, neighbours};
use crate::gomoku::{Rule, Threats, fours, open_threes};

#[derive(Clone, Debug, PartialEq)]
pub struct Demonstration {
    /// The position before the line, and after each of its moves.
    positions: Vec<Position>,
    line: Vec<Move>,
    /// What is said before the first move. Its stones stay marked for as long as they stand.
    introduction: Advice,
    /// How many moves are on the board.
    shown: usize,
}

impl Demonstration {
    pub fn new(start: &Position, line: &[Move], introduction: Advice) -> Self {
        let mut positions = vec![start.clone()];
        for (index, &at) in line.iter().enumerate() {
            positions.push(positions[index].after(at));
        }
        Self { positions, line: line.to_vec(), introduction, shown: 0 }
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.shown]
    }

    /// How many moves are shown, and how many there are.
    pub const fn progress(&self) -> (usize, usize) {
        (self.shown, self.line.len())
    }

    pub const fn is_at_end(&self) -> bool {
        self.shown == self.line.len()
    }

    pub fn step(&mut self, steps: isize) {
        self.shown = self.shown.saturating_add_signed(steps).min(self.line.len());
    }

    /// What the last move that is shown does.
    pub fn advice(&self) -> Advice {
        let Some(last) = self.shown.checked_sub(1) else { return self.introduction.clone() };
        let (before, after) = (&self.positions[last], self.position());
        let mover = colour_name(before.turn());
        let mut advice = match (self.line[last], before.rules()) {
            (Move::Pass, Rules::Gomoku(_)) => said(tr!("Suppose that {} does not defend.", mover)),
            (Move::Pass, Rules::Go(_)) => said(tr!("{} passes.", mover)),
            (Move::Place(point), Rules::Gomoku(rules)) => gomoku(before, after, point, rules.rule),
            (Move::Place(point), Rules::Go(_)) => go(before, after, point),
        };
        let start = self.positions[0].grid();
        let stands = |it: &&Point| start[**it].is_some() && start[**it] == after.grid()[**it];
        advice.stones.extend(self.introduction.stones.iter().filter(stands));
        advice.stones.sort_unstable();
        advice.stones.dedup();
        advice
    }
}

fn gomoku(before: &Position, after: &Position, point: Point, rule: Rule) -> Advice {
    let (mover, opponent) = (colour_name(before.turn()), after.turn());
    if after.outcome().is_some_and(|it| it.winner == Some(before.turn())) {
        return said(tr!("{} makes five.", mover));
    }
    let threats = Threats::through(after.grid(), point, rule);
    let trap = after.forbidden_block().filter(|_| !threats.fours.is_empty());
    let blocks = |rows: fn(_, _, _) -> Vec<Vec<Point>>| {
        rows(after.grid(), opponent, rule).len() < rows(before.grid(), opponent, rule).len()
    };
    let text = match (threats.fours.len(), threats.threes.len()) {
        _ if threats.has_open_four => tr!("{} makes a four that is open at both ends.", mover),
        (2.., _) => tr!("{} makes two fours.", mover),
        _ if trap.is_some() => tr!("White makes a four, and its block is forbidden to Black."),
        (1, 1..) => tr!("{} makes a four and an open three.", mover),
        (1, 0) => tr!("{} makes a four.", mover),
        (0, 2..) => tr!("{} makes two open threes.", mover),
        (0, 1) => tr!("{} makes an open three.", mover),
        _ if blocks(fours) => tr!("{} has to block the four.", mover),
        _ if blocks(open_threes) => tr!("{} blocks a three.", mover),
        _ if !fours(after.grid(), opponent, rule).is_empty() => {
            tr!("{} cannot stop five any more.", mover)
        }
        _ => tr!("{} plays here.", mover),
    };
    let fours = threats.fours.into_iter().map(|row| (Theme::Four, row));
    let tags: Vec<_> =
        fours.chain(threats.threes.into_iter().map(|row| (Theme::OpenThree, row))).collect();
    let rows = tags.iter().map(|(_, row)| row.clone()).collect();
    Advice { rows, tags, stones: trap.into_iter().collect(), ..said(text) }
}

fn go(before: &Position, after: &Position, point: Point) -> Advice {
    let (mover, opponent) = (before.turn(), after.turn());
    let in_atari = |position: &Position, stone| -> Vec<Point> {
        let grid = position.grid();
        let beside = neighbours(grid.size(), point).filter(|&it| grid[it] == Some(stone));
        let chains = beside.map(|it| chain(grid, it));
        chains.filter(|it| liberties(grid, it).len() == 1).flatten().collect()
    };
    let captured = before.grid().count(opponent) - after.grid().count(opponent);
    let (name, stones) = (colour_name(mover), in_atari(after, opponent));
    let text = match captured {
        1 => tr!("{} captures a stone.", name),
        2.. => tr!("{} captures {} stones.", name, captured),
        _ if !stones.is_empty() => tr!("{} gives atari.", name),
        _ if in_atari(before, mover).is_empty() => tr!("{} plays here.", name),
        _ if liberties(after.grid(), &chain(after.grid(), point)).len() == 1 => {
            tr!("{} runs, and is still in atari.", name)
        }
        _ => tr!("{} runs out of atari.", name),
    };
    let tags = (!stones.is_empty()).then(|| (Theme::Atari, stones.clone()));
    Advice { stones, tags: tags.into_iter().collect(), ..said(text) }
}

fn said(text: String) -> Advice {
    Advice { text, ..Advice::default() }
}
