//! The ways to a new game that need no dialog.

use tr::tr;

use super::context::Context;
use super::mode::Mode;
use super::players::seating;
use super::request::{Replacement, Request};
use super::series::Series;
use crate::board::{ByStone, Stone};
use crate::game::{Activity, GameKind, GameSetup, Level, Player, PlayerKind, Rules, Study, Table};
use crate::go::Score;
use crate::gomoku::Rule;
use crate::gomoku::opening::RenjuOpening;
use crate::store::settings::{ColourChoice, Settings};
use crate::store::{GameId, OpenDocument};

/// A game for this setup, once the players and the level are brought up to date.
pub fn new_table(mut setup: GameSetup, cx: &mut Context) -> Table {
    // The setup may be that of a network game.
    if let Some(remote) = setup.opponent().filter(|_| setup.is_between_people()) {
        setup.players[remote].kind = PlayerKind::Person;
        setup.players[remote.other()] = cx.settings().players.own();
    }
    Table::new(seating::prepared(setup, cx))
}

/// Dates a new game, and gives it the id under which its result is logged.
pub fn begin(mut table: Table, cx: &Context) -> OpenDocument {
    let id = GameId::fresh();
    table.set_date(&cx.today().to_string());
    table.set_play_id(id.as_str());
    OpenDocument::with_id(Activity::Play(table), id)
}

/// What a rematch does about the computer's level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NextLevel {
    AsChosen,
    Up,
    Matched,
}

/// Friends always change colours.
pub fn rematch(mode: &Mode, series: Series, next: NextLevel, cx: &mut Context) -> Option<Request> {
    let table = mode.play()?.table();
    let mut setup = table.first_setup();
    let (kind, are_friends) = (setup.rules.kind(), setup.are_friends());
    // A handicap stays with the player who needs it.
    let has_handicap =
        matches!(setup.rules, Rules::Go(it) if it.handicap > 0 || it.komi <= Score::HALF);
    let alternates = cx.settings().seating(kind).colour == ColourChoice::Alternate;
    let changes_colours = (alternates || are_friends) && !has_handicap;
    // A game from before there were players names none.
    if let Some(person) = setup.opponent().map(Stone::other) {
        setup.players[person] = cx.settings().players.own();
    }
    cx.change_settings(|settings| {
        if changes_colours {
            setup.exchange_players();
            settings.note_change_of_colours(kind);
        }
        let Some(computer) = setup.builtin() else { return };
        let seating = settings.seating_mut(kind);
        match (next, setup.level().and_then(Level::next)) {
            (NextLevel::Up, Some(level)) => seating.choose_level(level),
            _ => seating.adaptive |= next == NextLevel::Matched,
        }
        setup.players[computer].kind = PlayerKind::Builtin(seating.level);
        // Match me works out again any handicap that it has given.
        if seating.adaptive && has_handicap {
            setup.rules = Rules::Go(settings.go.to_rules());
        }
    });
    Some(Request::Replace(Replacement::Rematch(
        Box::new(setup),
        series.after(table, changes_colours),
    )))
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
    let mut table = new_table(setup, cx);
    table.lay(stones.as_slice().as_flattened()).map_err(|error| cx.refuse(error)).ok()?;
    table.note_laid_opening();
    Some(Request::Replace(Replacement::Prepared(Box::new(table))))
}

pub fn from_position(players: ByStone<Player>, mode: &Mode, cx: &mut Context) -> Option<Request> {
    let setup = GameSetup { players, ..mode.setup().clone() };
    let mut table =
        mode.as_study().play_on(setup.players.clone()).map_err(|error| cx.refuse(error)).ok()?;
    if let Some(level) = seating::prepared(setup, cx).level() {
        table.set_level(level);
    }
    Some(Request::Replace(Replacement::Derived(Box::new(begin(table, cx)))))
}

/// An editable copy of the record. The played game goes to the library unchanged.
pub fn editable_copy(mode: &Mode) -> Request {
    let copy = OpenDocument::new(Activity::Study(mode.as_study().to_copy()));
    Request::Replace(Replacement::Derived(Box::new(copy)))
}

/// A record with no moves and no players, with the size and the rules of the one on the board.
pub fn empty_board(mode: &Mode) -> Request {
    let rules = match mode.setup().rules.opened_freely() {
        Rules::Go(rules) if rules.handicap > 0 => Rules::Go(rules.rule_set.into()),
        rules => rules,
    };
    let setup = GameSetup { size: mode.setup().size, rules, ..GameSetup::default() };
    let table = Table::new(GameSetup { players: ByStone::default(), ..setup });
    let record = OpenDocument::new(Activity::Study(Study::from(&table).to_copy()));
    Request::Replace(Replacement::Derived(Box::new(record)))
}

fn default_setup(kind: GameKind, settings: &mut Settings) -> GameSetup {
    settings.game = kind;
    settings.next_setup()
}
