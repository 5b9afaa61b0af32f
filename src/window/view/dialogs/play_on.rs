use slint::ComponentHandle;
use tr::tr;

use crate::app::dialog::play_on::PlayOn;
use crate::app::{App, wording};
use crate::window::ui::{MainWindow, Overlay, PlayOnAdapter};

pub fn render(window: &MainWindow, app: &App, dialog: &PlayOn) -> Overlay {
    let adapter = window.global::<PlayOnAdapter>();
    let turn = wording::turn(app.mode().shown().turn());
    adapter.set_remark(
        tr!("{}. This starts a new game, and leaves the record as it is.", turn).into(),
    );
    adapter.set_has_level(dialog.has_level());
    Overlay::PlayOn
}
