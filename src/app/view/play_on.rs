use slint::ComponentHandle;
use tr::tr;

use super::options::Listed;
use crate::app::ui::{MainWindow, PlayOnAdapter};
use crate::app::wording;
use crate::board::Stone;
use crate::game::{Level, Position};
use crate::store::settings::{OpponentChoice, Settings};

pub fn show(window: &MainWindow, position: &Position, settings: &Settings) {
    let adapter = window.global::<PlayOnAdapter>();
    let turn = wording::turn(position.turn());
    adapter.set_remark(
        tr!("{}. This starts a new game, and leaves the record as it is.", turn).into(),
    );
    adapter.set_opponent(settings.gomoku.opponent.place());
    adapter.set_level(settings.gomoku.level.place());
    adapter.set_colour(position.turn().place());
}

/// The player's colour, and the computer's level if it is to play.
pub fn read(window: &MainWindow) -> (Stone, Option<Level>) {
    let adapter = window.global::<PlayOnAdapter>();
    let has_computer = OpponentChoice::at(adapter.get_opponent()) == OpponentChoice::Computer;
    (Listed::at(adapter.get_colour()), has_computer.then(|| Listed::at(adapter.get_level())))
}
