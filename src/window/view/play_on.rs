use slint::ComponentHandle;
use tr::tr;

use super::options::Indexed;
use crate::app::wording;
use crate::app::{App, DialogInput};
use crate::board::ByStone;
use crate::game::{Kind, Player};
use crate::store::settings::{OpponentChoice, Settings};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{MainWindow, PlayOnAdapter};

pub fn connect(window: &MainWindow, sender: &Sender) {
    window.global::<PlayOnAdapter>().on_start(sending!(sender, window, |app, window| {
        Some(DialogInput::PlayOn(read(window, app.mode().terms().rules.kind(), app.settings())))
    }));
}

pub fn show(window: &MainWindow, app: &App) {
    let (position, settings) = (app.mode().shown(), app.settings());
    let adapter = window.global::<PlayOnAdapter>();
    let settings = Settings { game: position.rules().kind(), ..settings.clone() };
    let turn = wording::turn(position.turn());
    adapter.set_remark(
        tr!("{}. This starts a new game, and leaves the record as it is.", turn).into(),
    );
    let usual = Some(settings.opponent()).filter(|&it| it != OpponentChoice::Watch);
    adapter.set_is_go(settings.game == Kind::Go);
    adapter.set_has_engine(!settings.contenders().is_empty());
    adapter.set_opponent(usual.unwrap_or(OpponentChoice::Computer).index());
    adapter.set_level(settings.seating(settings.game).level.index());
    adapter.set_colour(position.turn().index());
}

/// An engine is the one that New game last had.
fn read(window: &MainWindow, game: Kind, settings: &Settings) -> ByStone<Player> {
    let adapter = window.global::<PlayOnAdapter>();
    let mut chosen = Settings { game, ..settings.clone() };
    let seating = chosen.seating_mut(game);
    seating.opponent = Indexed::at(adapter.get_opponent());
    seating.level = Indexed::at(adapter.get_level());
    chosen.seat(Indexed::at(adapter.get_colour()))
}
