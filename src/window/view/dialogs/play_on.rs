use slint::ComponentHandle;
use tr::tr;

use crate::app::dialog::play_on::PlayOn;
use crate::app::{App, DialogInput, wording};
use crate::store::settings::OpponentChoice;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{MainWindow, PlayOnAdapter};

pub fn connect(window: &MainWindow, sender: &Sender) {
    window.global::<PlayOnAdapter>().on_start(sending!(sender, || DialogInput::Start));
}

pub fn render(window: &MainWindow, app: &App, dialog: &PlayOn) {
    let adapter = window.global::<PlayOnAdapter>();
    let turn = wording::turn(app.mode().shown().turn());
    adapter.set_remark(
        tr!("{}. This starts a new game, and leaves the record as it is.", turn).into(),
    );
    adapter.set_has_level(dialog.draft.opponent() == OpponentChoice::Computer);
}
