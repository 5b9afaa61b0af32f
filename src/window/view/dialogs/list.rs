//! The sheet that offers a list: the games of a collection, or the encodings of a file.

use std::rc::Rc;

use slint::{ComponentHandle, ModelExt, ModelRc, VecModel};
use tr::tr;

use crate::app::DialogInput;
use crate::app::wording;
use crate::board::Stone;
use crate::formats::Encoding;
use crate::game::{Record, Study, excerpt, property};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{ListAdapter, MainWindow, Overlay};
use crate::window::view::rows::{index, model};

pub fn connect(window: &MainWindow, sender: &Sender) {
    window
        .global::<ListAdapter>()
        .on_choose(sending!(sender, |row| DialogInput::ChooseRow(index(row))));
}

/// A row is worded only when it scrolls into view.
pub fn show_games(window: &MainWindow, study: &Study) -> Overlay {
    let games: VecModel<_> = (1..).zip(study.games().iter().cloned()).collect();
    let adapter = window.global::<ListAdapter>();
    adapter.set_title(tr!("Games in this file").into());
    adapter.set_rows(Rc::new(games.map(|(number, game)| row(number, &game).into())).into());
    adapter.set_current(study.game() as i32);
    Overlay::List
}

pub fn show_encodings(window: &MainWindow, rows: &[(&Encoding, String)]) -> Overlay {
    let adapter = window.global::<ListAdapter>();
    adapter.set_title(tr!("Which text reads correctly?").into());
    adapter.set_rows(model(rows.iter().map(|(_, text)| text.into())));
    adapter.set_current(-1);
    Overlay::List
}

/// Drops the rows, which would keep a collection in memory.
pub fn clear(window: &MainWindow) {
    window.global::<ListAdapter>().set_rows(ModelRc::default());
}

fn row(number: usize, game: &Record) -> String {
    let text = |name| excerpt(&game.info(name).unwrap_or_default());
    let players =
        Some([text(property::of(Stone::Black).player), text(property::of(Stone::White).player)])
            .filter(|names| *names != ["", ""]);
    let players = players.map(|names| names.join(" – ")).unwrap_or_default();
    let about = wording::joined([
        text(property::TITLE),
        players,
        text(property::RESULT),
        text(property::DATE),
    ]);
    format!("{number}. {}", if about.is_empty() { text(property::COMMENT) } else { about })
}
