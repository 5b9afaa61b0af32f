//! The New game dialog, which edits a draft of the settings.

use slint::{ComponentHandle, Model};
use tr::tr;

use super::options::{self, Indexed};
use super::rows::model;
use crate::app::dialog::new_game::NewGame;
use crate::app::labels::Listed;
use crate::app::wording;
use crate::app::{App, Dialog, DialogInput};
use crate::board::Stone;
use crate::game::Kind;
use crate::go::{self, Score};
use crate::store::settings::{
    Amount, Handicap, Komi, Minutes, Names, OpponentChoice, Settings, TimeChoice, Timing, Within,
};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{MainWindow, NewGameAdapter, Relevant};

/// One stone is no handicap, so the dialog skips it.
const HANDICAPS: [i32; 9] = [0, 2, 3, 4, 5, 6, 7, 8, 9];

pub fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<NewGameAdapter>();
    adapter
        .on_edited(sending!(sender, window, |app, window| edited(window, app)
            .map(DialogInput::EditNewGame)));
    adapter
        .on_start(sending!(sender, window, |app, window| edited(window, app)
            .map(DialogInput::StartNewGame)));
    adapter.set_most_minutes(*Minutes::RANGE.end());
    adapter.set_most_amount(*Amount::RANGE.end());
    adapter.set_most_komi(Komi::MOST);
    adapter.set_handicaps(model(HANDICAPS.map(|stones| stones.to_string().into())));
}

pub fn show(window: &MainWindow, NewGame { draft, hosts }: &NewGame) {
    let adapter = window.global::<NewGameAdapter>();
    adapter.set_hosts(*hosts);
    let (seating, go) = (draft.seating(draft.game), draft.go.to_rules());
    let timing = seating.timing;
    adapter.set_game(draft.game.index());
    adapter.set_opponent(draft.opponent().index());
    show_engines(&adapter, draft);
    adapter.set_opening(draft.gomoku.opening_rule().index());
    adapter.set_opening_remark(options::opening_summary(draft.gomoku.opening_rule()).into());
    adapter.set_level(seating.level.index());
    adapter.set_sizes(options::sizes(draft.game, draft.size(draft.game), adapter.get_sizes()));
    adapter.set_size(draft.size(draft.game).width().into());
    adapter.set_colour(seating.colour.index());
    adapter.set_gomoku_rules(draft.gomoku.rules.index());
    adapter.set_tournament(draft.gomoku.tournament);
    adapter.set_go_rules(go.rule_set.index());
    adapter.set_half_points_komi((go.komi.points() * 2.0).round() as i32);
    adapter.set_handicap(
        HANDICAPS.iter().rposition(|&stones| stones <= go.handicap.into()).unwrap_or(0) as i32,
    );
    adapter.set_free_handicap(draft.go.free_handicap);
    adapter.set_name(draft.players.name.as_str().into());
    adapter.set_friend(draft.players.friend.as_str().into());
    adapter.set_time(timing.time.index());
    adapter.set_least_minutes(timing.least_minutes());
    adapter.set_minutes(timing.minutes.get().max(timing.least_minutes()));
    adapter.set_increment(timing.increment.get());
    adapter.set_move_seconds(timing.move_seconds.get());
    adapter.set_periods(timing.periods.get());
    adapter.set_canadian_stones(timing.canadian_stones.get());
    adapter.set_canadian_minutes(timing.canadian_minutes.get());
    adapter.set_rules_remark(options::summary(draft.rules()).into());
    adapter.set_summary(
        [seating.colour.label(), wording::rules(draft.rules()), timing.time.label()]
            .join(" · ")
            .into(),
    );
    let relevant = relevant(draft);
    let must_be_placed = go.handicap >= 2 && !relevant.placement;
    adapter.set_relevant(relevant);
    adapter.set_handicap_remark(if must_be_placed {
        tr!("On this board Black places the stones").into()
    } else {
        "".into()
    });
}

fn edited(window: &MainWindow, app: &App) -> Option<NewGame> {
    let Dialog::NewGame(dialog) = app.dialogs().top()? else { return None };
    let mut draft = dialog.draft.clone();
    read(window, &mut draft);
    Some(NewGame { draft, hosts: window.global::<NewGameAdapter>().get_hosts() })
}

