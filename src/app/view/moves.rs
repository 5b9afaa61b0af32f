use std::rc::Rc;

use slint::{ComponentHandle, VecModel};

use super::{Edition, changed, sync};
use crate::app::session::Session;
use crate::app::ui::{MainWindow, MoveEntry, MoveRow, MovesAdapter};
use crate::app::wording;
use crate::board::Stone;

pub struct MovesView {
    rows: Rc<VecModel<MoveRow>>,
    listed: Option<Edition>,
}

impl MovesView {
    pub fn new(window: &MainWindow) -> Self {
        let rows = Rc::<VecModel<MoveRow>>::default();
        window.global::<MovesAdapter>().set_rows(Rc::clone(&rows).into());
        Self { rows, listed: None }
    }

    pub fn show(&mut self, window: &MainWindow, session: &Session, edition: Edition) {
        if !changed(&mut self.listed, edition) {
            return;
        }
        let position = session.table().position();
        let entry = |index: usize| {
            position.moves().get(index).map_or_else(MoveEntry::default, |played| MoveEntry {
                number: index as i32 + 1,
                name: wording::move_name(position, played.at).into(),
                black: played.stone == Stone::Black,
            })
        };
        let row = |index| MoveRow { left: entry(index), right: entry(index + 1) };
        sync(&self.rows, (0..position.moves().len()).step_by(2).map(row).collect());
        window.global::<MovesAdapter>().set_current(session.shown().moves().len() as i32);
    }
}
