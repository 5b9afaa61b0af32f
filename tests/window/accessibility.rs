//! Contrast, text size, motion, the focus and languages.

use std::time::Duration;

use slint::platform::Key;
use slint::{Color, ComponentHandle, PhysicalSize};
use tengen::window::Monitor;
use tengen::window::ui::{Overlay, Theme, Tone};

use crate::driver::{Driver, FRIENDS};

/// As WCAG 2 defines it.
fn contrast(one: Color, other: Color) -> f32 {
    let linear = |part: u8| match f32::from(part) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    let [one, other] = [one, other].map(|it| {
        0.2126 * linear(it.red()) + 0.7152 * linear(it.green()) + 0.0722 * linear(it.blue()) + 0.05
    });
    one.max(other) / one.min(other)
}

#[test]
fn every_ink_stands_out_from_every_ground() {
    for scheme in ["dark", "light"] {
        for (is_high, least) in [(false, 4.5), (true, 7.0)] {
            let settings = format!("theme = '{scheme}'\naccessibility.high_contrast = {is_high}");
            let player = Driver::with(&settings);
            let it = player.window().global::<Theme>();
            assert_eq!(it.get_dark(), scheme == "dark");
            let inks = [it.get_text(), it.get_muted(), it.get_accent_text(), it.get_danger()];
            let grounds = [it.get_base(), it.get_surface(), it.get_raised(), it.get_hovered()];
            let tones =
                [Tone::Plain, Tone::Best, Tone::Good, Tone::Doubtful, Tone::Bad, Tone::Worst];
            let fills = tones.map(|tone| it.invoke_colour_of(tone));
            let fills = fills.into_iter().chain([it.get_accent(), it.get_accent_hovered()]);
            let pairs = inks.into_iter().flat_map(|ink| grounds.map(|ground| (ink, ground)));
            for (ink, ground) in pairs.chain(fills.map(|fill| (it.get_on_accent(), fill))) {
                assert!(contrast(ink, ground) >= least, "{ink} on {ground} with {settings}");
            }
        }
    }
}

#[test]
fn larger_text_scales_the_window_as_far_as_the_screen_allows_and_is_found_again() {
    let mut player = Driver::unlaunched(FRIENDS);
    player.monitor = |_| Some(Monitor { size: Some(PhysicalSize::new(1366, 780)), scale: 1.0 });
    player.launch(None);
    let shape =
        |it: &Driver| (it.window().window().scale_factor(), it.window().window().size().width);
    player.resize(1000, 700);
    player.click("Settings > General > 150%");
    assert_eq!(shape(&player), (1.5, 1366));
    player.click("200%");
    assert_eq!(shape(&player), (1.75, 1366));
    player.press(Key::Escape);
    player.play("h8");

    player.launch(None);
    assert_eq!((shape(&player).0, player.stones()), (1.75, vec!["h8, black".into()]));
}

#[test]
fn with_reduced_motion_a_stone_is_there_at_once() {
    for is_reduced in [false, true] {
        let player = Driver::with(&format!("{FRIENDS}accessibility.reduced_motion = {is_reduced}"));
        player.press(Key::Return);
        let at_once = player.screenshot();
        player.pass_time(Duration::from_millis(300));
        assert_eq!(at_once == player.screenshot(), is_reduced);
    }
}

#[test]
fn a_dialog_gives_the_focus_back_to_its_button_unless_it_starts_a_game() {
    let player = Driver::with(FRIENDS);
    // Before the board come the six places, More and Resign.
    (0..9).for_each(|_| player.press(Key::Backtab));
    [Key::Return, Key::Escape, Key::Return].into_iter().for_each(|key| player.press(key));
    assert_eq!(player.overlay(), Overlay::NewGame);
    [Key::Return; 2].into_iter().for_each(|key| player.press(key));
    assert_eq!(player.stones(), ["h8, black"]);
}

#[test]
fn the_shortcuts_are_listed_and_keys_scroll_them() {
    let player = Driver::with("");
    player.click("Help > Keyboard shortcuts");
    assert!(player.shows("Next control: Tab") && !player.shows("About Tengen: Shift+F1"));
    (0..9).for_each(|_| player.press(Key::PageDown));
    assert!(player.shows("About Tengen: Shift+F1"));
}

#[test]
fn the_language_follows_the_system_and_changes_at_once() {
    let mut player = Driver::unlaunched("");
    for (locale, name) in [("ko-KR", "오목"), ("ja_JP.UTF-8", "五目並べ")] {
        player.locale = locale;
        player.launch(None);
        assert!(player.shows(name));
    }
    player.click("設定 > 一般 > 한국어");
    assert!(player.shows("설정") && player.shows("오목"));
}

#[test]
fn the_keyboard_plays_a_whole_game_and_starts_the_next() {
    let player = Driver::with(FRIENDS);
    for _ in 0..5 {
        [Key::Return, Key::DownArrow, Key::Space].into_iter().for_each(|key| player.press(key));
        [Key::UpArrow, Key::RightArrow].into_iter().for_each(|key| player.press(key));
    }
    assert_eq!((player.stones().len(), player.status().as_str()), (9, "Black wins"));
    player.control("r");
    assert_eq!(player.stones().len(), 0);
}

#[test]
fn a_comment_in_several_scripts_shows_every_character() {
    let comment = ["Go", "围棋", "\n", "囲碁です", "바둑"];
    let picture = |parts: usize| {
        let player = Driver::opening(&format!("(;GM[4];B[hh]C[{}])", comment[..parts].concat()));
        player.pass_time(Duration::from_secs(1));
        player.screenshot()
    };
    let pictures = [1, 2, 4, 5].map(picture);
    assert!(pictures.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn typing_goes_on_in_the_comment_after_a_dialog() {
    let player = Driver::opening("(;GM[4];B[hh])");
    player.click("Comment");
    player.press(Key::F1);
    player.press(Key::Escape);
    player.press("a");
    assert_eq!(player.find("Comment").accessible_value().unwrap(), "a");
}

#[test]
fn help_is_at_hand_in_a_lesson_and_the_lesson_leads_to_its_game() {
    let player = Driver::with("");
    player.press(Key::F2);
    player.click("Go > Capturing stones");
    player.press(Key::F1);
    assert_eq!(player.overlay(), Overlay::Shortcuts);
    player.press(Key::Escape);
    (0..8).for_each(|_| player.press("n"));
    player.click("Start");
    assert!(
        player.shows("J9, empty")
            && !player.shows("K10, empty")
            && player.shows("Level 1 · Playful")
    );
}
