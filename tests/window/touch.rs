//! Playing with fingers.

use std::fs;
use std::time::Duration;

use i_slint_backend_testing::{AccessibleRole, ElementHandle, ElementRoot};
use slint::{ComponentHandle, LogicalPosition};
use tengen::window::Contact;
use tengen::window::ui::Command;
use tengen::window::ui::TouchAdapter;

use crate::driver::{Driver, FRIENDS, centre};

fn touching(settings: &str) -> Driver {
    let player = Driver::with(&format!("{FRIENDS}{settings}"));
    player.tap("h8");
    player.resize(800, 480);
    player
}

#[test]
fn the_first_touch_only_brings_touch_mode_and_the_mouse_still_places_at_once() {
    let player = Driver::with(FRIENDS);
    assert!(!player.shows("Touch a point"));
    player.tap("New game");
    assert!(player.shows("Touch a point") && !player.shows("Start"));
    player.play("h8");
    assert_eq!(player.stones(), ["h8, black"]);
}

#[test]
fn a_touch_aims_and_a_second_tap_or_the_big_button_places_however_late() {
    let player = touching("");
    player.tap("j7 > h8");
    let aim = player.board().get_aim();
    assert!(aim.crosshair && aim.ghost && player.stones().is_empty());
    player.pass_time(Duration::from_secs(600));
    player.tap("h8 > i9 > Place i9");
    assert_eq!(player.stones(), ["i9, white", "h8, black"]);
    player.tap("h8");
    assert!(player.shows("That point is taken"));
}

#[test]
fn dragging_adjusts_the_aim_and_sliding_off_the_board_drops_it() {
    let player = touching("");
    player.tap("h8");
    for to in [player.position_of("k9"), LogicalPosition::new(700.0, 20.0)] {
        player.finger(0, Contact::Down(player.position_of("h8")));
        player.finger(0, Contact::Moved(to));
        player.finger(0, Contact::Up);
        assert_eq!(player.shows("Place k9"), to.x < 700.0);
    }
    assert!(player.stones().is_empty() && player.shows("Touch a point"));
}

#[test]
fn a_palm_a_second_finger_or_a_pinch_places_nothing() {
    for settings in ["", "touch.direct = true"] {
        let player = touching(settings);
        let [aimed, other] = ["h8", "k9"].map(|name| player.position_of(name));
        let (down, up) = (Contact::Down, Contact::Up);
        let slips: [&[(u64, Contact)]; 4] = [
            &[(0, down(aimed)), (0, Contact::Cancelled)],
            &[(0, down(aimed)), (1, down(other)), (0, up), (1, up)],
            &[(0, down(aimed)), (1, down(other)), (1, up), (0, Contact::Moved(aimed)), (0, up)],
            &[(0, down(other)), (1, down(aimed)), (1, up), (2, down(aimed)), (2, up), (0, up)],
        ];
        for slip in slips {
            if settings.is_empty() {
                player.tap("h8");
            }
            slip.iter().for_each(|&(finger, contact)| player.finger(finger, contact));
            assert_eq!(player.stones(), [""; 0], "{slip:?}");
        }
        player.tap(if settings.is_empty() { "h8 > h8" } else { "h8" });
        assert_eq!(player.stones(), ["h8, black"]);
    }
}

#[test]
fn only_points_closer_than_a_fingertip_are_magnified() {
    for (size, is_magnified) in [(19, true), (9, false)] {
        let player = Driver::with(&format!("touch.mode = 'on'\ngame = 'go'\ngo.size = {size}"));
        player.resize(800, 480);
        player.tap("E5");
        let loupe = player.window().global::<TouchAdapter>().get_loupe();
        assert_eq!(loupe.size().width > 0, is_magnified);
    }
}

#[test]
fn a_game_of_go_is_passed_out_and_counted_by_touch() {
    let player =
        Driver::with("touch.mode = 'on'\ngame = 'go'\ngo.size = 9\ngo.opponent = 'friend'");
    player.resize(480, 320);
    player.tap("C3 > C3 > A1 > A1 > G7 > G7 > Pass > C7 > C7 > Pass > G3 > G3 > Pass > Pass");
    crate::go::await_proposal(&player);
    assert!(player.shows("A1, white, dead"));
    player.tap("A1");
    assert!(player.shows("A1, white"));
    player.tap("A1");
    player.tap("Accept anyway");
    assert_eq!(player.status(), "Black wins");
}

