use slint::ComponentHandle;

use super::commands::{labelled, to_markup};
use super::rows::{Rows, connected, sync};
use crate::app::{App, Place};
use crate::window::ui::{MainWindow, Offer, PlacesAdapter};

pub struct PlacesView(Rows<Offer>);

impl PlacesView {
    pub fn new(window: &MainWindow) -> Self {
        Self(connected(|rows| window.global::<PlacesAdapter>().set_places(rows)))
    }

    pub fn render(&self, window: &MainWindow, app: &App) {
        let adapter = window.global::<PlacesAdapter>();
        sync(&self.0, Place::ALL.map(|place| labelled(app, place.command())).into());
        adapter.set_current(to_markup(app.place().command()));
        adapter.set_enabled(app.dialogs().allows_navigation());
    }
}
