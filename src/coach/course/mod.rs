//! The course, which is read from `assets/course/`. `docs/reference/course.md` has the format.

mod step;

use std::sync::OnceLock;

use serde::Deserialize;

use self::step::Step;
use super::puzzle::{Puzzle, Topic, stock};
use crate::game::GameKind;
use crate::language::Text;
use crate::rating::Pool;

/// A course's exercises are drawn evenly from the easiest of so many parts of a topic's puzzles.
const EASIEST_SHARE: usize = 3;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    /// The name under which progress is stored.
    pub id: String,
    pub title: Text,
    pub summary: Text,
    #[serde(rename = "step")]
    steps: Vec<Step>,
    /// How many built-in puzzles of each topic follow the steps.
    #[serde(default)]
    exercises: Vec<(Topic, usize)>,
    /// The game that is offered at the end.
    pub game: Option<PracticeGame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PracticeGame {
    Gomoku,
    Renju,
    RenjuOpening,
    CaptureGo,
    Go,
}

#[derive(Deserialize)]
struct CourseFile {
    #[serde(rename = "unit")]
    units: Vec<Unit>,
}

/// A game's units, in the order in which they are taught. They are parsed on first use.
pub fn units(pool: Pool) -> &'static [Unit] {
    static UNITS: [OnceLock<Vec<Unit>>; 3] = [const { OnceLock::new() }; 3];
    UNITS[pool as usize].get_or_init(|| {
        let text = match pool {
            Pool::Gomoku => include_str!("../../../assets/course/gomoku.toml"),
            Pool::Renju => include_str!("../../../assets/course/renju.toml"),
            Pool::Go => include_str!("../../../assets/course/go.toml"),
        };
        toml_edit::de::from_str::<CourseFile>(text).expect("the tests read the course").units
    })
}

/// The id of a game's first unit. The first screen asks for it, and must not parse the course.
pub const fn first_unit_id(kind: GameKind) -> &'static str {
    match kind {
        GameKind::Gomoku => "lesson-gomoku",
        GameKind::Go => "lesson-go",
    }
}

impl Unit {
    /// The steps, and then the exercises.
    pub fn puzzles(&'static self, pool: Pool) -> Vec<Puzzle> {
        let steps = self.steps.iter().zip(1..).filter_map(|(step, number)| {
            Some(step.puzzle(pool)?.with_id(&format!("{}/{number}", self.id)))
        });
        let exercises = self.exercises.iter().flat_map(|&(topic, count)| {
            let all: Vec<_> = stock(pool).iter().filter(|it| it.topic() == Some(topic)).collect();
            let wanted = |unit: &Self| -> usize {
                unit.exercises.iter().filter(|it| it.0 == topic).map(|it| it.1).sum()
            };
            let taken = units(pool).iter().take_while(|it| it.id != self.id).map(wanted).sum();
            let stride = all.len() / EASIEST_SHARE / units(pool).iter().map(wanted).sum::<usize>();
            all.into_iter().step_by(stride.max(1)).skip(taken).take(count).cloned()
        });
        steps.chain(exercises).collect()
    }

    /// How many puzzles the unit's file promises.
    pub fn length(&self) -> usize {
        self.steps.len() + self.exercises.iter().map(|(_, count)| count).sum::<usize>()
    }
}
