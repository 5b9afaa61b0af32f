use std::rc::Rc;

use slint::{ComponentHandle, ModelExt, VecModel};

use crate::app::ui::{GamesAdapter, MainWindow};
use crate::app::wording;
use crate::game::{Record, Study, excerpt};

/// A row is worded only when it scrolls into view.
pub fn show(window: &MainWindow, study: &Study) {
    let games: VecModel<_> = (1..).zip(study.games().iter().cloned()).collect();
    let adapter = window.global::<GamesAdapter>();
    adapter.set_games(Rc::new(games.map(|(number, game)| row(number, &game).into())).into());
    adapter.set_current(study.game() as i32);
}

fn row(number: usize, game: &Record) -> String {
    let text = |name| excerpt(&game.get(Record::ROOT, name).unwrap_or_default());
    let players = Some([text("PB"), text("PW")]).filter(|names| *names != ["", ""]);
    let players = players.map(|names| names.join(" – ")).unwrap_or_default();
    let about = wording::joined([text("GN"), players, text("RE"), text("DT")]);
    format!("{number}. {}", if about.is_empty() { text("C") } else { about })
}
