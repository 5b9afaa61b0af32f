//! Help with the next move: a warning, a clue, or the move itself.

use tr::tr;

use super::explain::{Error, Win, threat_to};
use super::{Advice, Theme, move_name};
use crate::board::{Point, Size, Stone};
use crate::engine::StopSignal;
use crate::engine::analysis::{Analysis, BuiltinAnalyst, Effort, analyse_opening};
use crate::game::{Move, Position, Rules};
use crate::gomoku::opening::{Choice, Opening, Task};
use crate::{go, gomoku};

/// What the side to move stands to lose at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Danger {
    Four(Vec<Vec<Point>>),
    OpenThree(Vec<Vec<Point>>),
    Atari(Vec<Point>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tip {
    pub at: Move,
    pub idea: Option<Idea>,
}

/// Why a move is the best.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Idea {
    /// A proved win, in so many moves.
    Win(Theme, usize),
    Chance(Theme),
    /// What the opponent would do otherwise, and to which stones.
    Danger(Theme, Vec<Point>),
}

/// What the first request for a hint shows, and the second.
#[derive(Clone, Debug, PartialEq)]
pub struct Hints {
    pub clue: Advice,
    pub answer: Advice,
}

impl Hints {
    /// Hints for the opening rule's task while there is one, and else for the next move.
    pub fn find(
        position: &Position,
        opening: Option<&Opening>,
        threads: usize,
        signal: &StopSignal,
    ) -> Option<Self> {
        match opening {
            Some(opening) => Self::for_opening(position, opening, signal),
            None => Some(Tip::find(position, threads, signal)?.hints(position)),
        }
    }

    fn for_opening(position: &Position, opening: &Opening, signal: &StopSignal) -> Option<Self> {
        let effort = Effort { work: 300, breadth: 2, threads: 1 };
        let (analysis, choice) = analyse_opening(position, opening, effort, signal);
        let (_, task) = opening.task()?;
        let tip = analysis.best().map(|best| Tip { at: best.at(), idea: None });
        let clue = match task {
            Task::Place { .. } if !opening.precedes_choice() => return Some(tip?.hints(position)),
            Task::Place { .. } => tr!("Look for a stone that leaves neither colour ahead."),
            Task::Choose { .. } => tr!("Which colour stands better?"),
            Task::Declare => tr!("Each further fifth move is weaker. Keep the game level."),
            Task::Offer => tr!("Offer Black’s strongest moves."),
            Task::Pick => tr!("Keep the move that is weakest for Black."),
        };
        let at_point = |text, tip: Tip| Advice { text, point: tip.at.point(), ..Advice::default() };
        let answer = match (tip, task) {
            (Some(tip), Task::Offer) => {
                at_point(tr!("Offer {}.", move_name(position, tip.at)), tip)
            }
            (Some(tip), Task::Pick) => at_point(tr!("Keep {}.", move_name(position, tip.at)), tip),
            (Some(tip), _) => tip.answer(position),
            (None, _) => Advice { text: choice_advice(choice?), ..Advice::default() },
        };
        Some(Self { clue: Advice { text: clue, ..Advice::default() }, answer })
    }
}

/// The sentence that recommends a choice.
pub fn choice_advice(choice: Choice) -> String {
    match choice {
        Choice::Take(Stone::Black) => tr!("It is best to play Black."),
        Choice::Take(Stone::White) => tr!("It is best to play White."),
        Choice::AddTwo => tr!("It is best to add two stones."),
        Choice::OfferTen => tr!("It is best to offer ten moves."),
        Choice::Declare(count) => tr!("The best number of fifth moves is {}.", count),
    }
}

impl Danger {
    pub fn of(position: &Position) -> Option<Self> {
        Self::to(position.turn(), position)
    }

    pub fn to(stone: Stone, position: &Position) -> Option<Self> {
        let grid = position.grid();
        let Rules::Gomoku(rules) = position.rules() else {
            let short = position.go_scoring()?.game().tactics(0).short_of_liberties;
            let own: Vec<_> =
                short[0].iter().copied().filter(|&it| grid[it] == Some(stone)).collect();
            return (!own.is_empty()).then_some(Self::Atari(own));
        };
        let some = |rows: Vec<_>| (!rows.is_empty()).then_some(rows);
        let fours = some(gomoku::fours(grid, stone.other(), rules.rule)).map(Self::Four);
        fours.or_else(|| {
            some(gomoku::open_threes(grid, stone.other(), rules.rule)).map(Self::OpenThree)
        })
    }