#[test]
fn across_the_table_the_far_seat_is_upside_down_and_places_its_own_stones() {
    let player = touching("touch.across = true");
    let [far, near] = ["White", "Black"].map(|seat| {
        let seats = ElementHandle::find_by_element_type_name(player.window(), "Seat");
        seats.into_iter().find(|it| it.accessible_label().unwrap() == seat).unwrap()
    });
    let menu_of = |seat: &ElementHandle| {
        let is_menu = |it: &ElementHandle| it.accessible_label().is_some_and(|it| it == "More");
        centre(&seat.query_descendants().match_predicate(is_menu).find_first().unwrap())
    };
    assert!(menu_of(&far).y < centre(&far).y && menu_of(&far).x < menu_of(&near).x);
    let middle = near.absolute_position().y;
    player.tap("h8 > Place h8 > i9");
    assert!(centre(&player.find("Place i9")).y < middle);
    player.tap("Place i9");
    assert_eq!(player.stones().len(), 2);

    player.tap("More > Draw…");
    assert!(centre(&player.find("Accept the draw")).y < middle);
    player.tap("Accept the draw");
    assert_eq!(player.status(), "Draw");
}

#[test]
fn a_file_is_named_on_the_screen_s_keyboard_in_a_place_that_is_touched() {
    let player = touching("");
    fs::create_dir(player.path("games")).unwrap();
    player.tap("h8 > h8 > More > Save as… > Drives > Library");
    assert!(!player.shows("Keyboard"));
    player.tap("File name or path > Clear > Shift > G > o > x > Backspace > 123 > 1 > áé > é");
    player.tap("Hide the keyboard > Save");
    player.await_notice("Saved as Go1é.sgf");
    assert!(player.path("games/Go1é.sgf").exists() && !player.shows("Keyboard"));

    player.tap("Home > Library > Search");
    assert!(player.shows("Keyboard"));
    player.tap("Hide the keyboard");
    assert!(!player.shows("Keyboard"));
}

#[test]
fn the_screen_s_keyboard_types_chinese_japanese_and_korean() {
    let player = touching("");
    let typed = || player.find("Search").accessible_value().unwrap();
    player.tap("Home > Library > Search > 拼音 > l > i > n > a > 李");
    assert_eq!(typed(), "李na");
    player.tap("娜 > かな > k > e > n");
    assert_eq!(typed(), "李娜けん");
    player.tap("ケン > 한글 > ㄱ > ㅣ > ㅁ > Shift > ㅆ > ㅣ > ABC > x");
    assert_eq!(typed(), "李娜ケン김씨x");

    player.tap("Clear > 拼音 > y > u > More characters");
    assert!(player.shows("愉") && !player.shows("雨"));
    player.tap("Hide the keyboard > Search > Space");
    assert_eq!(typed(), "yu ");
}

#[test]
fn two_thumbs_that_overlap_type_both_letters() {
    let player = touching("");
    player.tap("Home > Library > Search");
    for (thumb, key) in [(0, "l"), (1, "i")] {
        player.finger(thumb, Contact::Down(centre(&player.find(key))));
    }
    (0..2).for_each(|thumb| player.finger(thumb, Contact::Up));
    assert_eq!(player.find("Search").accessible_value().unwrap(), "li");
}

#[test]
fn the_result_leads_to_a_qr_code_that_holds_the_game() {
    let player = touching("players.name = '美玲'\ntouch.direct = true");
    player.tap("h8 > a1 > i8 > a2 > j8 > a3 > k8 > a4 > l8 > QR code");
    let picture = image::imageops::grayscale(&player.screenshot());
    let mut picture = rqrr::PreparedImage::prepare_from_greyscale(800, 480, |x, y| {
        picture[(x as u32, y as u32)].0[0]
    });
    let (_, text) = picture.detect_grids()[0].decode().unwrap();
    assert!(text.contains("PB[美玲]") && text.contains("RE[B+]") && !text.contains("TG"), "{text}");
    assert!(text.ends_with(";B[hh];W[ao];B[ih];W[an];B[jh];W[am];B[kh];W[al];B[lh])"), "{text}");
    assert!(tengen::formats::read(text.as_bytes()).is_ok());
}

