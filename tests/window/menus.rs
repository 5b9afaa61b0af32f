//! The menu bar, context menus, the rail and tooltips.

use std::time::Duration;

use slint::LogicalPosition;
use slint::platform::{Key, PointerEventButton, WindowEvent};
use tengen::window::ui::Overlay;

use crate::driver::{Driver, FRIENDS, centre};

fn right_click(player: &Driver, position: LogicalPosition) {
    let button = PointerEventButton::Right;
    player.send(WindowEvent::PointerMoved { position });
    player.send(WindowEvent::PointerPressed { position, button });
    player.send(WindowEvent::PointerReleased { position, button });
}

#[test]
fn the_keyboard_reaches_every_menu_and_submenu() {
    use Key::{DownArrow, Escape, F10, LeftArrow, Return, RightArrow, UpArrow};
    let player = Driver::with(FRIENDS);
    let press = |keys: &[Key]| keys.iter().for_each(|&key| player.press(key));
    press(&[F10, LeftArrow, UpArrow, Return]);
    assert_eq!(player.overlay(), Overlay::About);
    press(&[
        Escape, F10, RightArrow, RightArrow, RightArrow, DownArrow, RightArrow, DownArrow, Return,
    ]);
    assert!(player.shows("Freestyle · 13×13"));
    press(&[F10, Escape, Return]);
    assert_eq!(player.stones(), ["g7, black"]);
}

#[test]
fn the_board_the_tree_and_the_library_have_menus_of_their_own() {
    let player = Driver::opening("(;GM[4];B[hh](;W[ii])(;W[gg]))");
    right_click(&player, centre(&player.find("2 · White g9")));
    player.click("Delete from here");
    assert!(!player.shows("2 · White g9") && player.shows("2 · White i7"));

    right_click(&player, player.position_of("c3"));
    player.click("Board size > 9×9 > Library");
    player.wait_until(|it| it.shows("In the library: 1"));
    let row = player.controls().into_iter().find(|it| it.type_name().is_some_and(|it| it == "Row"));
    right_click(&player, centre(&row.unwrap()));
    assert!(player.app().dialogs().menu().is_some());
    player.click("Delete");
    assert!(player.shows("In the library: 0"));
}

#[test]
fn an_icon_tells_its_name_and_its_keys_after_a_moment() {
    let player = Driver::with("");
    player.send(WindowEvent::PointerMoved { position: centre(&player.find("Pause")) });
    assert!(!player.shows("Pause (Ctrl+P)"));
    player.pass_time(Duration::from_millis(600));
    assert!(player.shows("Pause (Ctrl+P)"));
    player.send(WindowEvent::PointerMoved { position: player.position_of("h8") });
    assert!(!player.shows("Pause (Ctrl+P)"));
}

#[test]
fn the_places_are_one_click_apart_with_the_rail_out_or_folded() {
    for (width, height) in [(1200, 800), (640, 400)] {
        let player = Driver::with(FRIENDS);
        player.resize(width, height);
        player.play("h8");
        for (place, overlay) in [
            ("Library", Overlay::Library),
            ("Settings", Overlay::Settings),
            ("Learn", Overlay::Learn),
        ] {
            player.click(place);
            assert_eq!(player.overlay(), overlay);
        }
        player.click("Analyse > Play");
        assert_eq!((player.overlay(), player.status()), (Overlay::None, "White to move".into()));
    }
}

#[test]
fn no_menu_hides_in_the_corner_of_a_touch_screen() {
    let player = Driver::with("touch.mode = 'on'");
    let before = player.screenshot();
    player.click_at(LogicalPosition::default());
    assert!(player.screenshot() == before);
}

#[test]
fn the_five_lights_up_stone_by_stone_unless_motion_is_reduced() {
    for is_reduced in [false, true] {
        let player = Driver::with(&format!("{FRIENDS}accessibility.reduced_motion = {is_reduced}"));
        player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
        let lit = |after: u64| {
            player.pass_time(Duration::from_millis(after));
            player.screenshot().pixels().filter(|pixel| pixel.0[..3] == [0xff, 0xd7, 0x5e]).count()
        };
        let counts = [0, 250, 1000].map(lit);
        assert!(counts[2] > 500);
        assert_eq!(counts[0] < counts[1] && counts[1] < counts[2], !is_reduced, "{counts:?}");
    }
}

#[test]
fn the_keys_still_work_after_a_menu_and_after_scrolling_a_sheet() {
    let player = Driver::with("window.new_game_details = true\nwindow.height = 500");
    player.click("File > Library");
    player.press("a");
    player.click("Game");
    [Key::Escape.into(), 'b'].into_iter().for_each(|key: char| player.press(key));
    assert_eq!(player.find("Search").accessible_value().unwrap(), "ab");

    player.control("n");
    player.click("Go");
    let position = centre(&player.find("Computer"));
    player.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: -2000.0 });
    player.pass_time(Duration::from_secs(1));
    assert!(!player.shows("Computer"));
    player.press(Key::Escape);
    assert_eq!(player.overlay(), Overlay::None);
}
