//! Opening rules, which take away the first player's advantage by letting the other choose.
//!
//! A player is named by the colour that they hold just now, which a choice may still change.

mod names;
mod script;

pub use names::RenjuOpening;
use script::ScriptStage;
pub use script::Task;

use crate::board::{Grid, Orientation, Point, Size, Stone};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpeningRule {
    #[default]
    Free,
    Swap,
    Swap2,
    Rif,
    #[serde(rename = "soosyrv-8", alias = "soosyrv")]
    Soosyrv,
    #[serde(rename = "taraguchi-10", alias = "taraguchi")]
    Taraguchi,
}

impl OpeningRule {
    pub const ALL: [Self; 6] =
        [Self::Free, Self::Swap, Self::Swap2, Self::Rif, Self::Soosyrv, Self::Taraguchi];

    /// The name that records use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Free => "Free",
            Self::Swap => "Swap",
            Self::Swap2 => "Swap2",
            Self::Rif => "RIF",
            Self::Soosyrv => "Soosyrv-8",
            Self::Taraguchi => "Taraguchi-10",
        }
    }

    /// Whether it begins with one of the 26 Renju openings.
    pub const fn is_renju(self) -> bool {
        matches!(self, Self::Rif | Self::Soosyrv | Self::Taraguchi)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// To play this colour from here on.
    Take(Stone),
    /// In Swap2: to add two stones, and leave the colours to the other player.
    AddTwo,
    /// In Taraguchi-10: to stay Black, and offer ten fifth moves.
    OfferTen,
    /// In Soosyrv-8: how many fifth moves Black must offer.
    Declare(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Stone(Point),
    Offer(Point),
    Choose(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// The stone belongs in the central square with this side.
    Outside(u8),
    /// The point repeats this earlier offer, or is symmetrical to it.
    SameAs(Point),
    NotOffered,
    ChoiceFirst,
    NoSuchChoice,
}

/// How far an opening has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    ahead: &'static [ScriptStage],
    offers: Vec<Point>,
    wanted: u8,
    is_swapped: bool,
}

impl Opening {
    pub const MAX_DECLARED: u8 = 8;

    pub const fn new(rule: OpeningRule) -> Self {
        Self { ahead: script::of(rule), offers: Vec::new(), wanted: 2, is_swapped: false }
    }

    /// An opening at its last stage, where Black offers `wanted` fifth moves.
    pub const fn offering(wanted: u8) -> Self {
        Self { ahead: script::FIFTH, offers: Vec::new(), wanted, is_swapped: false }
    }

    /// Who must do what next, or `None` once the opening is over.
    pub fn task(&self) -> Option<(Stone, Task)> {
        self.ahead.first().copied()
    }

    /// The tasks that follow the current one.
    pub fn later_tasks(&self) -> impl Iterator<Item = (Stone, Task)> {
        self.ahead.iter().skip(1).copied()
    }

    /// Whether the colours may still change after the task at hand.
    pub fn precedes_choice(&self) -> bool {
        self.later_tasks().any(|(_, task)| matches!(task, Task::Choose { .. }))
    }

    /// The fifth moves on offer so far.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    pub const fn offers_wanted(&self) -> u8 {
        self.wanted
    }

    /// Whether the players have ended up with each other's first colours.
    pub const fn is_swapped(&self) -> bool {
        self.is_swapped
    }

    pub fn choices(&self) -> Vec<Choice> {
        match self.task() {
            Some((_, Task::Choose { or })) => {
                Stone::BOTH.map(Choice::Take).into_iter().chain(or).collect()
            }
            Some((_, Task::Declare)) => (1..=Self::MAX_DECLARED).map(Choice::Declare).collect(),
            _ => Vec::new(),
        }
    }

    /// What pointing at an empty point means now.
    pub fn step_at(&self, point: Point) -> Step {
        match self.task() {
            Some((_, Task::Offer)) => Step::Offer(point),
            _ => Step::Stone(point),
        }
    }

    pub fn check(&self, step: Step, grid: &Grid) -> Result<(), Breach> {
        match (step, self.task().map(|(_, task)| task)) {
            (Step::Choose(choice), _) if self.choices().contains(&choice) => Ok(()),
            (Step::Choose(_), _) => Err(Breach::NoSuchChoice),
            (_, Some(Task::Choose { .. } | Task::Declare)) => Err(Breach::ChoiceFirst),
            (Step::Stone(point), Some(Task::Place { within: Some(side) })) => {
                is_within(point, side, grid.size()).then_some(()).ok_or(Breach::Outside(side))
            }
            (Step::Stone(_), None | Some(Task::Place { within: None })) => Ok(()),
            (Step::Stone(point), Some(Task::Pick)) if self.offers.contains(&point) => Ok(()),
            (Step::Offer(point), Some(Task::Offer)) => {
                let twin = images(point, grid).find(|image| self.offers.contains(image));
                twin.map_or(Ok(()), |twin| Err(Breach::SameAs(twin)))
            }
            _ => Err(Breach::NotOffered),
        }
    }

    /// Applies a step. One that does not fit, as in another program's record, ends the opening.
    pub fn advance(&mut self, step: Step) {
        let Some((&(holder, task), rest)) = self.ahead.split_first() else { return };
        let is_choice = matches!(step, Step::Choose(choice) if self.choices().contains(&choice));
        self.ahead = rest;
        match (step, task) {
            (Step::Stone(_), Task::Place { .. }) => {}
            (Step::Offer(point), Task::Offer) => {
                self.offers.push(point);
                self.ahead = &script::FIFTH[usize::from(self.offers.len() >= self.wanted.into())..];
            }
            (Step::Choose(choice), _) if is_choice => match choice {
                Choice::Take(stone) => self.is_swapped ^= stone != holder,
                Choice::AddTwo => self.ahead = script::TWO_MORE,
                Choice::OfferTen => (self.ahead, self.wanted) = (script::FIFTH, 10),
                Choice::Declare(count) => self.wanted = count,
            },
            _ => (self.ahead, self.offers) = (&[], Vec::new()),
        }
    }
}

fn is_within(point: Point, side: u8, size: Size) -> bool {
    point.distance(size.centre()) <= side / 2
}

/// The points that are the same move as `point`, because the position is symmetrical.
fn images(point: Point, grid: &Grid) -> impl Iterator<Item = Point> {
    Orientation::symmetries(grid).map(move |view| view.point(point, grid.size()))
}
