//! Why a move is an error. `docs/reference/coach.md` says what verifies each theme.

mod go;
mod gomoku;
mod sentence;

use tr::tr;

pub use self::go::Capture;
pub use self::gomoku::{Win, threat_to};
use super::advice::Advice;
use super::demonstration::Demonstration;
use super::theme::Theme;
use crate::board::{Point, Stone};
use crate::engine::StopSignal;
use crate::engine::analysis::{Analysis, Candidate, Evaluation};
use crate::game::{Move, Position, Rules};
use crate::language::paragraph;

/// An error, with the searches that found it to be one.
#[derive(Clone, Copy)]
pub struct Error<'a> {
    /// The position before it.
    pub position: &'a Position,
    pub at: Move,
    pub better: &'a Candidate,
    pub before: &'a Analysis,
    /// From the opponent's view.
    pub after: &'a Analysis,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub mover: Stone,
    pub fault: Option<Fault>,
    /// How the game stands for the mover after the better move, and after the played one.
    pub evaluations: [Evaluation; 2],
    /// The stones at stake.
    pub stones: Vec<Point>,
    /// In Gomoku, the rows that the theme grows from.
    pub rows: Vec<Vec<Point>>,
    /// In Go, the points that change hands.
    pub area: Vec<Point>,
    /// What follows the error, beginning with the opponent's reply.
    pub refutation: Vec<Move>,
    /// What should have been played, beginning with the better move.
    pub better: Vec<Move>,
    /// How many of the winner's moves a player has to foresee, where a forced win is the cause.
    pub depth: Option<usize>,
}

/// How an error relates to its theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The opponent can now use it.
    Allowed(Theme),
    /// The opponent can now threaten it, with a move that is no threat of its own.
    AllowedThreat(Theme),
    /// The mover could have used it.
    Missed(Theme),
    /// The mover could have threatened it.
    MissedThreat(Theme),
    /// The move itself is an example of it.
    Played(Theme),
    /// In Gomoku, the stone is out of reach of all the others.
    Stray,
}

impl Fault {
    pub const fn theme(self) -> Option<Theme> {
        match self {
            Self::Allowed(theme)
            | Self::AllowedThreat(theme)
            | Self::Missed(theme)
            | Self::MissedThreat(theme)
            | Self::Played(theme) => Some(theme),
            Self::Stray => None,
        }
    }

    pub const fn is_missed(self) -> bool {
        matches!(self, Self::Missed(_) | Self::MissedThreat(_))
    }
}

impl Error<'_> {
    /// Runs the solvers, which takes up to a few tenths of a second.
    pub fn explain(self, signal: &StopSignal) -> Explanation {
        let plain = Explanation {
            mover: self.position.turn(),
            fault: None,
            evaluations: [self.better.evaluation, self.after.evaluation.reversed()],
            stones: Vec::new(),
            rows: Vec::new(),
            area: Vec::new(),
            refutation: self.after.best().map(|it| sure_part(&it.line)).unwrap_or_default(),
            better: sure_part(&self.better.line),
            depth: None,
        };
        match self.position.rules() {
            Rules::Gomoku(rules) => gomoku::explain(self, rules.rule, plain, signal),
            rules if rules.is_capture_go() => go::explain_capture_go(self, plain),
            Rules::Go(_) => go::explain(self, plain),
        }
    }
}

/// The beginning of an engine's line. The rest has had too few visits to be shown as the truth.
fn sure_part(line: &[Move]) -> Vec<Move> {
    line.iter().copied().take(5).collect()
}

impl Explanation {
    /// For the move that has led to `after`, and allows this win.
    pub fn of_win(after: &Position, win: Win) -> Self {
        let depth = Some(win.length());
        Self { depth, rows: win.rows, ..Self::allowing(after, win.theme, win.line) }
    }

    /// For the move that has led to `after`, and allows this capture.
    pub fn of_capture(after: &Position, Capture { theme, stones, line }: Capture) -> Self {
        Self { stones, ..Self::allowing(after, theme, line) }
    }

    fn allowing(after: &Position, theme: Theme, refutation: Vec<Move>) -> Self {
        Self {
            mover: after.turn().other(),
            fault: Some(Fault::Allowed(theme)),
            evaluations: [Evaluation::EVEN; 2],
            stones: Vec::new(),
            rows: Vec::new(),
            area: Vec::new(),
            refutation,
            better: Vec::new(),
            depth: None,
        }
    }

    pub fn theme(&self) -> Option<Theme> {
        self.fault?.theme()
    }

    pub fn is_missed(&self) -> bool {
        self.fault.is_some_and(Fault::is_missed)
    }

    /// It names no point, and so leaves the better move to be found.
    pub fn text(&self) -> String {
        paragraph(sentence::cause(self).into_iter().chain(sentence::cost(self)))
    }

    /// Like the text, for where no marks can be shown.
    pub fn summary(&self) -> String {
        if self.stones.is_empty() && self.area.is_empty() {
            return self.text();
        }
        let theme = self.theme().map(|it| tr!("Overlooked: {}.", it.term()));
        paragraph(theme.into_iter().chain(sentence::cost(self)))
    }

    /// The text, with its marks for the position after the error.
    pub fn advice(&self) -> Advice {
        let row_theme = match self.theme() {
            Some(Theme::Four | Theme::WastedFour) => Some(Theme::Four),
            Some(Theme::OpenThree | Theme::WrongEnd) => Some(Theme::OpenThree),
            _ => None,
        };
        let shows_area = self.stones.is_empty();
        let area = self.area.iter().filter(|_| shows_area);
        Advice {
            text: self.text(),
            stones: self.stones.clone(),
            rows: self.rows.clone(),
            tags: self.rows.iter().filter_map(|row| Some((row_theme?, row.clone()))).collect(),
            gains: area.map(|&point| (point, self.mover.other())).collect(),
            ..Advice::default()
        }
    }

    /// The points that the text calls marked.
    pub fn marked(&self) -> &[Point] {
        if self.stones.is_empty() { &self.area } else { &self.stones }
    }

    /// `after` is the position that the error has led to.
    pub fn refute(&self, after: &Position) -> Demonstration {
        Demonstration::new(after, &self.refutation, self.advice())
    }

    /// `before` is the position in which the error was made.
    pub fn improve(&self, before: &Position) -> Demonstration {
        Demonstration::new(before, &self.better, self.advice())
    }

    /// Whether both errors come from overlooking the same thing.
    pub fn is_like(&self, other: &Self) -> bool {
        let share_stones = self.stones.iter().any(|it| other.stones.contains(it));
        let share_fault = self.fault.is_some() && self.fault == other.fault;
        self.mover == other.mover
            && (share_fault || share_stones || self.better.first() == other.better.first())
    }
}
