use slint::LogicalPosition;
use slint::platform::WindowEvent;
use tengen::app::Sound;

use crate::driver::{Driver, FRIENDS};

fn between(from: LogicalPosition, to: LogicalPosition, share: f32) -> LogicalPosition {
    LogicalPosition::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
}

#[test]
fn a_click_snaps_to_the_nearest_point() {
    let player = Driver::with(FRIENDS);
    player.click_at(between(player.position_of("h8"), player.position_of("i9"), 0.6));
    assert_eq!(player.stones(), ["i9, black"]);
}

#[test]
fn a_click_off_the_grid_or_a_drag_away_places_nothing() {
    let player = Driver::with(FRIENDS);
    player.click_at(between(player.position_of("b8"), player.position_of("a8"), 1.7));
    player.drag(player.position_of("h8"), player.position_of("i8"));
    player.drag(player.position_of("c3"), LogicalPosition::new(1100.0, 400.0));
    assert_eq!((player.stones().len(), player.take_sounds()), (0, vec![]));
}

#[test]
fn a_double_click_places_one_stone_even_when_it_slips() {
    let player = Driver::with(FRIENDS);
    let (h8, i8) = (player.position_of("h8"), player.position_of("i8"));
    player.click_at(between(h8, i8, 0.46));
    player.drag(between(h8, i8, 0.54), between(h8, i8, 0.54));
    assert_eq!(
        (player.stones(), player.take_sounds()),
        (vec!["h8, black".into()], vec![Sound::Stone])
    );
    player.drag(i8, i8);
    assert_eq!(player.stones().len(), 2, "a quick click elsewhere is a move");
}

#[test]
fn an_occupied_point_has_no_ghost_and_answers_a_click() {
    let player = Driver::with(FRIENDS);
    player.play("h8");
    for (name, has_ghost) in [("i9", true), ("h8", false)] {
        player.send(WindowEvent::PointerMoved { position: player.position_of(name) });
        assert_eq!(
            (player.board().get_aim().ghost, player.board().get_aim().boxed),
            (has_ghost, has_ghost)
        );
    }
    player.play("h8");
    assert_eq!(
        (player.notice(), player.take_sounds()),
        ("That point is taken".into(), vec![Sound::Stone, Sound::Refusal])
    );
}

#[test]
fn once_the_keys_are_in_use_enter_plays_where_the_ghost_is() {
    let player = Driver::with(FRIENDS);
    for name in ["c3", "l4"] {
        player.send(WindowEvent::PointerMoved { position: player.position_of(name) });
        player.press(slint::platform::Key::Return);
    }
    assert_eq!(player.stones(), ["h8, black", "l4, white"]);
}
