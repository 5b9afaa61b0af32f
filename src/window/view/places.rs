use slint::ComponentHandle;

use super::commands::{labelled, to_markup};
use super::players::avatar::face;
use super::rows::{Rows, changed, connected, index, sync};
use crate::app::{App, Input, Place};
use crate::game::ProfileId;
use crate::language::Language;
use crate::players::Profile;
use crate::rating::Pool;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Face, MainWindow, Offer, PlacesAdapter};

pub struct PlacesView {
    places: Rows<Offer>,
    others: Rows<Face>,
    shown: Option<(u64, ProfileId, Language)>,
}

impl PlacesView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<PlacesAdapter>();
        adapter.on_switch_to(sending!(sender, window, |app, _, row| {
            Some(Input::SwitchTo(others(app).get(index(row))?.id))
        }));
        let places = connected(|rows| adapter.set_places(rows));
        Self { places, others: connected(|rows| adapter.set_others(rows)), shown: None }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let adapter = window.global::<PlacesAdapter>();
        sync(&self.places, Place::ALL.map(|place| labelled(app, place.command())).into());
        adapter.set_current(to_markup(app.place().command()));
        adapter.set_enabled(app.dialogs().allows_navigation());
        if changed(&mut self.shown, (app.ledger().revision(), app.player(), Language::selected())) {
            adapter
                .set_player(app.ledger().roster().get(app.player()).map(face).unwrap_or_default());
            sync(&self.others, others(app).into_iter().map(face).collect());
        }
    }
}

/// Not all may fit, so those who have played last come first.
fn others(app: &App) -> Vec<&Profile> {
    let last_game = |profile: &Profile| {
        let of_pool =
            |pool| Some(app.ledger().history().career(profile.id, pool)?.games.last()?.game);
        Pool::ALL.into_iter().filter_map(of_pool).max()
    };
    let mut others: Vec<_> =
        app.ledger().roster().active().filter(|it| it.id != app.player()).collect();
    others.sort_by_key(|it| std::cmp::Reverse(last_game(it)));
    others
}
