//! What a click on the board does to a record.

use crate::board::{Point, Stone};
use crate::game::{Edit, Mark, Markup, Move, Shape, Study, property};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Play,
    Stone(Stone),
    Shape(Shape),
    Label,
}

impl Tool {
    /// A second click takes away what the first put there. `label` is the text that was typed.
    pub fn edit(self, study: &Study, point: Point, label: &str) -> Edit {
        let markup = study.markup();
        let present = markup.marks.get(&point);
        match self {
            Self::Play => Edit::Play(Move::Place(point)),
            Self::Stone(stone) => {
                Edit::SetUp(point, (study.position().grid()[point] != Some(stone)).then_some(stone))
            }
            Self::Shape(shape) => {
                Edit::Mark(point, Some(Mark::Shape(shape)).filter(|it| present != Some(it)))
            }
            Self::Label if matches!(present, Some(Mark::Label(_))) => Edit::Mark(point, None),
            Self::Label => Edit::Mark(point, Some(Mark::Label(next_label(&markup, label)))),
        }
    }
}

/// The first letter that is free, the first free number from a typed one, or else what was typed.
fn next_label(markup: &Markup, typed: &str) -> String {
    let typed = property::one_line(typed);
    let is_free = |text: &String| !markup.marks.values().any(|it| *it == Mark::Label(text.clone()));
    let number_from = |first: u32| (first..).map(|number| number.to_string()).find(is_free);
    let free = match typed.parse::<u16>() {
        Ok(first) => number_from(first.into()),
        Err(_) if typed.is_empty() => {
            let mut letters = ('A'..='Z').chain('a'..='z').map(String::from);
            letters.find(is_free).or_else(|| number_from(1))
        }
        Err(_) => None,
    };
    free.unwrap_or(typed)
}
