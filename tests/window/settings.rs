use std::fs;
use std::time::Duration;

use slint::platform::Key;
use slint::{ComponentHandle, LogicalSize, Model};
use tengen::window::ui::MenuAdapter;

use crate::driver::{Driver, FRIENDS};

const CLASSIC: [u8; 3] = [210, 180, 140];

fn choose_picture(player: &Driver, name: &str) {
    player.click("Picture…");
    player.fill("File name or path", player.path(name).to_str().unwrap());
    player.click("Open");
}

/// Whether there is ink to the left of a plain board's middle rows.
fn has_coordinates(player: &Driver) -> bool {
    let surface = player.board().get_surface().to_rgb8().unwrap();
    let margin = player.board().get_metrics().left as usize;
    let rows = surface.as_slice().chunks(surface.width() as usize).skip(100).take(100);
    rows.flat_map(|row| &row[..margin]).any(|pixel| [pixel.r, pixel.g, pixel.b] != CLASSIC)
}

#[test]
fn changes_apply_at_once_and_are_found_again() {
    let mut player = Driver::with(FRIENDS);
    player.click("Settings > 19×19 > Classic");
    assert!(has_coordinates(&player));
    player.click("Coordinates > Sound");
    assert_eq!(player.background(), CLASSIC);
    player.press(Key::Escape);
    player.play("s19");
    player.window().window().set_size(LogicalSize::new(900.0, 620.0));
    player.pass_time(Duration::from_secs(1));

    player.launch(None);
    assert_eq!((player.stones(), player.background()), (vec!["s19, black".into()], CLASSIC));
    assert_eq!((has_coordinates(&player), player.take_sounds()), (false, vec![]));
    assert_eq!(player.window().window().size().width, 900);
}

#[test]
fn a_game_replaced_by_a_new_size_is_kept_and_one_click_brings_it_back() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8 i9");
    player.click("Settings > 9×9 > Other… > Decrease Board size");
    assert_eq!(player.board().get_cells().row_count(), 64);
    player.click("Bring it back");
    assert_eq!(player.stones(), ["i9, white", "h8, black"]);
    player.quit();
    assert!(matches!(&player.kept_games()[..], [game] if game.contains("W[ig]")));
}

#[test]
fn the_menu_ticks_exactly_the_chosen_size_and_background() {
    let player = Driver::with(FRIENDS);
    player.click(
        "View > Background > Cream > View > Background > Classic > View > Board size > 13×13",
    );
    for (submenu, chosen) in [("View > Board size", "13×13"), ("Background", "Classic")] {
        player.click(submenu);
        let rows = player.window().global::<MenuAdapter>().get_sub_rows();
        assert!(rows.iter().filter(|row| row.checked).map(|row| row.label).eq([chosen]));
    }
    player.press(Key::Escape);
    assert_eq!((player.background(), player.board().get_cells().row_count()), (CLASSIC, 169));
}

#[test]
fn any_colour_can_be_typed() {
    let player = Driver::with("");
    player.click("Settings > Colour…");
    player.fill("Colour code", "#102030");
    assert_eq!(player.background(), [0x10, 0x20, 0x30]);
}

#[test]
fn a_picture_outlives_its_original_and_a_bad_one_changes_nothing() {
    let mut player = Driver::with("board.background = 'classic'");
    fs::write(player.path("broken.png"), "no picture").unwrap();
    image::RgbImage::from_pixel(30, 20, image::Rgb([200, 220, 240]))
        .save(player.path("sky.bmp"))
        .unwrap();
    player.click("Settings");
    for (name, cause) in [("broken.png", "not a PNG"), ("absent.png", "no such file")] {
        choose_picture(&player, name);
        player.await_notice(cause);
        assert_eq!(player.background(), CLASSIC);
    }
    choose_picture(&player, "sky.bmp");
    player.wait_until(|player| player.shows("Tile"));

    fs::remove_file(player.path("sky.bmp")).unwrap();
    player.launch(None);
    assert_eq!(player.background(), [200, 220, 240]);

    player.quit();
    fs::remove_file(player.path("background.png")).unwrap();
    player.launch(None);
    assert_eq!(player.notice(), "Cannot use background.png: there is no such file or folder");
}

#[test]
fn the_language_follows_the_system_and_switches_live() {
    let mut player = Driver::unlaunched("gomoku.size = 3");
    player.locale = "zh-CN";
    player.launch(None);
    assert!(player.shows("h8，空") && player.shows("悔棋") && player.status() == "轮到你了");
    assert!(player.notice().contains("已恢复默认：gomoku.size"));
    player.click("知道了 > 设置 > 通用 > English");
    assert!(player.shows("h8, empty") && player.shows("Undo") && player.status() == "Your move");
}

#[test]
fn reset_restores_the_defaults_and_keeps_the_game() {
    let mut player = Driver::with(
        "theme = 'light'\n[board]\nbackground = 'classic'\n[gomoku]\nsize = 9\nopponent = 'friend'",
    );
    player.play("e5");
    player.click("Settings > General > Reset to defaults");
    assert!(player.background() != CLASSIC && player.board().get_cells().row_count() == 225);
    player.quit();
    let written = fs::read_to_string(player.path("settings.toml")).unwrap();
    assert!(
        written.contains("theme = \"dark\"") && written.contains("opponent = \"computer\""),
        "{written}"
    );
    assert_eq!(player.kept_games().len(), 1);
}

#[test]
fn about_shows_the_version_and_credits_slint() {
    let player = Driver::with("");
    player.click("Help > About Tengen");
    assert!(
        player.shows(concat!("Tengen ", env!("CARGO_PKG_VERSION")))
            && player.shows("#MadeWithSlint")
    );
}
