//! The New game dialog, which edits a draft of the settings.

use slint::ComponentHandle;
use tr::tr;

use crate::app::dialog::new_game::NewGame;
use crate::app::labels::Listed;
use crate::app::players::labels;
use crate::app::{App, DialogInput, PickPurpose, wording};
use crate::board::Stone;
use crate::game::{GameKind, Player};
use crate::go;
use crate::store::settings::{OpponentChoice, Settings, TimeChoice};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Face, MainWindow, NewGameAdapter, Overlay, Relevant};
use crate::window::view::options;
use crate::window::view::players::avatar::{face, nobody};

pub fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<NewGameAdapter>();
    adapter.on_toggle_details(sending!(sender, || DialogInput::ToggleDetails));
    adapter.on_choose_hosting(sending!(sender, |hosts| DialogInput::SetHosting(hosts)));
    adapter.on_balance(sending!(sender, || DialogInput::Balance));
    adapter.on_pick(sending!(sender, |is_own| {
        DialogInput::AskPlayer(if is_own { PickPurpose::Own } else { PickPurpose::Friend })
    }));
}

pub fn render(window: &MainWindow, app: &App, dialog: &NewGame) -> Overlay {
    let (adapter, draft) = (window.global::<NewGameAdapter>(), dialog.draft());
    let (seating, relevant) = (draft.seating(draft.game), relevant(draft));
    adapter.set_shows_details(app.settings().window.new_game_details);
    adapter.set_hosts(dialog.hosts());
    adapter.set_opening_remark(options::opening_summary(draft.gomoku.opening_rule()).into());
    adapter.set_rules_remark(options::summary(draft.rules()).into());
    let summary =
        [wording::rules(draft.rules()), seating.colour.label(), seating.timing.time.label()];
    adapter.set_summary(wording::joined(summary).into());
    adapter.set_handicap_remark(match draft.go.handicap.get() >= 2 && !relevant.placement {
        true => tr!("On this board Black places the stones").into(),
        false => "".into(),
    });
    adapter.set_relevant(relevant);
    let (own, friend) = (face_of(&draft.players.own(), app), face_of(&draft.players.other(), app));
    let suggestion = app.suggested_game().map(|setup| {
        let name = wording::label(&face_of(&setup.players.black, app).name);
        tr!("Even it: {}", labels::head_start(&setup, &name))
    });
    adapter.set_suggestion(suggestion.unwrap_or_default().into());
    adapter.set_own(own);
    adapter.set_friend(friend);
    Overlay::NewGame
}

fn face_of(player: &Player, app: &App) -> Face {
    match player.profile.and_then(|id| app.ledger().roster().get(id)) {
        Some(profile) => face(profile),
        None if player.name.is_empty() => nobody(&tr!("Guest")),
        None => nobody(&player.name),
    }
}

fn relevant(draft: &Settings) -> Relevant {
    let (opponent, players) = (draft.opponent(), draft.seat(Stone::Black));
    let time = draft.seating(draft.game).timing.time;
    Relevant {
        level: Stone::BOTH.into_iter().any(|stone| players[stone].level().is_some()),
        friend: opponent == OpponentChoice::Friend,
        engine: opponent == OpponentChoice::Engine,
        watch: opponent == OpponentChoice::Watch,
        go: draft.game == GameKind::Go,
        renju: draft.rules().is_renju(),
        placement: go::fixed_handicap(draft.size(GameKind::Go), draft.go.to_rules().handicap)
            .is_some(),
        minutes: !matches!(time, TimeChoice::None | TimeChoice::PerMove),
        increment: time == TimeChoice::Fischer,
        move_seconds: time == TimeChoice::PerMove,
        byo_yomi: time == TimeChoice::ByoYomi,
        canadian: time == TimeChoice::Canadian,
    }
}
