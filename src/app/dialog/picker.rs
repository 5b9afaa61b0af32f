//! The sheet on which one player is picked, or several for a round-robin.

use tr::tr;

use crate::app::context::Context;
use crate::app::request::{PickPurpose, Reply, Request};
use crate::game::ProfileId;
use crate::players::{Profile, Roster, RosterEdit, RoundRobin, Status};

pub struct Picker {
    purpose: PickPurpose,
    /// The present choice. `None` stands for a guest, or for everyone.
    chosen: Vec<Option<ProfileId>>,
}

impl Picker {
    pub const fn new(purpose: PickPurpose, chosen: Vec<Option<ProfileId>>) -> Self {
        Self { purpose, chosen }
    }

    pub const fn purpose(&self) -> PickPurpose {
        self.purpose
    }

    pub fn title(&self, roster: &Roster) -> String {
        match self.purpose {
            PickPurpose::Switch | PickPurpose::Own => tr!("Who is playing?"),
            PickPurpose::Friend => tr!("Who is the opponent?"),
            PickPurpose::LibraryFilter => tr!("Whose games?"),
            PickPurpose::Merge(id) => {
                tr!("Merge {} into whom?", roster.get(id).map(Profile::label).unwrap_or_default())
            }
            PickPurpose::RoundRobin(_) => tr!("Who takes part?"),
        }
    }

    /// What picking nobody is called, where that is allowed.
    pub fn nobody(&self) -> Option<String> {
        match self.purpose {
            PickPurpose::Friend => Some(tr!("Guest")),
            PickPurpose::LibraryFilter => Some(tr!("Everyone")),
            _ => None,
        }
    }

    /// In the order of their names.
    pub fn options<'a>(&self, roster: &'a Roster) -> Vec<&'a Profile> {
        let others = roster.active().filter(|it| self.purpose != PickPurpose::Merge(it.id));
        let mut options: Vec<_> = others.collect();
        options.sort_by_cached_key(|it| it.name.to_lowercase());
        options
    }

    pub fn is_chosen(&self, option: Option<ProfileId>) -> bool {
        self.chosen.contains(&option)
    }

    pub const fn can_add(&self) -> bool {
        matches!(self.purpose, PickPurpose::Switch | PickPurpose::Own | PickPurpose::Friend)
    }

    /// Whether enough have been picked to start. `None` if only one is to be.
    pub fn can_start(&self) -> Option<bool> {
        let has_enough = self.chosen.len() >= RoundRobin::MIN_PLAYERS;
        matches!(self.purpose, PickPurpose::RoundRobin(_)).then_some(has_enough)
    }

    pub(super) fn pick(&mut self, option: Option<ProfileId>, cx: &mut Context) -> Reply {
        match (self.purpose, option) {
            (PickPurpose::RoundRobin(_), _) if self.is_chosen(option) => {
                self.chosen.retain(|&it| it != option);
            }
            (PickPurpose::RoundRobin(_), Some(_)) => self.chosen.push(option),
            (PickPurpose::Merge(id), Some(target)) if id != target => {
                let name = |id| cx.ledger.roster().get(id).map(Profile::label).unwrap_or_default();
                let description = tr!("{} was merged into {}", name(id), name(target));
                let edit = RosterEdit::Status(id, Status::MergedInto(target));
                cx.ledger.edit_undoably(edit, description, &cx.store);
                return Reply::close(Request::FollowRoster);
            }
            (purpose, _) => return Reply::close(Request::Picked(purpose, option)),
        }
        Reply::Stay(None)
    }

    pub(super) fn start(&self, cx: &mut Context) -> Reply {
        let (PickPurpose::RoundRobin(pool), Some(true)) = (self.purpose, self.can_start()) else {
            return Reply::Stay(None);
        };
        let event = RoundRobin::new(pool, self.chosen.iter().flatten().copied().collect());
        cx.ledger.edit(RosterEdit::RoundRobin(Some(event)), &cx.store);
        Reply::Close(None)
    }
}
