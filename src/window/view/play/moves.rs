use slint::ComponentHandle;

use crate::app::{App, Input, Seek};
use crate::board::Stone;
use crate::coach::move_name;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{MainWindow, MoveEntry, MoveRow, MovesAdapter};
use crate::window::view::rows::{Edition, Rows, changed, connected, edition, index, sync};

pub struct MovesView {
    rows: Rows<MoveRow>,
    listed: Option<Edition>,
}

impl MovesView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let show = sending!(sender, |number| Input::Seek(Seek::Move(index(number))));
        window.global::<MovesAdapter>().on_show(show);
        let rows = connected(|rows| window.global::<MovesAdapter>().set_rows(rows));
        Self { rows, listed: None }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let Some(play) = app.mode().play().filter(|_| changed(&mut self.listed, edition(app)))
        else {
            return;
        };
        let position = play.table().position();
        let entry = |index: usize| {
            position.moves().get(index).map_or_else(MoveEntry::default, |played| MoveEntry {
                number: index as i32 + 1,
                name: move_name(position, played.at).into(),
                black: played.stone == Stone::Black,
            })
        };
        let row = |index| MoveRow { left: entry(index), right: entry(index + 1) };
        sync(&self.rows, (0..position.moves().len()).step_by(2).map(row).collect());
        window.global::<MovesAdapter>().set_current(play.shown().move_count() as i32);
    }
}
