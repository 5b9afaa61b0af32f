//! Two apps on one network.

use std::fs;
use std::time::Duration;

use tengen::app::dialog::lobby::{Lobby, LobbyInput, LobbyStep};
use tengen::app::dialog::question::Question;
use tengen::app::notices::{Notice, Remedy};
use tengen::app::{Change, Command, Dialog, DialogInput, wording};
use tengen::store::settings::OpponentChoice;

use crate::player::{FRIENDS, Player};

fn lobby(player: &Player) -> Option<&Lobby> {
    if let Dialog::Lobby(lobby) = player.dialog()? { Some(lobby) } else { None }
}

fn connect(host: &mut Player, guest: &mut Player) {
    host.run(&[Command::Host]);
    host.run(&[Command::Confirm]);
    host.wait_until(|it| lobby(it).is_some_and(|lobby| lobby.code().is_some()));
    let LobbyStep::Hosting { code: Some(code), addresses, .. } = lobby(host).unwrap().stage()
    else {
        panic!("nothing is hosted");
    };
    let (code, address) = (code.to_string(), addresses[0].to_string());
    guest.run(&[Command::Join]);
    for input in
        [LobbyInput::Name("Ana".into()), LobbyInput::Address(address), LobbyInput::Code(code)]
    {
        guest.send(DialogInput::Lobby(input));
    }
    guest.wait_until(|it| lobby(it).is_some_and(|it| matches!(it.stage(), LobbyStep::Reading(_))));
    guest.send(DialogInput::Lobby(LobbyInput::Proceed));
    for player in [host, guest] {
        player.wait_until(|it| it.app.snapshot().is_some());
    }
}

fn exchange(black: &mut Player, white: &mut Player, moves: &str) {
    let mut players = [black, white];
    for name in moves.split(' ') {
        players[0].wait_until(|it| it.app.status() == "Your move");
        players[0].play(name);
        players[0].wait_until(|it| it.app.status() != "Your move");
        players.reverse();
    }
}

fn answer(player: &mut Player, question: &str, answer: Command) {
    let asked = |it: &Player| it.app.snapshot().and_then(wording::request);
    player.wait_until(|it| asked(it).is_some_and(|it| it == question));
    // An answer that comes sooner is taken for a press that was already on its way.
    player.pass_time(Duration::from_secs(1));
    player.run(&[answer]);
    player.wait_until(|it| asked(it).is_none());
}

#[test]
fn choosing_to_keep_playing_leaves_the_previous_game_on_offer() {
    let (mut host, mut guest) = (Player::with(FRIENDS), Player::with(""));
    host.play("h8 h9 j8");
    connect(&mut host, &mut guest);
    host.run(&[Command::BringBack]);
    assert!(matches!(host.dialog(), Some(Dialog::Question(Question::Leave(_)))));
    host.run(&[Command::CloseOverlay]);
    assert!(host.app.snapshot().is_some());

    host.run(&[Command::BringBack, Command::Confirm]);
    assert_eq!(host.app.mode().shown().moves().len(), 3);
}

#[test]
fn a_damaged_journal_is_set_aside() {
    let mut player = Player::with("");
    player.quit();
    fs::write(player.path("network.jsonl"), "{").unwrap();
    player.relaunch();
    assert!(player.notice().ends_with("is kept as network.damaged-1.jsonl"));
}

#[test]
fn a_shortened_journal_does_not_replace_the_longer_record() {
    let (mut host, mut guest) = (Player::with(FRIENDS), Player::with(""));
    connect(&mut host, &mut guest);
    exchange(&mut host, &mut guest, "h8 a1 i8 a2");
    host.wait_until(|it| it.stones().len() == 4);
    host.quit();
    guest.quit();
    let journal = fs::read_to_string(host.path("network.jsonl")).unwrap();
    let shortened: Vec<_> = journal.lines().take(2).collect();
    fs::write(host.path("network.jsonl"), shortened.join("\n")).unwrap();

    host.relaunch();
    assert!(host.notice().ends_with("The longer record is kept in the library."));
    host.run(&[Command::NewGame]);
    host.send(Change::Opponent(OpponentChoice::Computer));
    host.run(&[Command::Confirm]);
    host.run(&[Command::Confirm]);
    host.quit();
    assert_eq!(host.kept_games().iter().filter(|game| game.contains("W[an]")).count(), 1);
}

#[test]
fn help_takes_consent_and_the_board_is_not_for_anything_else() {
    let (mut host, mut guest) = (Player::with(FRIENDS), Player::with(""));
    connect(&mut host, &mut guest);
    host.run(&[Command::Hint]);
    answer(&mut guest, "Allow hints for both?", Command::Decline);
    host.await_notice("The request is off.");
    host.send(Command::ToggleStudy);
    assert_eq!(host.notice(), "That has to wait until the network game is over");

    host.run(&[Command::Hint]);
    answer(&mut guest, "Allow hints for both?", Command::Grant);
    host.await_notice("now open to both");
    host.run(&[Command::Hint]);
    host.wait_until(|it| matches!(it.app.notices().shown(), Some(Notice::Hint(hint)) if matches!(hint.remedy, Some(Remedy::ShowMove))));
}
