//! Two apps on one network.

use tengen::app::dialog::lobby::{JoinForm, Lobby, LobbyInput, LobbyStep};
use tengen::app::{Command, Dialog, DialogInput};

use crate::player::{FRIENDS, Player};

fn lobby(player: &Player) -> Option<&Lobby> {
    if let Dialog::Lobby(lobby) = player.dialog()? { Some(lobby) } else { None }
}

fn connect(host: &mut Player, guest: &mut Player) {
    host.run(&[Command::Host]);
    host.send(DialogInput::Start);
    host.wait_until(|it| lobby(it).is_some_and(|lobby| lobby.code().is_some()));
    let LobbyStep::Hosting { code: Some(code), addresses, .. } = lobby(host).unwrap().stage()
    else {
        panic!("nothing is hosted");
    };
    let (code, address) = (code.to_string(), addresses[0].to_string());
    let proceed =
        DialogInput::Lobby(LobbyInput::Proceed(JoinForm { code, address, name: "Ana".into() }));
    guest.run(&[Command::Join]);
    guest.send(proceed.clone());
    guest.wait_until(|it| lobby(it).is_some_and(|it| matches!(it.stage(), LobbyStep::Reading(_))));
    guest.send(proceed);
    for player in [host, guest] {
        player.wait_until(|it| it.app.snapshot().is_some());
    }
}

#[test]
fn choosing_to_keep_playing_leaves_the_previous_game_on_offer() {
    let (mut host, mut guest) = (Player::with(FRIENDS), Player::with(""));
    host.play("h8 h9 j8");
    connect(&mut host, &mut guest);
    host.run(&[Command::BringBack]);
    assert!(matches!(host.dialog(), Some(Dialog::AskLeave(_))));
    host.run(&[Command::CloseOverlay]);
    assert!(host.app.snapshot().is_some());

    host.run(&[Command::BringBack, Command::Leave]);
    assert_eq!(host.app.mode().shown().moves().len(), 3);
}