    pub fn advice(self) -> Advice {
        let (text, stones, rows) = match self {
            Self::Four(rows) => (tr!("This four threatens five."), Vec::new(), rows),
            Self::OpenThree(rows) => {
                (tr!("This open three threatens an open four."), Vec::new(), rows)
            }
            Self::Atari(stones) => (tr!("Atari: only one liberty is left."), stones, Vec::new()),
        };
        Advice { text, stones, rows, ..Advice::default() }
    }
}

impl Tip {
    /// Searches for the best move. `None` if no move can be made.
    pub fn find(position: &Position, threads: usize, signal: &StopSignal) -> Option<Self> {
        let effort = Effort { work: 250, breadth: 1, threads };
        let analysis = BuiltinAnalyst::default().look(position, effort, signal);
        Some(Self { at: analysis.best()?.at(), idea: Idea::find(position, &analysis, signal) })
    }

    pub fn hints(&self, position: &Position) -> Hints {
        Hints { clue: self.clue(position), answer: self.answer(position) }
    }

    /// The move's idea and the part of the board that it lies in, or the threat that it answers.
    pub fn clue(&self, position: &Position) -> Advice {
        let Move::Place(point) = self.at else {
            return Advice { text: tr!("Is there anything left to gain?"), ..Advice::default() };
        };
        let (turn, next) = (position.turn(), position.after(self.at));
        let is_answered = |danger: &Danger| match danger {
            Danger::Atari(stones) => {
                go::surroundings(position.size(), stones).any(|it| it == point)
            }
            _ => Danger::to(turn, &next).as_ref() != Some(danger),
        };
        let captures = next.grid().count(turn.other()) < position.grid().count(turn.other());
        let mut stones = Vec::new();
        let text = match (&self.idea, Danger::of(position).filter(is_answered)) {
            (Some(Idea::Win(_, 1)), _) => tr!("You can make five."),
            (Some(Idea::Win(theme, moves)), _) => {
                tr!("There is a forced win in {}. The idea: {}.", moves, theme.term())
            }
            _ if captures => tr!("You can capture here."),
            (_, Some(danger)) => return danger.advice(),
            (Some(Idea::Chance(theme)), _) => tr!("There is a chance here: {}.", theme.term()),
            (Some(Idea::Danger(theme, at_stake)), _) => {
                stones.clone_from(at_stake);
                tr!("There is a danger here: {}.", theme.term())
            }
            (None, None) => tr!("Look at this part of the board."),
        };
        Advice { text, stones, area: Some(area(position.size(), point)), ..Advice::default() }
    }

    pub fn answer(&self, position: &Position) -> Advice {
        let text = match self.at {
            Move::Place(_) => tr!("Play {}.", move_name(position, self.at)),
            Move::Pass => tr!("It is time to pass."),
        };
        Advice { text, point: self.at.point(), ..Advice::default() }
    }
}

impl Idea {
    fn find(position: &Position, analysis: &Analysis, signal: &StopSignal) -> Option<Self> {
        if let Some(win) = analysis.proved_win() {
            return Win::new(position, win.line.clone()).map(|it| Self::Win(it.theme, it.length()));
        }
        if position.go_scoring().is_none() {
            return threat_to(position, signal).map(|it| Self::Danger(it.theme, Vec::new()));
        }
        // In Go, a move's idea is what would be wrong with passing.
        let effort = Effort { work: 60, breadth: 1, threads: 1 };
        let after = &BuiltinAnalyst::default().look(&position.after(Move::Pass), effort, signal);
        let better = analysis.best().filter(|it| it.at() != Move::Pass)?;
        let passing = Error { position, at: Move::Pass, better, before: analysis, after };
        let explanation = passing.explain(signal);
        Some(match explanation.theme()? {
            theme if explanation.is_missed() => Self::Chance(theme),
            Theme::SmallMove => Self::Danger(Theme::LifeAndDeath, explanation.stones),
            theme => Self::Danger(theme, explanation.stones),
        })
    }
}

/// A square around `point`, snapped to a fixed lattice so that its centre gives nothing away.
fn area(size: Size, point: Point) -> [Point; 2] {
    let span = |at: u8, lines: u8| {
        let side = if lines > 13 { 5 } else { 4.min(lines) };
        let first = (at / 3 * 3).saturating_sub(1).min(lines - side);
        (first, first + side - 1)
    };
    let ((left, right), (top, bottom)) =
        (span(point.x, size.width()), span(point.y, size.height()));
    [Point::new(left, top), Point::new(right, bottom)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_area_holds_its_point_and_stays_on_the_board() {
        for size in Size::SIDES.filter_map(Size::square) {
            for point in size.points() {
                let [from, to] = area(size, point);
                assert!((from.x..=to.x).contains(&point.x) && (from.y..=to.y).contains(&point.y));
                assert!(size.contains(to));
            }
        }
    }
}
