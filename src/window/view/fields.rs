//! The kinds of control: what each shows of a setting, and the change that using it makes.

use std::ops::RangeInclusive;

use super::rows::{index, model};
use crate::app::labels::Listed;
use crate::app::{Change, wording};
use crate::store::settings::Within;
use crate::window::ui::Control;

pub enum Field {
    Switch(bool, fn(bool) -> Change),
    Choice { options: Vec<(String, Change)>, chosen: Change },
    Number { value: i32, range: RangeInclusive<i32>, change: Box<dyn Fn(i32) -> Option<Change>> },
}

impl Field {
    pub fn choice<T: Listed>(chosen: T, change: fn(T) -> Change) -> Self {
        Self::among(T::ALL, chosen, change)
    }

    pub fn among<T: Listed>(options: &[T], chosen: T, change: fn(T) -> Change) -> Self {
        Self::labelled(options.iter().map(|&it| (it.label(), it)), chosen, change)
    }

    pub fn labelled<T>(
        options: impl IntoIterator<Item = (String, T)>,
        chosen: T,
        change: fn(T) -> Change,
    ) -> Self {
        let options = options.into_iter().map(|(label, it)| (label, change(it))).collect();
        Self::Choice { options, chosen: change(chosen) }
    }

    /// A choice of engines by name. An empty name stands for Tengen.
    pub fn engine(
        names: impl Iterator<Item = String>,
        chosen: &str,
        change: fn(String) -> Change,
    ) -> Self {
        let label =
            |name: &str| if name.is_empty() { "Tengen".into() } else { wording::label(name) };
        Self::labelled(names.map(|name| (label(&name), name)), chosen.into(), change)
    }

    pub fn number<const MIN: i32, const MAX: i32>(
        value: Within<MIN, MAX>,
        change: fn(Within<MIN, MAX>) -> Change,
    ) -> Self {
        Self::at_least(MIN, value, change)
    }

    pub fn at_least<const MIN: i32, const MAX: i32>(
        minimum: i32,
        value: Within<MIN, MAX>,
        change: fn(Within<MIN, MAX>) -> Change,
    ) -> Self {
        let change = Box::new(move |number| Some(change(Within::clamped(number))));
        Self::Number { value: value.get().max(minimum), range: minimum..=MAX, change }
    }

    pub fn into_control(self) -> Control {
        match self {
            Self::Switch(on, _) => Control { on, ..Control::default() },
            // A value that is not on offer shows as the first option, which then takes its place.
            Self::Choice { options, chosen } => Control {
                selected: options.iter().position(|(_, it)| *it == chosen).unwrap_or(0) as i32,
                options: model(options.into_iter().map(|(label, _)| label.into())),
                ..Control::default()
            },
            Self::Number { value, range, .. } => {
                let (minimum, maximum) = range.into_inner();
                Control { number: value, minimum, maximum, ..Control::default() }
            }
        }
    }

    pub fn switched(self, is_on: bool) -> Option<Change> {
        if let Self::Switch(_, change) = self { Some(change(is_on)) } else { None }
    }

    pub fn chosen(self, option: i32) -> Option<Change> {
        let Self::Choice { options, .. } = self else { return None };
        options.into_iter().nth(index(option)).map(|(_, change)| change)
    }

    pub fn counted(self, number: i32) -> Option<Change> {
        if let Self::Number { change, .. } = self { change(number) } else { None }
    }
}
