use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, Model};
use tengen::app::Sound;

use crate::driver::Driver;

fn go(more: &str) -> Driver {
    Driver::with(&format!("game = 'go'\n[go]\nopponent = 'friend'\n{more}"))
}

pub fn await_proposal(player: &Driver) {
    player.wait_until(|it| it.announcement().starts_with("Stones marked dead"));
}

fn flagged(player: &Driver) -> Vec<String> {
    let label =
        |cell: i32| player.board().get_cells().row_data(cell as usize).unwrap().label.into();
    player.board().get_flagged().iter().map(|spot| label(spot.cell)).collect()
}

#[test]
fn go_is_a_switch_in_new_game_and_each_game_keeps_its_choices() {
    let player = Driver::with("");
    player.click("New game > 17×17 > Go");
    assert!(player.shows("Computer") && !player.shows("17×17"));
    player.click("Friend > 19×19 > Start");
    assert!(player.shows("Chinese · Komi 7.5 · 19×19"));
    player.press(Key::Return);
    assert_eq!(player.stones(), ["K10, black"]);

    player.click("New game > Gomoku > Start");
    assert!(player.shows("Freestyle · 17×17") && player.shows("Level 3 · Casual"));
}

#[test]
fn a_capture_is_counted_and_the_ko_is_marked_and_explained() {
    let player = go("size = 9");
    player.play("D5 F6 E6 F4 E4 G5 F5 E5");
    assert_eq!(player.announcement(), "White plays E5. Stones captured: 1.");
    assert_eq!(player.take_sounds().last(), Some(&Sound::Capture));
    assert!(player.shows("Captures: 1") && player.shows("F5, ko"));
    assert_eq!(
        [player.board().get_leaving(), player.board().get_ko()].map(|it| it.row_count()),
        [1, 1]
    );

    player.play("F5");
    assert!(player.notice().starts_with("Ko") && flagged(&player) == ["E5, white"]);
    player.control("z");
    assert!(player.shows("F5, black") && !player.shows("Captures: 1"));
}

#[test]
fn a_game_is_played_counted_and_found_again() {
    let mut player = go("size = 5\nkomi = 3.5");
    player.play("C1 D1 C2 D2 C3 D3 C4 D4 C5 D5");
    player.click("Pass");
    assert!(player.shows("Passed") && player.announcement() == "Black passes.");
    player.play("A3");
    player.click("Pass > Pass");
    await_proposal(&player);
    assert!(player.status() == "Check the dead stones" && player.shows("A3, white, dead"));
    player.play("A3");
    assert!(player.announcement().ends_with("White leads by 9.5"));

    // The player's marks are not overruled by a second proposal.
    player.click("Resume play > More > Count now");
    player.play("A3");
    player.launch(None);
    assert!(player.shows("A3, white, dead") && player.shows("B2, Black’s territory"));
    assert!(
        player.shows("Territory: Black 10, White 5") && player.shows("Total: Black 15, White 13.5")
    );

    player.click("Accept");
    assert!(
        player.status() == "Black wins"
            && player.shows("By 1.5 points · in stones, B+¾\nBlack 1 – 0 White")
    );
    player.locale = "zh-CN";
    player.launch(None);
    assert!(player.shows("相差 1.5 目 · 黑胜¾子\n黑方 1 – 0 白方"));
    assert!(
        matches!(&player.kept_games()[..], [game] if game.contains("RE[B+1.5]") && game.contains("TB["))
    );
}

#[test]
fn the_view_menu_sizes_the_window_and_hides_the_panel_until_it_is_needed() {
    let player = go("");
    player.click("View > Window size > Compact");
    assert_eq!(player.window().window().size().height, 480);
    player.click("View > Board only");
    assert!(!player.shows("Resign"));
    player.press("p");
    player.press("p");
    player.wait_until(|it| it.shows("Accept anyway"));
}

#[test]
fn a_typed_komi_may_have_a_comma_and_stops_at_its_limit() {
    let player = go("[window]\nnew_game_details = true\nheight = 1200");
    for (typed, komi) in [("6,5", "6.5"), ("375", "150"), ("-3", "-3")] {
        player.click("New game");
        player.fill("Komi", typed);
        player.click("Start");
        assert!(player.shows(&format!("Chinese · Komi {komi} · 19×19")), "{typed}");
    }
}

#[test]
fn a_double_click_on_pass_passes_once() {
    let player = go("");
    player.click("Pass");
    player.find("Pass").mock_single_click(PointerEventButton::Left);
    assert_eq!(player.status(), "White to move");
}

#[test]
fn a_click_marks_loose_stones_together_and_shift_one_chain() {
    let player = go("size = 9");
    player.play("A1 E5 J9 F6");
    player.click("More > Count now");
    await_proposal(&player);
    player.play("E5");
    assert!(player.shows("E5, white, dead") && player.shows("F6, white, dead"));
    player.send(WindowEvent::KeyPressed { text: Key::Shift.into() });
    player.play("F6");
    assert!(player.shows("E5, white, dead") && player.shows("F6, white"));
}

#[test]
fn a_count_points_at_a_gap_and_warns_of_an_unfinished_game() {
    let player = go("size = 7");
    player.play("D1 E1");
    player.click("More > Count now");
    player.wait_until(|it| it.shows("The game is not finished") && it.shows("Accept anyway"));
    player.click("Resume play");
    player.play("D2 E2 D3 E3 D4 E4 D5 E5 D6 E6 D7");
    player.click("Pass > Pass");
    player.wait_until(|it| it.shows("The border is open at E7"));
    assert_eq!(flagged(&player), ["E7, empty"]);
    player.click("Resume play");
    player.play("E7");
    player.click("More > Count now");
    player.wait_until(|it| it.shows("Accept"));
}

#[test]
fn the_computer_counts_no_open_board_and_takes_no_marks_on_trust() {
    let player = Driver::with("game = 'go'\ngo.size = 9");
    player.play("E5");
    player.await_reply();
    player.click("More > Count now");
    player.await_notice("It is too early to count");
    assert_eq!(player.status(), "Your move");
    drop(player);

    let mut player = Driver::unlaunched("");
    let walls = "(;SZ[7]RU[Chinese]KM[0.5]TGV[1]TGLEVELW[3]AB[ca:cg]AW[da:dg];B[];W[])";
    std::fs::write(player.path("current.sgf"), walls).unwrap();
    player.launch(None);
    await_proposal(&player);
    player.play("D4");
    player.click("Reset the marks");
    assert!(player.shows("D4, white"));
    player.play("D4");
    player.control("\n");
    assert!(
        player.notice().starts_with("The computer disagrees") && player.status() == "Your move"
    );
}
