//! Getting around: the places, Back, Home and the menus.

use std::fs;
use std::rc::Rc;
use std::time::Duration;

use tengen::app::dialog::library::LibraryInput;
use tengen::app::dialog::menu::MenuKind;
use tengen::app::menus::{self, Target};
use tengen::app::{
    Change, Command, Dialog, DialogInput, Input, Place, ScreenSize, SystemInput, banner,
};
use tengen::board::Stone;
use tengen::game::GameKind;
use tengen::store::OpenMode;
use tengen::store::library::Entry;

use crate::player::{FRIENDS, Player};

/// The commands of a menu and of its submenus.
fn listed(kind: &MenuKind, player: &Player) -> Vec<Command> {
    let commands = |item: menus::Item| match &item.target {
        Target::Submenu(submenu) => listed(submenu, player),
        Target::Input(_) => Vec::from_iter(item.command()),
    };
    menus::items(kind, &player.app).into_iter().flat_map(commands).collect()
}

fn in_menu_bar(player: &Player) -> Vec<Command> {
    MenuKind::BAR.iter().flat_map(|kind| listed(kind, player)).collect()
}

fn open_record(player: &mut Player, name: &str) {
    fs::write(player.path(name), "(;SZ[9];B[aa])").unwrap();
    player.send(Input::Open(player.path(name), None));
    player.wait_until(|it| it.app.status().starts_with(name));
}

#[test]
fn every_place_leads_to_every_other_and_the_game_waits() {
    let mut player = Player::with(&format!("{FRIENDS}gomoku.time = 'sudden-death'"));
    player.play("h8");
    let clock = |it: &Player| it.table().clock(Stone::White).face();
    let before = clock(&player);
    for from in Place::ALL.into_iter().skip(1) {
        for to in Place::ALL.into_iter().filter(|&to| to != from) {
            player.send(from.command());
            player.pass_time(Duration::from_secs(600));
            player.run(&[to.command()]);
            assert_eq!(player.app.place(), to, "from {from:?}");
        }
        player.run(&[Command::Play]);
        assert_eq!((player.app.status(), clock(&player)), ("White to move".into(), before));
    }
}

#[test]
fn play_returns_to_the_game_after_any_number_of_records() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 i9");
    for name in ["a.sgf", "b.sgf", "c.sgf"] {
        open_record(&mut player, name);
        assert_eq!(player.app.place(), Place::Analyse);
    }
    player.run(&[Command::Play]);
    assert_eq!((player.stones().len(), player.app.status()), (2, "Black to move".into()));
    player.run(&[Command::BringBack]);
    assert!(player.app.status().starts_with("c.sgf"));
}

#[test]
fn play_returns_to_the_game_and_its_score_after_replays_of_earlier_ones() {
    let mut player = Player::with(FRIENDS);
    for _ in 0..2 {
        player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
        player.run(&[Command::Rematch]);
    }
    player.play("c3");
    for visit in 0..2 {
        player.open_library();
        let entries = player.library().unwrap().entries();
        let is_won = |it: &&Rc<Entry>| it.summary.as_ref().unwrap().outcome.is_some();
        let entry = Rc::clone(entries.iter().filter(is_won).nth(visit).unwrap());
        player.send(DialogInput::Library(LibraryInput::Open(entry, OpenMode::Replay)));
        player.wait_until(|it| it.dialog().is_none());
    }
    player.run(&[Command::Play]);
    assert_eq!(player.stones(), ["c3, black"]);
    assert_eq!(player.app.wins().map(|it| [it.black, it.white]), Some([1, 1]));
}

#[test]
fn play_starts_a_game_if_none_waits() {
    let mut player = Player::opening("(;SZ[9];B[aa])");
    player.run(&[Command::Play]);
    assert_eq!((player.stones().len(), player.app.status()), (0, "Your move".into()));
}

#[test]
fn back_leaves_one_thing_at_a_time_and_home_all_dialogs() {
    let mut player = Player::with("");
    player.run(&[Command::Analyse, Command::ToggleTools, Command::GameInfo]);
    player.run(&[Command::Back; 3]);
    assert!(player.app.place() == Place::Play && player.dialog().is_none());
    player.run(&[Command::Back]);
    assert!(matches!(player.dialog(), Some(Dialog::Home)));
    player.run(&[Command::NewGo, Command::Home, Command::Back]);
    assert!(player.dialog().is_none());
}

#[test]
fn the_pin_does_not_stay_open_from_one_place_to_the_next() {
    for way in [Command::Home, Command::Library] {
        let mut player = Player::with("pin = '1234'");
        player.run(&[Command::Settings]);
        "1234".chars().for_each(|digit| player.send(DialogInput::PinKey(Some(digit))));
        player.send(Change::Sound(false));
        assert!(!player.app.settings().sound);
        player.run(&[way, Command::Open]);
        assert!(matches!(player.dialog(), Some(Dialog::Pin(_))));
        player.run(&[Command::CloseOverlay]);
        assert!(matches!(player.dialog(), Some(Dialog::Home | Dialog::Library(_))));
    }
}

