//! Whose puzzles the errors of a reviewed game become.

use crate::app::context::Context;
use crate::app::learn;
use crate::app::request::Request;
use crate::board::{ByStone, Stone};
use crate::coach::puzzle;
use crate::coach::review::{Review, accuracy};
use crate::game::{GameSetup, ProfileId, Study};
use crate::players::{Accuracy, LogEntry, RosterEdit};
use crate::store::OpenDocument;

/// Gives each player here their own mistakes. If the record does not tell who that is, but names
/// its players as a server's does, the player at the window is asked.
pub fn learn_from(
    review: Box<Review>,
    game: &OpenDocument<Study>,
    cx: &mut Context,
) -> Option<Request> {
    cx.ledger.finish_loading(&cx.store);
    let (record, setup) = (game.activity.record(), game.activity.setup());
    let id = record.play_id().unwrap_or_else(|| game.id().as_str().into());
    let (logged, roster) = (cx.ledger.history().game(&id).cloned(), cx.ledger.roster());
    let owners = match &logged {
        Some(logged) => logged.owners,
        None if record.is_played() && record.play_id().is_none() && game.path().is_none() => {
            roster.seated_by_name(setup, cx.player())
        }
        None => roster.seated(setup),
    };
    if logged.is_some_and(|it| it.result.moves == review.steps().len()) {
        log_accuracy(&id, &review, cx);
    }
    let owners = if owners == ByStone::default() { by_handle(setup, cx) } else { owners };
    for stone in Stone::BOTH {
        if let Some(player) = owners[stone] {
            learn::remember_mistakes(player, &puzzle::from_review(&review, stone), cx);
        }
    }
    let is_named = Stone::BOTH.iter().any(|&it| !setup.players[it].name.is_empty());
    (owners == ByStone::default() && is_named).then_some(Request::AskSide(review))
}

/// The player says that this side was theirs. Its name is not asked about again.
pub fn claim(stone: Stone, review: &Review, setup: &GameSetup, cx: &mut Context) {
    let name = &setup.players[stone].name;
    if !name.is_empty() {
        cx.ledger.edit(RosterEdit::AddHandle(cx.player(), name.clone()), &cx.store);
    }
    learn::remember_mistakes(cx.player(), &puzzle::from_review(review, stone), cx);
}

pub(super) fn log_accuracy(id: &str, review: &Review, cx: &mut Context) {
    let accuracy = accuracy(review.steps(), &review.judgements());
    let percent = ByStone::from_fn(|stone| accuracy[stone].map(|it| it.round() as u8));
    cx.ledger.record(LogEntry::Accuracy(Accuracy { id: id.into(), percent }), &cx.store);
}

fn by_handle(setup: &GameSetup, cx: &Context) -> ByStone<Option<ProfileId>> {
    let (player, roster) = (cx.player(), cx.ledger.roster());
    let profiles = || roster.get(player).into_iter().chain(roster.merged_into(player));
    ByStone::from_fn(|stone| {
        profiles().any(|it| it.handles.contains(&setup.players[stone].name)).then_some(player)
    })
}
