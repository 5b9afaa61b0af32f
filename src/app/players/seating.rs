//! Keeping the settings, the roster and new games agreed on who is playing.

use crate::app::context::Context;
use crate::app::ledger::Ledger;
use crate::board::{ByStone, Stone};
use crate::game::{GameSetup, Player, ProfileId, property};
use crate::players::{Profile, Roster, RosterEdit};
use crate::rating::{self, Pool, Scale};
use crate::store::Store;
use crate::store::settings::Settings;

/// The player whom the settings name at launch. A name that nobody has makes a new player, so
/// that whoever types one into the file inherits nobody's results.
pub fn at_launch(settings: &mut Settings, ledger: &mut Ledger, store: &Store) -> ProfileId {
    let (own, roster) = (settings.players.own(), ledger.roster());
    let by_id = own.profile.and_then(|id| roster.find(id));
    let known = match own.name.as_str() {
        "" => by_id.or(roster.active().next()),
        name => by_id.filter(|it| it.name == name).or(roster.named(name)),
    };
    let unnamed =
        roster.active().next().filter(|it| it.name.is_empty() && roster.active().count() == 1);
    let (id, edit) = match (known, unnamed) {
        (Some(known), _) => (known.id, None),
        (None, Some(only)) => (only.id, Some(RosterEdit::Rename(only.id, own.name, only.colour))),
        // If the roster has been lost, the id in the settings finds their results again.
        (None, None) => {
            let id =
                own.profile.filter(|_| roster.first().is_none()).unwrap_or_else(ProfileId::fresh);
            (id, Some(RosterEdit::Add(Profile::with_id(id, &own.name, roster.spare_colour()))))
        }
    };
    if let Some(edit) = edit {
        ledger.edit(edit, store);
    }
    let (roster, other) = (ledger.roster(), settings.players.other());
    let by_id = other.profile.and_then(|id| roster.find(id)).filter(|it| it.name == other.name);
    let friend = by_id.or(roster.named(&other.name)).map_or(other, Profile::to_player);
    settings.players.set(&player_of(id, roster), &refreshed(friend, roster));
    id
}

/// Puts another player at the window, with their own choices for a new game.
pub fn switch_to(id: ProfileId, cx: &mut Context) {
    let Some(profile) = cx.ledger.roster().find(id).filter(|it| it.id != cx.player()).cloned()
    else {
        return;
    };
    cx.ledger.edit(RosterEdit::Choices(cx.player(), cx.settings().choices()), &cx.store);
    cx.change_settings(|settings| {
        settings.players.set_own(profile.to_player());
        settings.take_choices(&profile.choices);
    });
    cx.set_player(profile.id);
}

/// Brings the settings into line with a roster that has changed.
pub fn follow_roster(cx: &mut Context) {
    let roster = cx.ledger.roster();
    let successor = roster.find(cx.player()).or(roster.active().next()).map(|it| it.id);
    if let Some(id) = successor {
        switch_to(id, cx);
    }
    cx.set_player(cx.player());
    let (roster, mut seated) = (cx.ledger.roster(), cx.settings().players.clone());
    seated.set(&player_of(cx.player(), roster), &refreshed(seated.other(), roster));
    if seated != cx.settings().players {
        cx.change_settings(|settings| settings.players = seated);
    }
}

/// A player who has no name keeps the one that they gave for a network game.
pub fn name_if_unnamed(name: &str, cx: &mut Context) {
    let (roster, name) = (cx.ledger.roster(), property::one_line(name));
    let may_name = !name.is_empty() && roster.named(&name).is_none() && !cx.settings().pin.is_set();
    if let Some(profile) = roster.get(cx.player()).filter(|it| it.name.is_empty() && may_name) {
        cx.ledger.edit(RosterEdit::Rename(profile.id, name, profile.colour), &cx.store);
        follow_roster(cx);
    }
}

/// A new game as it is to be played: under today's names, and with Match me's level if it is chosen.
pub fn prepared(mut setup: GameSetup, cx: &mut Context) -> GameSetup {
    for stone in Stone::BOTH {
        setup.players[stone] = refreshed(setup.players[stone].clone(), cx.ledger.roster());
    }
    if setup.builtin().is_none() || !cx.settings().seating(setup.rules.kind()).adaptive {
        return setup;
    }
    cx.ledger.finish_loading(&cx.store);
    let rating = estimate(&setup, cx).unwrap_or_else(|| Scale::of(Pool::of(setup.rules)).middle());
    rating::matched(setup, rating)
}

/// How strong the person is who faces the computer, once any game has told.
pub fn estimate(setup: &GameSetup, cx: &Context) -> Option<f64> {
    let seated = cx.ledger.roster().seated(setup)[setup.builtin()?.other()];
    cx.ledger.history().career(seated.unwrap_or(cx.player()), Pool::of(setup.rules))?.estimate()
}

/// The game of two rated players, made as even as their ratings allow.
pub fn balanced(setup: GameSetup, cx: &Context) -> Option<GameSetup> {
    let (seated, pool) = (cx.ledger.roster().seated(&setup), Pool::of(setup.rules));
    let [black, white] = Stone::BOTH.map(|stone| {
        Some(cx.ledger.history().career(seated[stone]?, pool)?.rating(cx.today())?.points())
    });
    Some(rating::balanced(setup, ByStone { black: black?, white: white? }))
}

/// The player as the roster now has them. Someone who has been removed becomes a guest.
fn refreshed(player: Player, roster: &Roster) -> Player {
    player.profile.map_or(player, |id| player_of(id, roster))
}

fn player_of(id: ProfileId, roster: &Roster) -> Player {
    roster.find(id).map(Profile::to_player).unwrap_or_default()
}
