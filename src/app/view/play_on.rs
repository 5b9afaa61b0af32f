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
    let turn = wording::turn(position.turn());
    adapter.set_remark(
        tr!("{}. This starts a new game, and leaves the record as it is.", turn).into(),
    );
    let is_watch = settings.gomoku.opponent == OpponentChoice::Watch;
    let has_engine = !settings.engines.is_empty();
    let usual = Some(settings.gomoku.opponent)
        .filter(|&it| !is_watch && (has_engine || it != OpponentChoice::Engine));
    adapter.set_has_engine(has_engine);
    adapter.set_opponent(usual.unwrap_or(OpponentChoice::Computer).place());
    adapter.set_level(settings.gomoku.level.place());
    adapter.set_colour(position.turn().place());
}

/// An engine is the one that New game last had.
pub fn read(window: &MainWindow, settings: &Settings) -> ByStone<Player> {
    let adapter = window.global::<PlayOnAdapter>();
    let mut chosen = Settings { game: Kind::Gomoku, ..settings.clone() };
    chosen.gomoku.opponent = Listed::at(adapter.get_opponent());
    chosen.gomoku.level = Listed::at(adapter.get_level());
    chosen.seat(Listed::at(adapter.get_colour()))
}
