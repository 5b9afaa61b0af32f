//! The names of threats, each on an empty stretch of the board beside its stones.

use slint::ComponentHandle;

use super::frame::Frame;
use crate::board::{Axis, Point};
use crate::coach::Theme;
use crate::game::Position;
use crate::window::ui::{BoardAdapter, Disc, MainWindow};
use crate::window::view::rows::{Rows, connected, sync};

pub struct TagsView(Rows<Disc>);

impl TagsView {
    pub fn new(window: &MainWindow) -> Self {
        Self(connected(|rows| window.global::<BoardAdapter>().set_tags(rows)))
    }

    pub fn show(&self, frame: Frame, position: &Position, tags: &[(Theme, Vec<Point>)]) {
        let size = frame.seen_size();
        let last = position.moves().last().and_then(|it| it.at.point()).unwrap_or(size.centre());
        // A name is about three points wide.
        let covered = |seen| (-1..=1).map(move |step| size.along(seen, Axis::Row, step));
        let mut taken: Vec<_> = position.grid().stones().map(|it| frame.seen(it.0)).collect();
        let mut discs = Vec::new();
        for (theme, stones) in tags {
            // Two rows meet at the last move, so their far ends tell them apart.
            let Some(end) = stones.iter().max_by_key(|it| it.distance(last)) else { continue };
            let end = frame.seen(*end);
            let is_free =
                |&seen: &Point| covered(seen).all(|it| it.is_some_and(|it| !taken.contains(&it)));
            let away = |it: &Point| {
                u16::from(it.x.abs_diff(end.x)).pow(2) + u16::from(it.y.abs_diff(end.y)).pow(2)
            };
            let nearest = size.points().filter(is_free).min_by_key(away);
            if let Some(seen) = nearest.filter(|it| it.distance(end) <= 2) {
                taken.extend(covered(seen).flatten());
                let cell = size.index(seen) as i32;
                discs.push(Disc { cell, text: theme.term().into(), ..Disc::default() });
            }
        }
        sync(&self.0, discs);
    }
}
