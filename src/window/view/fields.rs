//! How each type of setting is shown by a control, and changed by it.

use super::rows::model;
use crate::app::labels::Listed;
use crate::app::wording;
use crate::go::Score;
use crate::store::settings::{GoChoices, Handicap, Komi, Within};
use crate::window::ui::Control;

/// What the player has done with a control.
pub enum Value {
    Option(usize),
    On(bool),
    Number(i32),
    Text(String),
}

pub trait Field {
    fn control(&self) -> Control;

    /// A value of another type, or out of range, changes nothing.
    fn set(&mut self, value: Value);
}

impl Field for &mut bool {
    fn control(&self) -> Control {
        Control { on: **self, ..Control::default() }
    }

    fn set(&mut self, value: Value) {
        if let Value::On(is_on) = value {
            **self = is_on;
        }
    }
}

impl Field for &mut String {
    fn control(&self) -> Control {
        Control { text: self.as_str().into(), ..Control::default() }
    }

    fn set(&mut self, value: Value) {
        if let Value::Text(text) = value {
            **self = text;
        }
    }
}

pub struct Choice<'a, T: Listed> {
    chosen: &'a mut T,
    options: &'static [T],
    label: fn(T) -> String,
}

impl<'a, T: Listed> Choice<'a, T> {
    pub fn of(chosen: &'a mut T) -> Box<Self> {
        Self::labelled(chosen, T::label)
    }

    pub fn labelled(chosen: &'a mut T, label: fn(T) -> String) -> Box<Self> {
        Box::new(Self { chosen, options: T::ALL, label })
    }

    /// Offers only the first `count` options.
    pub fn first(count: usize, chosen: &'a mut T) -> Box<Self> {
        Box::new(Self { chosen, options: &T::ALL[..count], label: T::label })
    }
}

impl<T: Listed> Field for Choice<'_, T> {
    fn control(&self) -> Control {
        let labels = self.options.iter().map(|&option| (self.label)(option));
        choice(labels, self.options.iter().position(|option| option == self.chosen))
    }

    fn set(&mut self, value: Value) {
        if let Some(&option) = value.option_in(self.options) {
            *self.chosen = option;
        }
    }
}

pub struct Number<'a, const MIN: i32, const MAX: i32> {
    number: &'a mut Within<MIN, MAX>,
    minimum: i32,
}

impl<'a, const MIN: i32, const MAX: i32> Number<'a, MIN, MAX> {
    pub fn of(number: &'a mut Within<MIN, MAX>) -> Box<Self> {
        Self::at_least(MIN, number)
    }

    pub fn at_least(minimum: i32, number: &'a mut Within<MIN, MAX>) -> Box<Self> {
        Box::new(Self { number, minimum })
    }
}

impl<const MIN: i32, const MAX: i32> Field for Number<'_, MIN, MAX> {
    fn control(&self) -> Control {
        let number = self.number.get().max(self.minimum);
        Control { number, minimum: self.minimum, maximum: MAX, ..Control::default() }
    }

    fn set(&mut self, value: Value) {
        if let Value::Number(number) = value {
            *self.number = Within::clamped(number);
        }
    }
}

/// One of the external engines. An empty name stands for Tengen.
pub struct EngineName<'a> {
    chosen: &'a mut String,
    names: Vec<String>,
}

impl<'a> EngineName<'a> {
    pub fn of(chosen: &'a mut String, names: Vec<String>) -> Box<Self> {
        Box::new(Self { chosen, names })
    }

    pub fn or_tengen(chosen: &'a mut String, names: Vec<String>) -> Box<Self> {
        Self::of(chosen, [String::new()].into_iter().chain(names).collect())
    }
}

impl Field for EngineName<'_> {
    fn control(&self) -> Control {
        let label =
            |name: &String| if name.is_empty() { "Tengen".into() } else { wording::label(name) };
        choice(self.names.iter().map(label), self.names.iter().position(|name| name == self.chosen))
    }

    fn set(&mut self, value: Value) {
        if let Some(name) = value.option_in(&self.names) {
            self.chosen.clone_from(name);
        }
    }
}

pub struct HandicapStones<'a>(pub &'a mut Handicap);

impl HandicapStones<'_> {
    /// One stone is no handicap, so the dialog skips it.
    const OPTIONS: [i32; 9] = [0, 2, 3, 4, 5, 6, 7, 8, 9];
}

impl Field for HandicapStones<'_> {
    fn control(&self) -> Control {
        let selected = Self::OPTIONS.iter().position(|&stones| stones == self.0.get());
        choice(Self::OPTIONS.iter().map(ToString::to_string), selected)
    }

    fn set(&mut self, value: Value) {
        if let Some(&stones) = value.option_in(&Self::OPTIONS) {
            *self.0 = Handicap::clamped(stones);
        }
    }
}

/// The komi, counted in half points.
pub struct HalfPointsKomi<'a>(pub &'a mut GoChoices);

impl Field for HalfPointsKomi<'_> {
    fn control(&self) -> Control {
        let number = (self.0.to_rules().komi.points() * 2.0).round() as i32;
        Control { number, minimum: -2 * Komi::MAX, maximum: 2 * Komi::MAX, ..Control::default() }
    }

    fn set(&mut self, value: Value) {
        if let Value::Number(halves) = value
            && let Some(komi) = Score::from_points(f64::from(halves) / 2.0)
            && komi != self.0.to_rules().komi
        {
            self.0.komi = Komi::Chosen(komi);
        }
    }
}

impl Value {
    fn option_in<T>(self, options: &[T]) -> Option<&T> {
        if let Self::Option(index) = self { options.get(index) } else { None }
    }
}

/// A value that is not on offer shows as the first option, which is what then takes its place.
fn choice(labels: impl Iterator<Item = String>, selected: Option<usize>) -> Control {
    let options = model(labels.map(Into::into));
    Control { options, selected: selected.unwrap_or(0) as i32, ..Control::default() }
}
