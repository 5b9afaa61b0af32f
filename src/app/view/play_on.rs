use slint::ComponentHandle;
use tr::tr;

use super::options::Listed;
use crate::app::ui::{MainWindow, PlayOnAdapter};
use crate::app::wording;
use crate::board::ByStone;
use crate::game::{Kind, Player, Position};
use crate::store::settings::{OpponentChoice, Settings};

pub fn show(window: &MainWindow, position: &Position, settings: &Settings) {
    let adapter = window.global::<PlayOnAdapter>();
    let settings = Settings { game: position.rules().kind(), ..settings.clone() };
    let turn = wording::turn(position.turn());
    adapter.set_remark(
        tr!("{}. This starts a new game, and leaves the record as it is.", turn).into(),
    );
    let usual = Some(settings.opponent()).filter(|&it| it != OpponentChoice::Watch);
    adapter.set_is_go(settings.game == Kind::Go);
    adapter.set_has_engine(!settings.contenders().is_empty());
    adapter.set_opponent(usual.unwrap_or(OpponentChoice::Computer).place());
    adapter.set_level(settings.seating(settings.game).level.place());
    adapter.set_colour(position.turn().place());
}

/// An engine is the one that New game last had.
pub fn read(window: &MainWindow, game: Kind, settings: &Settings) -> ByStone<Player> {
    let adapter = window.global::<PlayOnAdapter>();
    let mut chosen = Settings { game, ..settings.clone() };
    let seating = chosen.seating_mut(game);
    seating.opponent = Listed::at(adapter.get_opponent());
    seating.level = Listed::at(adapter.get_level());
    chosen.seat(Listed::at(adapter.get_colour()))
}
