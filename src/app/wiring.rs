//! Connects the markup's callbacks to the app.

use slint::ComponentHandle;

use super::browser::Browser;
use super::state::{App, Handle};
use super::ui::{
    BoardAdapter, FilesAdapter, MainWindow, MovesAdapter, NewGameAdapter, SettingsAdapter, Shell,
};
use super::view::options::Listed;

/// A callback that runs `$body` inside [`Handle::update`].
macro_rules! updating {
    ($handle:expr, |$app:ident $(, $argument:ident)*| $body:expr) => {{
        let handle = Handle::clone($handle);
        move |$($argument),*| handle.update(|$app: &mut App| $body)
    }};
}

pub fn connect(window: &MainWindow, handle: &Handle) {
    window.on_resized(updating!(handle, |app| app.resized()));

    let shell = window.global::<Shell>();
    shell.on_run(updating!(handle, |app, command| app.run(command)));
    shell.on_resize(updating!(handle, |app, preset| app.resize(preset)));
    shell.on_wake(updating!(handle, |_app| ()));

    let board = window.global::<BoardAdapter>();
    board.on_pointed(
        updating!(handle, |app, gesture, board, pointer| app.point(gesture, board, pointer))
    );
    board.on_step_cursor(updating!(handle, |app, dx, dy| app.step_cursor(dx, dy)));
    board.on_activate_cursor(updating!(handle, |app| {
        let cursor = app.pointer.step(0, 0);
        app.activate(cursor);
    }));
    board.on_activated(updating!(handle, |app, cell| {
        if let Some(point) = app.session.shown().size().points().nth(index(cell)) {
            app.activate(point);
        }
    }));

    window
        .global::<MovesAdapter>()
        .on_show(updating!(handle, |app, number| app.show_move(index(number))));

    let new_game = window.global::<NewGameAdapter>();
    new_game.on_edited(updating!(handle, |app| app.draft_edited()));
    new_game.on_start(updating!(handle, |app| app.start_game()));

    let settings = window.global::<SettingsAdapter>();
    settings.on_edited(updating!(handle, |app| app.settings_edited()));
    settings.on_size_edited(updating!(handle, |app, side| app.set_side(side)));
    settings.on_level_edited(updating!(handle, |app, place| app.set_level(Listed::at(place))));
    settings.on_choose_size(updating!(handle, |app, place| app.choose_size(index(place))));
    settings.on_choose_background(updating!(handle, |app, place| app.choose_background(place)));
    settings.on_type_colour(updating!(handle, |app, code| app.type_colour(&code)));
    settings.on_pick_picture(updating!(handle, |app| app.pick_picture()));
    settings.on_reset(updating!(handle, |app| app.reset_settings()));
    settings.on_swatch_resized(updating!(handle, |app, pixels| {
        app.views.swatch_side = pixels.unsigned_abs();
        app.settings_are_stale = true;
    }));

    let files = window.global::<FilesAdapter>();
    files.on_go_up(updating!(handle, |app| app.steer_browser(Browser::go_up)));
    files.on_submit(updating!(handle, |app| app.steer_browser(Browser::submit)));
    files.on_activate(updating!(handle, |app, place| app
        .steer_browser(|browser, typed| browser.activate(index(place), typed))));
}

fn index(number: i32) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