/// Takes the controls' values into the draft. They were the old game's, should that have changed.
fn read(window: &MainWindow, draft: &mut Settings) {
    let adapter = window.global::<NewGameAdapter>();
    draft.set_side(draft.game, adapter.get_size());
    let seating = draft.seating_mut(draft.game);
    seating.opponent = Indexed::at(adapter.get_opponent());
    seating.level = Indexed::at(adapter.get_level());
    seating.colour = Indexed::at(adapter.get_colour());
    seating.timing = Timing {
        time: Indexed::at(adapter.get_time()),
        minutes: Within::clamped(adapter.get_minutes()),
        increment: Within::clamped(adapter.get_increment()),
        move_seconds: Within::clamped(adapter.get_move_seconds()),
        periods: Within::clamped(adapter.get_periods()),
        canadian_stones: Within::clamped(adapter.get_canadian_stones()),
        canadian_minutes: Within::clamped(adapter.get_canadian_minutes()),
    };
    read_engines(&adapter, draft);
    draft.game = Indexed::at(adapter.get_game());
    draft.players = Names { name: adapter.get_name().into(), friend: adapter.get_friend().into() };
    draft.gomoku.opening = Indexed::at(adapter.get_opening());
    draft.gomoku.rules = Indexed::at(adapter.get_gomoku_rules());
    draft.gomoku.tournament = adapter.get_tournament();

    let before = draft.go.to_rules();
    let komi = Score::from_points(f64::from(adapter.get_half_points_komi()) / 2.0);
    draft.go.rules = Indexed::at(adapter.get_go_rules());
    draft.go.handicap =
        Handicap::clamped(HANDICAPS.get(adapter.get_handicap() as usize).copied().unwrap_or(0));
    draft.go.free_handicap = adapter.get_free_handicap();
    if (draft.go.rules, draft.go.handicap.get()) != (before.rule_set, before.handicap.into()) {
        draft.go.komi = Komi::Usual;
    } else if let Some(komi) = komi.filter(|&komi| komi != before.komi) {
        draft.go.komi = Komi::Chosen(komi);
    }
}

/// In the lists of a game that is watched, Tengen comes first.
fn show_engines(adapter: &NewGameAdapter, draft: &Settings) {
    let (seating, contenders) = (draft.seating(draft.game), draft.contenders());
    let names = || contenders.iter().map(|program| wording::label(&program.name).into());
    let place = |name| draft.engine_named(name).map_or(-1, |place| place as i32);
    // New models would make new buttons, and lose the focus.
    if !adapter.get_engines().iter().eq(names()) {
        adapter.set_engines(model(names()));
        adapter.set_contenders(model(["Tengen".into()].into_iter().chain(names())));
    }
    adapter.set_engine(place(&seating.engine).max(0));
    adapter.set_black_engine(place(&seating.black_engine) + 1);
    adapter.set_white_engine(place(&seating.white_engine) + 1);
}

fn read_engines(adapter: &NewGameAdapter, draft: &mut Settings) {
    let name = |place: i32| {
        let program = draft.contenders().get(usize::try_from(place).ok()?).copied();
        program.map(|program| program.name.clone())
    };
    let places =
        [adapter.get_engine(), adapter.get_black_engine() - 1, adapter.get_white_engine() - 1];
    let names = places.map(|place| name(place).unwrap_or_default());
    let seating = draft.seating_mut(draft.game);
    [seating.engine, seating.black_engine, seating.white_engine] = names;
}

fn relevant(draft: &Settings) -> Relevant {
    let (opponent, players) = (draft.opponent(), draft.seat(Stone::Black));
    let time = draft.seating(draft.game).timing.time;
    Relevant {
        level: Stone::BOTH.into_iter().any(|stone| players[stone].level().is_some()),
        friend: opponent == OpponentChoice::Friend,
        engine: opponent == OpponentChoice::Engine,
        watch: opponent == OpponentChoice::Watch,
        go: draft.game == Kind::Go,
        renju: draft.rules().is_renju(),
        placement: go::fixed_handicap(draft.size(Kind::Go), draft.go.to_rules().handicap).is_some(),
        minutes: !matches!(time, TimeChoice::None | TimeChoice::PerMove),
        increment: time == TimeChoice::Fischer,
        move_seconds: time == TimeChoice::PerMove,
        byo_yomi: time == TimeChoice::ByoYomi,
        canadian: time == TimeChoice::Canadian,
    }
}
