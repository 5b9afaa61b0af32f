//! What is asked of a position, and what a solver finds.

use tengen::board::Point;
use tengen::coach::puzzle::{Goal, Topic};

#[derive(Clone)]
pub enum Task {
    Win,
    Defend,
    Capture(Point),
    Save(Point),
    Life(Point, Vec<Point>),
}

pub struct Proof {
    pub goal: Goal,
    pub topic: Topic,
    /// The best first moves.
    pub answers: Vec<Point>,
    /// How many first moves succeed, the slower ones too.
    pub ways: usize,
}

/// The limit for a puzzle that has been released, and has to stay however many solutions it has.
pub const ANY_WAYS: Option<usize> = Some(usize::MAX);

#[derive(Clone, Copy)]
pub struct Demands<'a> {
    /// Asked as soon as the topic is known, which spares the rest of the work.
    pub wants: &'a dyn Fn(Topic) -> bool,
    /// `None` for the limit of a new puzzle.
    pub most_ways: Option<usize>,
    /// Whether the proof has to be complete, and not only quick.
    pub is_final: bool,
}

impl Task {
    pub fn of(goal: &Goal) -> Option<Self> {
        Some(match goal {
            Goal::Five(_) => Self::Win,
            Goal::Defend(_) => Self::Defend,
            Goal::Capture(_, target) | Goal::Ladder(target) => Self::Capture(*target),
            Goal::Save(target) => Self::Save(*target),
            Goal::LifeAndDeath(target, area) => Self::Life(*target, area.clone()),
            _ => return None,
        })
    }
}

impl Proof {
    pub fn only(answer: Point, goal: Goal, topic: Topic) -> Self {
        Self { goal, topic, answers: vec![answer], ways: 1 }
    }
}

/// All the items, unless there are more than `most`.
pub fn at_most<T>(most: usize, items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    let items: Vec<_> = items.take(most.saturating_add(1)).collect();
    (items.len() <= most).then_some(items)
}
