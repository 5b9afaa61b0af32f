//! What a puzzle asks for.

use tr::tr;

use crate::board::{Point, Size};
use crate::coach::colour_name;
use crate::game::{Move, Position, property};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Five in a row, in so many moves. A slower forced win will do too.
    Five(u8),
    /// Stopping a forced win. Every other move that makes no threat is proved to lose.
    Defend(Vec<Point>),
    /// Taking the stone on that point, within so many moves.
    Capture(u8, Point),
    /// Taking the stone on that point by one atari after another.
    Ladder(Point),
    /// Putting the stone on that point out of reach of a ladder, a net or a short capture.
    Save(Point),
    /// Saving or killing the stone on the point, with play confined to the listed area.
    LifeAndDeath(Point, Vec<Point>),
    /// A move that a review does not call a mistake.
    Sound,
    /// A move other than that of the game, which a review finds no fault with.
    Better(Move),
    /// One of the lines that the record gives as right.
    Answers,
    /// One of these moves, even one that the rules refuse: a lesson may want to show that.
    OneOf(Vec<Move>),
}

impl Goal {
    /// Reading further could take minutes.
    pub const MAX_CAPTURE_MOVES: u8 = 4;

    pub(super) fn to_text(&self) -> Option<String> {
        let names = |points: &[Point]| {
            points.iter().map(|&it| property::point_text(it)).collect::<Vec<_>>().join(" ")
        };
        Some(match self {
            Self::Five(moves) => format!("five {moves}"),
            Self::Defend(points) => format!("defend {}", names(points)),
            Self::Capture(moves, target) => format!("capture {moves} {}", names(&[*target])),
            Self::Ladder(target) => format!("ladder {}", names(&[*target])),
            Self::Save(target) => format!("save {}", names(&[*target])),
            Self::LifeAndDeath(target, area) => {
                format!("siege {} {}", names(&[*target]), names(area))
            }
            Self::Better(played) => format!("better {}", property::move_text(*played)),
            Self::Sound | Self::Answers | Self::OneOf(_) => return None,
        })
    }

    pub(super) fn parse(text: &str, size: Size) -> Option<Self> {
        let point = |word: &&str| property::parse_point(word, size);
        let points = |words: &[&str]| words.iter().map(point).collect::<Option<_>>();
        Some(match &text.split_whitespace().collect::<Vec<_>>()[..] {
            ["five", moves] => Self::Five(moves.parse().ok()?),
            ["defend", answers @ ..] => Self::Defend(points(answers)?),
            ["capture", moves, target] => Self::Capture(
                moves.parse().ok().filter(|it| (1..=Self::MAX_CAPTURE_MOVES).contains(it))?,
                point(target)?,
            ),
            ["ladder", target] => Self::Ladder(point(target)?),
            ["save", target] => Self::Save(point(target)?),
            ["siege", target, area @ ..] => Self::LifeAndDeath(point(target)?, points(area)?),
            ["better", played @ ..] => Self::Better(property::parse_move(&played.concat(), size)?),
            _ => return None,
        })
    }

    /// A stone of the chain that is fought over.
    pub const fn target(&self) -> Option<Point> {
        match *self {
            Self::Capture(_, target)
            | Self::Ladder(target)
            | Self::Save(target)
            | Self::LifeAndDeath(target, _) => Some(target),
            _ => None,
        }
    }

    pub fn task(&self, position: &Position) -> String {
        match self {
            Self::Five(1) => tr!("Make five."),
            Self::Five(moves) => tr!("Force a win in {} moves.", moves),
            Self::Defend(_) => tr!("Stop {}’s attack.", colour_name(position.turn().other())),
            Self::Capture(1, _) => tr!("Capture the marked stones."),
            Self::Capture(moves, _) => tr!("Capture the marked stones within {} moves.", moves),
            Self::Ladder(_) => tr!("Capture the marked stones by one atari after another."),
            Self::Save(_) => tr!("Save the marked stones."),
            Self::LifeAndDeath(target, _) if position.grid()[*target] == Some(position.turn()) => {
                tr!("Make the marked stones live.")
            }
            Self::LifeAndDeath(..) => tr!("Kill the marked stones, with no ko."),
            Self::Better(_) => tr!("Find a better move than in the game."),
            Self::Sound | Self::Answers | Self::OneOf(_) => tr!("Find the best line."),
        }
    }
}
