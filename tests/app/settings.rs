//! Settings taking effect.

use tengen::app::dialog::settings::Tab;
use tengen::app::preferences::SettingsInput;
use tengen::app::{Change, Command, Dialog, DialogInput, wording};
use tengen::game::Level;
use tengen::go::{RuleSet, Score};
use tengen::store::settings::{ColourChoice, Handicap, LanguageChoice, OpponentChoice, UndoLimit};

use crate::player::Player;

#[test]
fn the_computers_opening_move_alone_is_no_game_to_bring_back() {
    let mut player = Player::with("gomoku.colour = 'white'");
    player.await_reply();
    player.play("a1");
    player.run(&[Command::Settings]);
    player.send(Change::Side(9));
    player.await_reply();
    player.send(Change::Side(13));
    player.run(&[Command::BringBack]);
    assert!(
        wording::setup(player.app.mode().setup()) == "Freestyle · 15×15"
            && player.has_point("a1, white")
    );
}

#[test]
fn level_and_undo_limit_apply_to_the_game_in_progress() {
    let mut player = Player::with("");
    player.play("h8");
    player.await_reply();
    player.send(Change::Level(Level::LADDER[6]));
    player.change_setting(Change::UndoLimit(UndoLimit::Off));
    player.send(Command::Undo);
    assert_eq!(player.level(), "7 · Strong");
    assert_eq!((player.stones().len(), player.notice()), (2, "Undo is turned off in Settings"));
}

#[test]
fn komi_follows_the_rules_and_the_handicap_until_it_is_changed() {
    let mut player = Player::with("game = 'go'\ngo.opponent = 'friend'\ngo.size = 9");
    let mut start = |changes: &[Change]| {
        player.relaunch();
        player.run(&[Command::NewGame]);
        changes.iter().for_each(|change| player.send(change.clone()));
        player.run(&[Command::Confirm]);
        wording::rules(player.app.mode().setup().rules)
    };
    let japanese = Change::GoRules(RuleSet::Japanese);
    assert_eq!(start(std::slice::from_ref(&japanese)), "Japanese · Komi 6.5");
    assert_eq!(start(&[Change::Komi(Score::from(7))]), "Japanese · Komi 7");
    assert_eq!(start(&[japanese]), "Japanese · Komi 7");
    assert_eq!(
        start(&[Change::Handicap(Handicap::clamped(2))]),
        "Japanese · Handicap 2 · Komi 0.5"
    );
}

#[test]
fn a_draft_that_is_dismissed_changes_nothing() {
    let mut player = Player::with("");
    let before = player.app.settings().clone();
    player.run(&[Command::NewGame]);
    player.send(Change::Side(9));
    player.send(Change::Level(Level::STRONGEST));
    assert_eq!(player.app.form().size().width(), 9);
    player.run(&[Command::CloseOverlay]);
    assert_eq!((player.app.settings(), player.app.form().size().width()), (&before, 15));
}

#[test]
fn each_dialog_offers_only_the_choices_that_it_can_carry_out() {
    let offered = |player: &mut Player, command| {
        player.run(&[command]);
        let form = player.app.form();
        player.run(&[Command::CloseOverlay]);
        (form.opponents().last().copied(), form.colours().contains(&ColourChoice::Alternate))
    };
    let mut player = Player::with("[[engines]]\npath = 'any'\ngame = 'go'");
    assert_eq!(offered(&mut player, Command::NewGame), (Some(OpponentChoice::Friend), true));
    let mut player = Player::with("[[engines]]\npath = 'any'");
    assert_eq!(offered(&mut player, Command::NewGame), (Some(OpponentChoice::Watch), true));
    assert_eq!(offered(&mut player, Command::PlayOn), (Some(OpponentChoice::Engine), false));
}

#[test]
fn settings_returns_to_its_tab_after_a_dialog_that_it_opened() {
    let mut player = Player::with("");
    player.run(&[Command::Settings]);
    player.send(DialogInput::ChooseTab(Tab::General));
    player.send(SettingsInput::ChangePin);
    player.run(&[Command::CloseOverlay]);
    assert!(matches!(player.dialog(), Some(Dialog::Settings(Tab::General))));
}

#[test]
fn the_locale_tells_traditional_chinese_from_simplified() {
    let locales = ["zh-TW", "zh_HK.UTF-8", "zh-Hant-CN", "zh-Hans-HK", "zh-SG", "zh"];
    let codes = locales.map(|locale| LanguageChoice::System.resolve([locale]).code());
    assert_eq!(codes, ["zh_TW", "zh_TW", "zh_TW", "zh_CN", "zh_CN", "zh_CN"]);
}
