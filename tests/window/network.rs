//! Two windows on one network.

use std::time::Duration;

use slint::ComponentHandle;
use tengen::window::ui::LobbyAdapter;

use crate::driver::Driver;

/// The host has Black.
fn seated(settings: &str) -> (Driver, Driver) {
    let host = Driver::with(&format!("players.name = 'Mei'\n{settings}"));
    let guest = Driver::with("");
    host.click("New game > Friend > Host > Show the code");
    host.wait_until(|it| it.status().starts_with("The code is"));
    let lobby = host.window().global::<LobbyAdapter>();
    guest.click("New game > Friend > Join");
    guest.fill("Your name", "Ana");
    guest.fill("Address", &lobby.get_addresses());
    guest.fill("Code", &lobby.get_shown_code());
    guest.wait_until(|it| it.shows("Mei invites you") && it.shows("You play White"));
    host.wait_until(|it| it.shows("Your friend is reading the terms…"));
    guest.click("Accept");
    host.wait_until(|it| it.shows("Ana") && it.status() == "Your move");
    guest.wait_until(|it| it.status() == "Thinking…");
    (host, guest)
}

fn exchange(black: &Driver, white: &Driver, moves: &str) {
    for (player, name) in [black, white].into_iter().cycle().zip(moves.split(' ')) {
        player.wait_until(|it| it.status() == "Your move");
        if name == "pass" {
            player.click("Pass")
        } else {
            player.play(name)
        }
        player.wait_until(|it| it.status() != "Your move");
    }
}

fn answer(player: &Driver, question: &str, answer: &str) {
    player.wait_until(|it| it.shows(question) && it.shows(answer));
    player.pass_time(Duration::from_secs(1));
    player.click(answer);
    player.wait_until(|it| !it.shows(answer));
}

#[test]
fn a_game_with_an_undo_ends_the_same_in_both_libraries_and_has_a_rematch() {
    let (host, guest) = seated("");
    exchange(&host, &guest, "a1 b2");
    host.wait_until(|it| it.status() == "Your move");
    host.click("Undo");
    answer(&guest, "Take back a move?", "Accept");
    [&host, &guest].into_iter().for_each(|it| it.wait_until(|it| it.stones().is_empty()));

    exchange(&host, &guest, "h8 a1 i8 a2 j8 a3 k8 a4 l8");
    guest.wait_until(|it| it.status() == "Mei wins");
    assert_eq!(host.status(), "You win");
    guest.click("Rematch");
    answer(&host, "Play a rematch?", "Accept");
    exchange(&guest, &host, "h8");
    let finished = |it: &Driver| it.kept_games().into_iter().find(|game| game.contains("RE[B+]"));
    host.wait_until(|it| finished(it).is_some() && finished(it) == finished(&guest));
}

#[test]
fn either_window_comes_back_after_a_restart_and_go_is_counted_together() {
    let (mut host, mut guest) = seated("game = 'go'\ngo.size = 5\ngo.komi = 0.5\n");
    exchange(&host, &guest, "C1 D1 C2 D2 C3 D3");
    host.quit();
    guest.wait_until(|it| it.status() == "Reconnecting…");
    // Else the new host might meet the old guest, and lose it again just as it moves.
    guest.quit();
    host.launch(None);
    guest.launch(None);
    exchange(&host, &guest, "C4 D4 C5 D5 pass pass");
    answer(&host, "Accept", "Accept");
    host.wait_until(|it| it.shows("Waiting for your friend…"));
    answer(&guest, "Your friend accepts", "Accept");
    host.wait_until(|it| it.status() == "You win");
    guest.wait_until(|it| it.status() == "Mei wins");
}

#[test]
fn a_question_is_not_answered_by_a_press_that_was_on_its_way_nor_missed_behind_a_review() {
    let (host, guest) = seated("gomoku.time = 'sudden-death'\n");
    exchange(&host, &guest, "h8");
    guest.wait_until(|it| it.status() == "Your move");
    guest.click("Settings");
    assert!(guest.notice().starts_with("Your clock is running"));
    guest.click("Close");

    host.control("d");
    guest.wait_until(|it| it.shows("Mei offers a draw"));
    guest.click("Accept");
    answer(&guest, "Mei offers a draw", "Decline");
    host.await_notice("The draw is declined.");

    guest.click("Resign > Yes, resign");
    guest.wait_until(|it| it.status() == "Mei wins");
    guest.press("r");
    host.wait_until(|it| it.status() == "You win");
    host.click("Rematch");
    guest.await_notice("Play a rematch?");
    guest.press(slint::platform::Key::PageUp);
    answer(&guest, "Play a rematch?", "Accept");
    guest.wait_until(|it| it.status() == "Your move");
}

#[test]
fn leaving_is_asked_about_and_the_other_side_keeps_the_game() {
    let (host, guest) = seated("");
    exchange(&host, &guest, "h8 i9");
    guest.click("New game > Computer > Start > Keep playing");
    assert_eq!(guest.stones().len(), 2);
    guest.click("New game > Start > Yes, leave");
    assert!(guest.stones().is_empty() && !guest.path("network.jsonl").exists());
    host.await_notice("Your friend has left");
    host.wait_until(|it| it.kept_games().len() == 1 && it.status() == "Black to move");
}

#[test]
fn either_side_resets_the_marks_of_a_count() {
    let (host, guest) = seated("game = 'go'\ngo.size = 5\n");
    exchange(&host, &guest, "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 pass A3 pass pass");
    host.wait_until(|it| it.shows("A3, white, dead"));
    guest.wait_until(|it| it.shows("A3, white, dead"));
    for (name, marked) in [("A3", "A3, white"), ("D3", "D3, white, dead")] {
        guest.play(name);
        guest.wait_until(|it| it.shows(marked));
    }
    guest.click("Reset the marks");
    guest.wait_until(|it| it.shows("A3, white, dead") && it.shows("D3, white"));
}
