use slint::ComponentHandle;
use tr::tr;

use super::avatar::named;
use crate::app::dialog::profile::{ProfileEditor, ProfileInput};
use crate::app::{App, DialogInput};
use crate::players::Profile;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Face, MainWindow, Overlay, ProfileAdapter};
use crate::window::view::rows::{Rows, connected, index, sync};

pub struct ProfileView(Rows<Face>);

impl ProfileView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let (adapter, input) = (window.global::<ProfileAdapter>(), DialogInput::Profile);
        adapter.on_type_name(sending!(sender, |text| input(ProfileInput::Name(text.into()))));
        adapter.on_choose_colour(sending!(sender, window, |_, _, row| {
            Some(input(ProfileInput::Colour(*Profile::COLOURS.get(index(row))?)))
        }));
        adapter.on_merge(sending!(sender, || input(ProfileInput::Merge)));
        adapter.on_remove(sending!(sender, || input(ProfileInput::Remove)));
        Self(connected(|rows| adapter.set_colours(rows)))
    }

    pub fn render(&self, window: &MainWindow, app: &App, editor: &ProfileEditor) -> Overlay {
        let adapter = window.global::<ProfileAdapter>();
        let option = |(number, colour)| Face {
            name: tr!("Colour {}", number).into(),
            selected: colour == editor.colour(),
            ..named(editor.name(), colour)
        };
        sync(&self.0, (1..).zip(Profile::COLOURS).map(option).collect());
        adapter.set_is_new(editor.is_new());
        adapter.set_can_leave(editor.can_leave(app.ledger().roster()));
        adapter.set_name(editor.name().into());
        adapter.set_remark(editor.remark().into());
        Overlay::Profile
    }
}
