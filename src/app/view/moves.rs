use slint::ComponentHandle;

use super::{Edition, Rows, changed, connected, sync};
use crate::app::session::Play;
use crate::app::ui::{MainWindow, MoveEntry, MoveRow, MovesAdapter};
use crate::board::Stone;
use crate::coach::move_name;

pub struct MovesView {
    rows: Rows<MoveRow>,
    listed: Option<Edition>,
}

impl MovesView {
    pub fn new(window: &MainWindow) -> Self {
        let rows = connected(|rows| window.global::<MovesAdapter>().set_rows(rows));
        Self { rows, listed: None }
    }

    pub fn show(&mut self, window: &MainWindow, play: Play, edition: Edition) {
        if !changed(&mut self.listed, edition) {
            return;
        }
        let position = play.table.position();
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
