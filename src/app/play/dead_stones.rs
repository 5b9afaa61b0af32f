//! The search for the dead stones that a count begins with.

use std::collections::BTreeSet;

use super::seats::Link;
use crate::app::context::Context;
use crate::app::jobs::Job;
use crate::board::Point;
use crate::engine::go;
use crate::engine::go::network::Network;
use crate::game::Table;
use crate::net::Role;

/// The running search, with the board's revision that it is for.
#[derive(Default)]
pub struct DeadStoneSearch(Option<(u64, Job<BTreeSet<Point>>)>);

impl DeadStoneSearch {
    /// Starts the search when it is due. In a network game only the host searches.
    pub fn follow(&mut self, table: &Table, link: Link, cx: &Context) {
        let is_due =
            table.wants_proposal() && matches!(link, Link::Local | Link::Connected(Role::Host));
        self.0.take_if(|(revision, _)| !is_due || *revision != cx.board_revision());
        if is_due
            && self.0.is_none()
            && let Some(position) = go::Position::of(table.position())
        {
            let job = cx.jobs.spawn(move |_| go::dead_stones(&Network::built_in(), &position));
            self.0 = Some((cx.board_revision(), job));
        }
    }

    pub fn take(&self) -> Option<BTreeSet<Point>> {
        self.0.as_ref()?.1.take()
    }
}
