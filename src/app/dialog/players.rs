//! The Players place: one player's progress, the standings, and the round-robin.

use tr::tr;

use crate::app::context::Context;
use crate::app::request::{PickPurpose, Replacement, Reply, Request};
use crate::board::ByStone;
use crate::game::{GameSetup, ProfileId, Table};
use crate::gomoku::Rule;
use crate::players::{Profile, Roster, RosterEdit, RoundRobin, Status};
use crate::rating::Pool;
use crate::store::settings::{Handicap, Settings};

#[derive(Clone, PartialEq, Eq)]
pub struct PlayersPage {
    tab: PlayersTab,
    pool: Pool,
    /// Whose progress is shown, if not that of the player at the window.
    shown: Option<ProfileId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayersTab {
    Progress,
    Standings,
    RoundRobin,
}

#[derive(Clone, Copy, Debug)]
pub enum PlayersInput {
    Tab(PlayersTab),
    Pool(Pool),
    Show(ProfileId),
    Edit,
    Undo,
    /// Brings back a player who was removed or merged.
    Restore(ProfileId),
    StartRoundRobin,
    EndRoundRobin,
    /// Starts a game of the round-robin.
    Play(ByStone<ProfileId>),
}

impl PlayersInput {
    pub const fn needs_pin(self) -> bool {
        !matches!(self, Self::Tab(_) | Self::Pool(_) | Self::Show(_) | Self::Play(_))
    }
}

impl PlayersPage {
    pub(in crate::app) fn open(tab: PlayersTab, pool: Pool, cx: &mut Context) -> Self {
        cx.ledger.load(&cx.jobs, &cx.store);
        Self { tab, pool, shown: None }
    }

    pub const fn tab(&self) -> PlayersTab {
        self.tab
    }

    pub const fn pool(&self) -> Pool {
        self.pool
    }

    /// Whose progress is shown. `player` is the one at the window.
    pub fn shown<'a>(&self, roster: &'a Roster, player: ProfileId) -> Option<&'a Profile> {
        self.shown.and_then(|id| roster.find(id)).or(roster.find(player))
    }

    pub(super) fn update(&mut self, input: PlayersInput, cx: &mut Context) -> Reply {
        match input {
            PlayersInput::Tab(tab) => self.tab = tab,
            PlayersInput::Pool(pool) => self.pool = pool,
            PlayersInput::Show(id) => {
                self.shown = Some(id);
                self.tab = PlayersTab::Progress;
            }
            PlayersInput::Edit => {
                let shown = self.shown(cx.ledger.roster(), cx.player());
                return Reply::Stay(shown.map(|it| Request::EditProfile(it.id)));
            }
            PlayersInput::Undo => {
                cx.ledger.undo(&cx.store);
                return Reply::Stay(Some(Request::FollowRoster));
            }
            PlayersInput::Restore(id) => {
                let name = cx.ledger.roster().get(id).map(Profile::label).unwrap_or_default();
                let edit = RosterEdit::Status(id, Status::Active);
                cx.ledger.edit_undoably(edit, tr!("Restored: {}", name), &cx.store);
                return Reply::Stay(Some(Request::FollowRoster));
            }
            PlayersInput::StartRoundRobin => {
                return Reply::Stay(Some(Request::Pick(PickPurpose::RoundRobin(self.pool))));
            }
            PlayersInput::EndRoundRobin => {
                let description = tr!("The round-robin was ended");
                cx.ledger.edit_undoably(RosterEdit::RoundRobin(None), description, &cx.store);
            }
            PlayersInput::Play(players) => {
                let table = round_robin_game(players, cx).map(Box::new);
                return Reply::Close(table.map(Replacement::Prepared).map(Request::Replace));
            }
        }
        Reply::Stay(None)
    }
}

/// An even game of the round-robin's kind, with the board and the clock that New game would offer.
fn round_robin_game(players: ByStone<ProfileId>, cx: &Context) -> Option<Table> {
    let roster = cx.ledger.roster();
    let &RoundRobin { id, pool, .. } = roster.round_robin()?;
    let mut settings = Settings { game: pool.kind(), ..cx.settings().clone() };
    settings.go.set_handicap(Handicap::clamped(0));
    if Pool::of(settings.rules()) != pool {
        settings.gomoku.rules = if pool == Pool::Renju { Rule::Renju } else { Rule::Freestyle };
    }
    let (black, white) = (roster.find(players.black)?, roster.find(players.white)?);
    let players = ByStone { black: black.to_player(), white: white.to_player() };
    let mut table = Table::new(GameSetup { players, ..settings.next_setup() });
    table.set_round_robin(id);
    Some(table)
}
