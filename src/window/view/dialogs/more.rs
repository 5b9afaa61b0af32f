use slint::ComponentHandle;

use crate::app::dialog::menu::MenuKind;
use crate::app::{App, menus};
use crate::window::ui::{MainWindow, MoreAdapter, Offer, Overlay};
use crate::window::view::commands::labelled;
use crate::window::view::rows::{Rows, connected, sync};

pub struct MoreView(Rows<Offer>);

impl MoreView {
    pub fn new(window: &MainWindow) -> Self {
        Self(connected(|rows| window.global::<MoreAdapter>().set_offers(rows)))
    }

    pub fn render(&self, app: &App) -> Overlay {
        let items = menus::items(&MenuKind::More, app);
        sync(&self.0, items.iter().filter_map(|it| Some(labelled(app, it.command()?))).collect());
        Overlay::More
    }
}
