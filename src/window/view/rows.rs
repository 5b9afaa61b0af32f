//! Handing rows to the markup, and noticing what has changed.

use std::rc::Rc;

use slint::{Model, ModelRc, VecModel};

use crate::app::App;
use crate::language::Language;
use crate::window::ui::{Command, Offer};

/// Changes when the stones, or the words for them, may have.
pub type Edition = (u64, Language);

pub fn edition(app: &App) -> Edition {
    (app.board_revision(), Language::selected())
}

pub type Rows<T> = Rc<VecModel<T>>;

/// A model that `set` has handed to the markup.
pub fn connected<T: Clone + 'static>(set: impl FnOnce(ModelRc<T>)) -> Rows<T> {
    let rows = Rows::default();
    set(Rc::clone(&rows).into());
    rows
}

/// Stores `value`, and tells whether it differs from the last one.
pub fn changed<T: PartialEq>(last: &mut Option<T>, value: T) -> bool {
    let differs = last.as_ref() != Some(&value);
    *last = Some(value);
    differs
}

/// Touches only the rows that differ, since a replaced model repaints all of them.
pub fn sync<T: Clone + PartialEq + 'static>(model: &VecModel<T>, rows: Vec<T>) {
    while model.row_count() > rows.len() {
        model.remove(model.row_count() - 1);
    }
    for (index, row) in rows.into_iter().enumerate() {
        match model.row_data(index) {
            None => model.push(row),
            Some(old) if old != row => model.set_row_data(index, row),
            Some(_) => {}
        }
    }
}

pub fn model<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(rows))
}

pub fn offer(label: String, command: Command) -> Offer {
    Offer { label: label.into(), command, idle: false }
}

/// An index from the markup. A negative one is past the end of everything.
pub fn index(number: i32) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
