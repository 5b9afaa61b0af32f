//! The ways to a new game that need no dialog.

use tr::tr;

use super::context::Context;
use super::mode::Mode;
use super::request::{Replacement, Request};
use super::series::Series;
use crate::board::ByStone;
use crate::game::{Activity, GameKind, GameSetup, Phase, Player, PlayerKind, Rules, Table};
use crate::gomoku::Rule;
use crate::gomoku::opening::RenjuOpening;
use crate::store::OpenDocument;
use crate::store::settings::{ColourChoice, Settings};

/// A local game dated today. Remote seats are freed, as the setup may be a network game's.
pub fn begin(mut table: Table, cx: &Context) -> OpenDocument {
    table.free_seats();
    table.set_date(&cx.today().to_string());
    OpenDocument::new(Activity::Play(table))
}

/// Friends always change colours. `step` moves the computer's level from that of the last game.
pub fn rematch(mode: &Mode, series: Series, step: i8, cx: &mut Context) -> Option<Request> {
    let table = mode.play()?.table();
    let mut setup = table.first_setup();
    let (kind, are_friends) = (setup.rules.kind(), setup.are_friends());
    // A handicap stays with the player who needs it.
    let has_handicap = matches!(setup.rules, Rules::Go(rules) if rules.handicap > 0);
    let alternates = cx.settings().seating(kind).colour == ColourChoice::Alternate;
    let changes_colours = (alternates || are_friends) && !has_handicap;
    cx.change_settings(|settings| {
        if changes_colours {
            setup.exchange_players();
            settings.note_change_of_colours(kind);
        }
        if let Some(stone) = setup.builtin() {
            let level = &mut settings.seating_mut(kind).level;
            if let Some(played) = setup.players[stone].level()
                && step != 0
            {
                *level = played.shifted(step);
            }
            setup.players[stone].kind = PlayerKind::Builtin(*level);
        }
    });
    let series = series.after(table, changes_colours);
    Some(Request::Replace(Replacement::Rematch(Box::new(Table::new(setup)), series)))
}

/// A rematch at the same level, with the handicap that the result calls for.
pub fn rebalanced(mode: &Mode, cx: &mut Context) -> Option<Request> {
    let table = mode.play()?.table();
    let Phase::Over(outcome) = table.phase() else { return None };
    let setup = table.setup().rebalanced(outcome)?;
    if let Some(level) = setup.builtin().and_then(|stone| setup.players[stone].level()) {
        cx.change_settings(|settings| settings.go.seating.level = level);
    }
    Some(Request::new_game(setup))
}

pub fn effect_of_resizing(mode: &Mode, is_networked: bool) -> String {
    match mode.played() {
        _ if is_networked => tr!("Another size ends the network game."),
        None => {
            tr!("Another size starts a new game in place of this record.")
        }
        _ if mode.game().activity.is_blank() => String::new(),
        _ => tr!("Another size starts a new game. This one stays in the library."),
    }
}

/// Stores a new board size, and starts the same kind of game on it if the size differs.
pub fn with_side(side: i32, mode: &Mode, cx: &mut Context) -> Option<Request> {
    let setup = mode.first_setup();
    let kind = setup.rules.kind();
    cx.change_settings(|settings| {
        settings.set_side(kind, side);
        match settings.size(kind) {
            size if size == setup.size => None,
            size if mode.play().is_some() => Some(Request::new_game(GameSetup { size, ..setup })),
            // The players of a record are not the ones at the window.
            _ => Some(Request::new_game(default_setup(kind, settings))),
        }
    })
}

/// A game of Renju like the one being played, or else as the settings have it.
pub fn from_opening(opening: RenjuOpening, mode: &Mode, cx: &mut Context) -> Option<Request> {
    let setup = if mode.play().is_some() && mode.setup().rules.is_renju() {
        mode.first_setup()
    } else {
        cx.change_settings(|settings| {
            settings.gomoku.rules = Rule::Renju;
            default_setup(GameKind::Gomoku, settings)
        })
    };
    let stones = opening.moves(setup.size);
    let mut table = Table::new(setup);
    table.lay(stones.as_slice().as_flattened()).map_err(|error| cx.refuse(error)).ok()?;
    Some(Request::Replace(Replacement::NewGame(Box::new(table))))
}

pub fn from_position(players: ByStone<Player>, mode: &Mode, cx: &mut Context) -> Option<Request> {
    let table = mode.as_study().play_on(players).map_err(|error| cx.refuse(error)).ok()?;
    Some(Request::Replace(Replacement::Derived(Box::new(begin(table, cx)))))
}

/// An editable copy of the record. The played game goes to the library unchanged.
pub fn editable_copy(mode: &Mode) -> Request {
    let copy = OpenDocument::new(Activity::Study(mode.as_study().to_copy()));
    Request::Replace(Replacement::Derived(Box::new(copy)))
}

fn default_setup(kind: GameKind, settings: &mut Settings) -> GameSetup {
    settings.game = kind;
    settings.next_setup()
}
