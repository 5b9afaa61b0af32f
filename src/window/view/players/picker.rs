use slint::ComponentHandle;

use super::avatar::{face, nobody};
use crate::app::dialog::picker::Picker;
use crate::app::{App, Dialog, DialogInput};
use crate::game::ProfileId;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Face, MainWindow, Overlay, PickerAdapter};
use crate::window::view::rows::{Rows, connected, index, sync};

pub struct PickerView(Rows<Face>);

impl PickerView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<PickerAdapter>();
        adapter.on_pick(sending!(sender, window, |app, _, row| {
            let Dialog::Picker(picker) = app.dialogs().top()? else { return None };
            Some(DialogInput::Pick(options(picker, app).get(index(row))?.0))
        }));
        Self(connected(|rows| adapter.set_options(rows)))
    }

    pub fn render(&self, window: &MainWindow, app: &App, picker: &Picker) -> Overlay {
        let adapter = window.global::<PickerAdapter>();
        let shown = |(id, face)| Face { selected: picker.is_chosen(id), ..face };
        sync(&self.0, options(picker, app).into_iter().map(shown).collect());
        adapter.set_title(picker.title(app.ledger().roster()).into());
        adapter.set_can_add(picker.can_add());
        adapter.set_picks_several(picker.can_start().is_some());
        adapter.set_can_start(picker.can_start() == Some(true));
        Overlay::Picker
    }
}

fn options(picker: &Picker, app: &App) -> Vec<(Option<ProfileId>, Face)> {
    let players =
        picker.options(app.ledger().roster()).into_iter().map(|it| (Some(it.id), face(it)));
    picker.nobody().map(|name| (None, nobody(&name))).into_iter().chain(players).collect()
}
