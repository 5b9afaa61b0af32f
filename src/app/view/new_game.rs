use slint::ComponentHandle;

use super::options::Listed;
use crate::app::ui::{MainWindow, NewGameAdapter, Relevant};
use crate::board::Stone;
use crate::game::property::one_line;
use crate::gomoku::Rule;
use crate::store::settings::{
    Minutes, Names, NewGame, OpponentChoice, Seconds, Settings, TimeChoice, Within,
};

pub fn connect(window: &MainWindow) {
    let adapter = window.global::<NewGameAdapter>();
    adapter.set_most_minutes(Minutes::MAX);
    adapter.set_most_seconds(Seconds::MAX);
    adapter.on_relevant(|opponent, rules, time| {
        let time = TimeChoice::at(time);
        Relevant {
            level: OpponentChoice::at(opponent) == OpponentChoice::Computer,
            tournament: Rule::at(rules).restricts(Stone::Black),
            minutes: matches!(time, TimeChoice::SuddenDeath | TimeChoice::Fischer),
            increment: time == TimeChoice::Fischer,
            move_seconds: time == TimeChoice::PerMove,
        }
    });
}

pub fn show(window: &MainWindow, settings: &Settings) {
    let (adapter, choices) = (window.global::<NewGameAdapter>(), &settings.gomoku);
    adapter.set_opponent(choices.opponent.place());
    adapter.set_level(choices.level.place());
    adapter.set_size(choices.size.get());
    adapter.set_colour(choices.colour.place());
    adapter.set_rules(choices.rules.place());
    adapter.set_tournament(choices.tournament);
    adapter.set_time(choices.time.place());
    adapter.set_minutes(choices.minutes.get());
    adapter.set_increment(choices.increment.get());
    adapter.set_move_seconds(choices.move_seconds.get());
    adapter.set_name(settings.players.name.as_str().into());
    adapter.set_friend(settings.players.friend.as_str().into());
    adapter.set_summary(
        [choices.colour.label(), choices.rules.label(), choices.time.label()].join(" · ").into(),
    );
}

pub fn read(window: &MainWindow, settings: &mut Settings) {
    let adapter = window.global::<NewGameAdapter>();
    settings.players =
        Names { name: one_line(&adapter.get_name()), friend: one_line(&adapter.get_friend()) };
    settings.gomoku = NewGame {
        opponent: Listed::at(adapter.get_opponent()),
        level: Listed::at(adapter.get_level()),
        size: Within::clamped(adapter.get_size()),
        colour: Listed::at(adapter.get_colour()),
        played_black_last: settings.gomoku.played_black_last,
        rules: Listed::at(adapter.get_rules()),
        tournament: adapter.get_tournament(),
        time: Listed::at(adapter.get_time()),
        minutes: Within::clamped(adapter.get_minutes()),
        increment: Within::clamped(adapter.get_increment()),
        move_seconds: Within::clamped(adapter.get_move_seconds()),
    };
}
