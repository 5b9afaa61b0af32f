//! The one interface behind which the two games differ.

mod go;
mod gomoku;

use std::ops::{Deref, DerefMut};

pub use self::go::GoReferee;
use self::gomoku::GomokuReferee;
use super::{Illegal, Outcome, Played, Rules};
use crate::board::{Grid, Point, Size, Stone};

/// A board under one game's rules. `moves` are those played on it so far.
pub trait Referee {
    fn grid(&self) -> &Grid;

    fn allows_pass(&self) -> bool;

    /// Judges a stone on an empty point.
    fn check(&self, stone: Stone, point: Point) -> Result<(), Illegal>;

    /// Makes a move without judging it.
    fn force(&mut self, played: Played);

    fn set_up(&mut self, point: Point, stone: Option<Stone>);

    /// Drops whatever grows with the length of the game. `moves` will be dropped too.
    fn forget_past(&mut self, _moves: &[Played]) {}

    /// Who starts from the stones that were set up, where the record does not say.
    fn first_turn(&self) -> Stone;

    /// How the last move ended the game, with the rows of stones that show it.
    fn ending(&self, _moves: &[Played]) -> Option<(Outcome, Vec<Vec<Point>>)> {
        None
    }

    /// The point that `stone` must play to go on, if there is just one.
    fn only_defence(&self, _stone: Stone) -> Option<Point> {
        None
    }

    /// The stones that Black may still place before White's first move.
    fn handicap_left(&self, _moves: &[Played]) -> usize {
        0
    }

    /// This referee as a Go referee, which has the prisoners and the count. `None` in Gomoku.
    fn go_scoring(&self) -> Option<&GoReferee> {
        None
    }
}

/// Either referee, as a value that can be cloned and compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyReferee {
    Gomoku(GomokuReferee),
    Go(Box<GoReferee>),
}

impl AnyReferee {
    pub fn new(size: Size, rules: Rules) -> Self {
        match rules {
            Rules::Gomoku(rules) => Self::Gomoku(GomokuReferee::new(size, rules)),
            Rules::Go(rules) => Self::Go(Box::new(GoReferee::new(size, rules))),
        }
    }
}

impl Deref for AnyReferee {
    type Target = dyn Referee;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Gomoku(referee) => referee,
            Self::Go(referee) => referee.as_ref(),
        }
    }
}

impl DerefMut for AnyReferee {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Gomoku(referee) => referee,
            Self::Go(referee) => referee.as_mut(),
        }
    }
}
