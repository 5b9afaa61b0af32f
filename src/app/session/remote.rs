//! A session while its game is played over the network. Its table only mirrors the peer's.

use super::Session;
use crate::board::Stone;
use crate::game::{Action, Activity, Event, Illegal, Reach, Scoring};
use crate::net::{Deed, News, Peer, Role, Standing};

pub struct Remote {
    peer: Peer,
    standing: Standing,
    /// Whether the marks of the count are being set back, which takes a message for each chain.
    is_resetting: bool,
}

impl Remote {
    fn continue_reset(&mut self) {
        let changed = self.standing.duel.table.scoring().and_then(Scoring::changed_mark);
        let toggle = changed.and_then(|point| Deed::of(Action::Toggle(point, Reach::Chain)));
        match toggle.filter(|_| self.is_resetting) {
            Some(toggle) => self.peer.act(&self.standing, toggle),
            None => self.is_resetting = false,
        }
    }
}

impl Session {
    pub fn standing(&self) -> Option<&Standing> {
        self.remote.as_ref().map(|remote| &remote.standing)
    }

    /// The friend's colour, if the game on the board was played over the network.
    pub const fn remote_stone(&self) -> Option<Stone> {
        self.remote_stone
    }

    /// Whether a network game is under way, which cannot wait while the player does something else.
    pub fn is_contested(&self) -> bool {
        self.standing().is_some_and(|standing| !standing.duel.is_over())
    }

    pub fn allows_help(&self) -> bool {
        self.standing().is_none_or(|it| it.duel.is_over() || it.duel.table.was_helped())
    }

    /// Of two engines that could propose the dead stones, the host's does.
    pub fn may_propose(&self) -> bool {
        self.standing().is_none_or(|standing| standing.own == Role::Host && standing.is_linked)
    }

    /// [`Session::follow`] has to come next.
    pub fn connect(&mut self, peer: Peer, standing: Standing) {
        self.remote = Some(Remote { peer, standing, is_resetting: false });
    }

    pub fn take_news(&self) -> Option<News> {
        self.remote.as_ref()?.peer.take_news()
    }

    pub fn tell(&self, deed: Deed) {
        if let Some(Remote { peer, standing, .. }) = &self.remote {
            peer.act(standing, deed);
        }
    }

    /// `standing` must be that of the game on the board.
    pub fn follow(&mut self, standing: Standing) {
        // A finished game may have gained comments, or a review.
        if !self.game.activity.has_result() {
            let events = standing.latest.iter().flat_map(|(_, events)| events.iter().copied());
            let events: Vec<_> = events.collect();
            self.earlier.take_if(|_| events.contains(&Event::Undone) || standing.is_new_question());
            self.game.switch_to(Activity::Play(standing.duel.table.clone()));
            self.game.note_play(&[]);
            self.follow_change();
            self.events.extend(events);
        }
        self.remote_stone = standing.duel.table.terms().opponent();
        if let Some(remote) = &mut self.remote {
            remote.standing = standing;
            remote.continue_reset();
        }
    }

    /// The game stays on the board, as one between friends.
    pub fn hang_up(&mut self) {
        let Some(remote) = self.remote.take() else { return };
        remote.peer.leave();
        if let Activity::Play(table) = &mut self.game.activity {
            table.free_seats();
        }
        self.revision += 1;
    }

    pub(super) fn act_remotely(&mut self, action: Action) -> Result<(), Illegal> {
        match &mut self.remote {
            Some(remote) if action == Action::ResetMarks => {
                remote.is_resetting = true;
                remote.continue_reset();
            }
            _ => self.tell(Deed::of(action).ok_or(Illegal::NothingToRedo)?),
        }
        self.earlier = None;
        self.revision += 1;
        Ok(())
    }
}
