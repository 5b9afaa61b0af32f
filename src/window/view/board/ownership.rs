//! Estimated ownership on the board: a square on each point, larger where it is more certain.

use slint::ComponentHandle;

use super::frame::Frame;
use crate::board::{Grid, Stone};
use crate::engine::go::Ownership;
use crate::window::ui::{BoardAdapter, MainWindow, Spot};
use crate::window::view::rows::{Rows, connected, sync};

/// Fainter claims would only be noise.
const MIN_CLAIM: f32 = 0.25;

pub struct OwnershipView(Rows<Spot>);

impl OwnershipView {
    pub fn new(window: &MainWindow) -> Self {
        Self(connected(|rows| window.global::<BoardAdapter>().set_claims(rows)))
    }

    pub fn show(&self, frame: Frame, grid: &Grid, ownership: Option<&Ownership>) {
        let ownership = ownership.filter(|it| it.size() == grid.size());
        let spot = |ownership: &Ownership, point| {
            let (owner, claim) = Stone::BOTH
                .map(|stone| (stone, ownership.claim(stone, point)))
                .into_iter()
                .find(|&(stone, claim)| claim >= MIN_CLAIM && grid[point] != Some(stone))?;
            let number = (claim * 100.0) as i32;
            Some(Spot { black: owner == Stone::Black, number, ..frame.spot(point) })
        };
        let spots =
            ownership.into_iter().flat_map(|it| frame.points().filter_map(move |at| spot(it, at)));
        sync(&self.0, spots.collect());
    }
}
