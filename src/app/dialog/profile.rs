//! The sheet on which a player is added, renamed, merged or removed.

use tr::tr;

use crate::app::context::Context;
use crate::app::request::{PickPurpose, Reply, Request};
use crate::game::{ProfileId, property};
use crate::paint::Colour;
use crate::players::{Profile, Roster, RosterEdit, Status};

pub struct ProfileEditor {
    subject: Subject,
    name: String,
    colour: Colour,
    /// Why the name was refused.
    remark: String,
}

#[derive(Clone, Copy)]
enum Subject {
    /// A new player, and what they are then picked for.
    New(Option<PickPurpose>),
    Known(ProfileId),
}

#[derive(Clone, Debug)]
pub enum ProfileInput {
    Name(String),
    Colour(Colour),
    Merge,
    Remove,
}

impl ProfileEditor {
    pub fn adding(purpose: Option<PickPurpose>, roster: &Roster) -> Self {
        Self::new(Subject::New(purpose), String::new(), roster.spare_colour())
    }

    pub fn of(profile: &Profile) -> Self {
        Self::new(Subject::Known(profile.id), profile.name.clone(), profile.colour)
    }

    pub const fn is_new(&self) -> bool {
        matches!(self.subject, Subject::New(_))
    }

    /// Whether the player can be merged or removed. The last one cannot.
    pub fn can_leave(&self, roster: &Roster) -> bool {
        !self.is_new() && roster.active().count() > 1
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub const fn colour(&self) -> Colour {
        self.colour
    }

    pub fn remark(&self) -> &str {
        &self.remark
    }

    pub(super) fn update(&mut self, input: ProfileInput, cx: &mut Context) -> Reply {
        self.remark.clear();
        let leaving = self.profile(cx).filter(|_| self.can_leave(cx.ledger.roster()));
        match (input, leaving) {
            (ProfileInput::Name(name), _) => self.name = name,
            (ProfileInput::Colour(colour), _) => self.colour = colour,
            (ProfileInput::Merge, Some(profile)) => {
                return Reply::close(Request::Pick(PickPurpose::Merge(profile.id)));
            }
            (ProfileInput::Remove, Some(profile)) => {
                let description = tr!("{} was removed", profile.label());
                let edit = RosterEdit::Status(profile.id, Status::Removed);
                cx.ledger.edit_undoably(edit, description, &cx.store);
                return Reply::close(Request::FollowRoster);
            }
            (ProfileInput::Merge | ProfileInput::Remove, None) => {}
        }
        Reply::Stay(None)
    }

    pub(super) fn save(&mut self, cx: &mut Context) -> Reply {
        let (name, old) = (property::one_line(&self.name), self.profile(cx));
        if let Some(fault) = fault(&name, old, cx.ledger.roster()) {
            self.remark = fault;
            return Reply::Stay(None);
        }
        match (self.subject, old) {
            (Subject::New(purpose), _) => {
                let profile = Profile::new(&name, self.colour);
                let picked = purpose.map(|it| Request::Picked(it, Some(profile.id)));
                cx.ledger.edit(RosterEdit::Add(profile), &cx.store);
                Reply::Close(picked)
            }
            (Subject::Known(id), Some(old)) if (&old.name, old.colour) != (&name, self.colour) => {
                let description = tr!("{} was changed", old.label());
                cx.ledger.edit_undoably(
                    RosterEdit::Rename(id, name, self.colour),
                    description,
                    &cx.store,
                );
                Reply::close(Request::FollowRoster)
            }
            (Subject::Known(_), _) => Reply::Close(None),
        }
    }

    const fn new(subject: Subject, name: String, colour: Colour) -> Self {
        Self { subject, name, colour, remark: String::new() }
    }

    fn profile<'a>(&self, cx: &'a Context) -> Option<&'a Profile> {
        if let Subject::Known(id) = self.subject { cx.ledger.roster().get(id) } else { None }
    }
}

/// Why a player cannot have the name. Anyone may keep the one that they have.
fn fault(name: &str, old: Option<&Profile>, roster: &Roster) -> Option<String> {
    let is_namesake = |it: &Profile| {
        it.label().to_lowercase() == name.to_lowercase() && old.is_none_or(|old| old.id != it.id)
    };
    if old.is_some_and(|old| old.name == name) {
        None
    } else if name.is_empty() {
        Some(tr!("Type a name"))
    } else if name.chars().count() > Profile::MAX_NAME {
        Some(tr!("A name has at most {} characters", Profile::MAX_NAME))
    } else {
        roster.active().any(is_namesake).then(|| tr!("Another player has that name"))
    }
}