#[test]
fn a_game_that_is_too_long_for_a_qr_code_says_so() {
    let record = |moves| format!("(;GM[1]SZ[19]{})", ";B[];W[]".repeat(moves));
    for (moves, fits) in [(340, true), (400, false)] {
        let player = Driver::opening(&record(moves));
        player.run(Command::ShowQrCode);
        assert_eq!(player.shows("Scan it with a phone. The text is the game as SGF."), fits);
    }
}

/// The controls that are too small for a finger, or reach past the side of the screen.
fn faulty_controls(player: &Driver) -> Vec<String> {
    use AccessibleRole::*;
    let screen = player.window().window().size();
    let is_control = |it: &ElementHandle| {
        let is_point = it.type_name().is_some_and(|name| name == "Sprite");
        matches!(it.accessible_role(), Some(Button | RadioButton | Switch | Tab | Slider))
            && !is_point
    };
    let controls = player.window().root_element().query_descendants().match_predicate(is_control);
    let faults = controls.find_all().into_iter().filter_map(|control| {
        let (place, size) = (control.absolute_position(), control.size());
        let fits = place.x >= 0.0 && place.x + size.width <= screen.width as f32;
        (size.width.min(size.height) < 43.9 || !fits)
            .then(|| format!("{:?} {size:?} at {place:?}", control.accessible_label()))
    });
    faults.collect()
}

#[test]
fn every_screen_has_room_for_a_finger_and_back_and_home_in_one_corner() {
    let player = Driver::with("touch.mode = 'on'\ngame = 'go'\nwindow.new_game_details = true");
    // An action reaches a control that would have to be scrolled to.
    let act = |labels: &str| {
        for label in labels.split(" > ") {
            player.find(label).invoke_accessible_default_action();
            player.pass_time(Duration::from_millis(500));
        }
    };
    let tour = [
        "Home",
        "Go",
        "Back > More",
        "Open…",
        "Home > Settings",
        "Touch",
        "General",
        "Engines",
        "Home > Library",
        "Home > Learn",
        "Home > Analyse",
        "More > Editing tools",
        "Back > More > Information",
        "Home > Continue",
    ];
    let mut faults = Vec::new();
    for (long, short) in [(480, 320), (800, 480), (1024, 600), (1280, 800)] {
        for (width, height) in [(long, short), (short, long)] {
            player.resize(width, height);
            for steps in tour {
                act(steps);
                let corner = ["Back", "Home"].map(|label| centre(&player.find(label)));
                let [x, y] = [width, height].map(|side| side as f32 - 26.0);
                assert!(corner[1] == LogicalPosition::new(x, y) && corner[0].y == y, "{steps}");
                let found = faulty_controls(&player).into_iter();
                faults.extend(found.map(|fault| format!("{width}x{height}, {steps}: {fault}")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_double_tap_on_the_winning_stone_neither_undoes_it_nor_starts_a_rematch() {
    let player = touching("touch.across = true");
    player.play("h8 a1 i8 a2 j8 a3 k8 a4");
    player.tap("l8");
    let button = centre(&player.find("Place l8"));
    for _ in 0..2 {
        player.finger(0, Contact::Down(button));
        player.finger(0, Contact::Up);
        player.pass_time(Duration::from_millis(200));
    }
    assert_eq!((player.status().as_str(), player.stones().len()), ("Black wins", 9));
    player.pass_time(Duration::from_millis(300));
    player.tap("Rematch");
    assert!(player.stones().is_empty());
}

#[test]
fn a_double_tap_on_the_summary_opens_it_once() {
    let player = touching("");
    player.tap("New game");
    player.pass_time(Duration::from_millis(500));
    let button = centre(&player.find("Rules, colour and time"));
    for _ in 0..2 {
        player.finger(0, Contact::Down(button));
        player.finger(0, Contact::Up);
        player.pass_time(Duration::from_millis(200));
    }
    assert!(player.shows("Renju"));
}