#[test]
fn no_menu_lists_what_belongs_to_another_game_or_mode() {
    use Command::*;
    let absent = |player: &Player, commands: &[Command]| {
        let all = [
            in_menu_bar(player),
            listed(&MenuKind::More, player),
            listed(&MenuKind::Board, player),
        ]
        .concat();
        assert_eq!(commands.iter().find(|it| all.contains(it)), None);
    };
    let mut gomoku = Player::with(FRIENDS);
    absent(&gomoku, &[Pass, StartCount, ToggleEstimate, MoveNow, Leave, Promote, TryAgain]);
    gomoku.run(&[Analyse]);
    absent(&gomoku, &[Resign, OfferDraw, TogglePause, Rematch, NextGame]);
    absent(&Player::with("game = 'go'"), &[Openings]);
}

#[test]
fn every_command_with_keys_is_in_a_menu_where_it_applies() {
    let mut collection = Player::opening("(;SZ[9];B[aa])(;SZ[9])");
    collection.run(&[Command::ToggleReview]);
    let mut lesson = Player::with("");
    lesson.run(&[Command::Lesson]);
    let record = Player::opening("(;GM[4];B[hh])");
    let players = [
        record,
        Player::with("game = 'go'"),
        Player::with("gomoku.rules = 'renju'"),
        collection,
        lesson,
    ];
    let all: Vec<_> = players.iter().flat_map(in_menu_bar).collect();
    let unlisted = Command::ALL.iter().filter(|it| it.keys().is_some() && !all.contains(it));
    let expected = [Command::Leave, Command::TakeOffer, Command::Menu, Command::More];
    assert_eq!(unlisted.copied().collect::<Vec<_>>(), expected);
}

#[test]
fn the_buttons_and_more_keep_their_places_while_a_game_goes_on() {
    for settings in ["", "touch.mode = 'on'"] {
        let mut player = Player::with(settings);
        let arrangement = |it: &Player| {
            let buttons = menus::buttons(&it.app, &banner::of(&it.app));
            (Vec::from_iter(buttons.iter().map(|it| it.command)), listed(&MenuKind::More, it))
        };
        player.play("h8");
        let while_thinking = arrangement(&player);
        player.await_reply();
        assert_eq!(arrangement(&player), while_thinking);
        player.play("a1");
        player.await_reply();
        player.run(&[Command::Undo, Command::TogglePause]);
        assert_eq!(arrangement(&player), while_thinking);
    }
}

#[test]
fn arrows_step_through_a_finished_game_and_move_the_cursor_in_one_that_goes_on() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4");
    player.send(Input::Arrow(-1, 0));
    assert_eq!((player.stones().len(), player.announcement()), (8, "g8, empty"));
    player.play("l8");
    player.send(Input::Arrow(-1, 0));
    player.play("o1");
    player.send(Input::Arrow(0, -1));
    assert!(player.has_point("l8, black") && player.has_point("o1, empty"));
    player.run(&[Command::Rematch]);
    assert!(player.stones().is_empty() && player.app.wins().is_some());
}

#[test]
fn go_begins_on_a_small_board_for_a_newcomer_and_on_a_small_panel() {
    let offered = |player: &mut Player| {
        player.run(&[Command::NewGame]);
        player.send(Change::Game(GameKind::Go));
        player.app.form().size().width()
    };
    let mut player = Player::with("");
    assert_eq!(offered(&mut player), 9);
    player.send(Change::Side(19));
    player.run(&[Command::Confirm, Command::NewGomoku, Command::Confirm]);
    assert_eq!(offered(&mut player), 19);

    player.run(&[Command::CloseOverlay]);
    player.send(SystemInput::ScreenSize(ScreenSize { width: 480.0, height: 320.0 }));
    assert!(offered(&mut player) == 9 && player.app.is_touch());
}

#[test]
fn settings_says_what_another_size_does_to_the_game() {
    let mut player = Player::with(FRIENDS);
    assert_eq!(player.app.effect_of_resizing(), "");
    player.play("h8");
    assert!(player.app.effect_of_resizing().ends_with("This one stays in the library."));
    player.change_setting(Change::Side(9));
    player.finish_writing();
    assert_eq!((player.stones().len(), player.kept_games().len()), (0, 1));
}

#[test]
fn a_lesson_leads_to_a_new_game_if_the_old_one_is_over() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.run(&[Command::Lesson]);
    while player.app.mode().drill().is_some() {
        player.run(&[Command::Next]);
    }
    assert!(matches!(player.dialog(), Some(Dialog::NewGame(_))));
}
