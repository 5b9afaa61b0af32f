//! Connects the markup's callbacks to the app.

use slint::{CloseRequestResponse, ComponentHandle};

use super::browser::Browser;
use super::choosing::Purpose;
use super::session::Seek;
use super::state::{App, Handle};
use super::ui::{
    BoardAdapter, EngineAdapter, FilesAdapter, InfoAdapter, LearnAdapter, LibraryAdapter,
    ListAdapter, LobbyAdapter, MainWindow, MovesAdapter, NewGameAdapter, OpeningsAdapter, Overlay,
    PinAdapter, PlayOnAdapter, ReviewAdapter, SettingsAdapter, Shell, StudyAdapter, TreeAdapter,
};
use super::view;
use super::view::options::Listed;
use crate::store::Wish;

/// A callback that runs `$body` inside [`Handle::update`].
macro_rules! updating {
    ($handle:expr, |$app:ident $(, $argument:ident)*| $body:expr) => {{
        let handle = Handle::clone($handle);
        move |$($argument),*| handle.update(|$app: &mut App| $body)
    }};
}

/// The same, behind the PIN.
macro_rules! guarded {
    ($handle:expr, |$app:ident $(, $argument:ident)*| $body:expr) => {
        updating!($handle, |app $(, $argument)*| app.guarded(move |$app: &mut App| $body))
    };
}

pub fn connect(window: &MainWindow, handle: &Handle) {
    window.on_resized(updating!(handle, |app| app.resized()));
    let quit = updating!(handle, |app| app.quit());
    window.window().on_close_requested(move || {
        quit();
        CloseRequestResponse::KeepWindowShown
    });

    let shell = window.global::<Shell>();
    shell.on_run(updating!(handle, |app, command| app.run(command)));
    shell.on_open_recent(guarded!(handle, |app, place| app.open_recent(index(place))));
    shell.on_resize(updating!(handle, |app, preset| app.resize(preset)));
    shell.on_wake(updating!(handle, |_app| ()));

    connect_board(window, handle);
    connect_settings(window, handle);
    connect_engine(window, handle);
    connect_study(window, handle);
    connect_coach(window, handle);
    connect_lobby(window, handle);
    connect_files(window, handle);
}

fn connect_lobby(window: &MainWindow, handle: &Handle) {
    let lobby = window.global::<LobbyAdapter>();
    lobby.on_choose(updating!(handle, |app, place| {
        app.lobby.iter_mut().for_each(|lobby| lobby.choose(index(place)));
    }));
    lobby.on_code_typed(updating!(handle, |app| app.code_typed()));
    lobby.on_proceed(updating!(handle, |app| app.proceed_in_lobby()));
}

fn connect_board(window: &MainWindow, handle: &Handle) {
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
        if let Some(point) = app.views.board.point_of_cell(app.session.shown().size(), index(cell))
        {
            app.activate(point);
        }
    }));
    board.on_wheeled(updating!(handle, |app, steps| app.seek(Seek::By(steps as isize))));

    let openings = window.global::<OpeningsAdapter>();
    openings.on_choose(updating!(handle, |app, place| app.choose(index(place))));
    openings.on_start(updating!(handle, |app, place| app.start_from_opening(index(place))));

    let moves = window.global::<MovesAdapter>();
    moves.on_show(updating!(handle, |app, number| app.seek(Seek::Move(index(number)))));
}

fn connect_settings(window: &MainWindow, handle: &Handle) {
    let new_game = window.global::<NewGameAdapter>();
    new_game.on_edited(updating!(handle, |app| app.draft_edited()));
    new_game.on_start(updating!(handle, |app| app.start_game()));

    let settings = window.global::<SettingsAdapter>();
    settings.on_edited(guarded!(handle, |app| app.settings_edited()));
    settings.on_size_edited(updating!(handle, |app, side| app.set_side(side)));
    settings.on_level_edited(updating!(handle, |app, place| app.set_level(Listed::at(place))));
    settings.on_choose_size(guarded!(handle, |app, place| app.choose_size(index(place))));
    settings.on_choose_background(guarded!(handle, |app, place| app.choose_background(place)));
    settings.on_type_colour(updating!(handle, |app, code| app.type_colour(&code)));
    settings.on_pick_picture(updating!(handle, |app| app.pick_picture()));
    settings.on_screen_edited(updating!(handle, |app| {
        app.try_screen(view::settings::read_screen(&app.window, app.settings.screen));
    }));
    settings.on_change_pin(updating!(handle, |app| app.change_pin()));
    window.global::<PinAdapter>().on_pressed(updating!(handle, |app, key| app.press_pin_key(&key)));
    settings.on_reset(updating!(handle, |app| app.reset_settings()));
    settings.on_swatch_resized(updating!(handle, |app, pixels| {
        app.views.swatch_side = pixels.unsigned_abs();
        app.settings_are_stale = true;
    }));
}

fn connect_engine(window: &MainWindow, handle: &Handle) {
    let settings = window.global::<SettingsAdapter>();
    settings.on_edit_engine(guarded!(handle, |app, place| app.edit_engine(index(place))));
    settings.on_pick_network(updating!(handle, |app| {
        view::engine::return_to_settings(&app.window);
        app.choose_file(Purpose::Network);
    }));
    settings.on_drop_network(updating!(handle, |app| app.set_network(String::new())));
    let engine = window.global::<EngineAdapter>();
    engine.on_browse(updating!(handle, |app| app.choose_file(Purpose::Program)));
    engine.on_edited(updating!(handle, |app| app.engine_edited()));
    engine.on_test(updating!(handle, |app| app.test_engine()));
    engine.on_keep(updating!(handle, |app| app.keep_engine()));
    engine.on_remove(updating!(handle, |app| app.remove_engine()));
}

fn connect_study(window: &MainWindow, handle: &Handle) {
    let study = window.global::<StudyAdapter>();
    study.on_seek(updating!(handle, |app, depth| app.navigate(|it| it.go_to(index(depth)))));
    study.on_comment_typed(updating!(handle, |app| app.comment_typed()));

    let tree = window.global::<TreeAdapter>();
    tree.on_resized(updating!(handle, |app, columns, rows| app
        .views
        .tree
        .resize(index(columns), index(rows))));
    tree.on_panned(updating!(handle, |app, columns, rows| app
        .views
        .tree
        .pan(columns as isize, rows as isize)));
    tree.on_picked(updating!(handle, |app, column, row| {
        let study = app.session.study();
        app.select_node(study.and_then(|it| app.views.tree.node_at(it, index(column), index(row))));
    }));

    let info = window.global::<InfoAdapter>();
    info.on_typed(updating!(handle, |app, name, text| {
        app.edit_info(view::info::typed(&name, &text));
    }));
    info.on_game_chosen(updating!(handle, |app| {
        app.edit_info(view::info::chosen_game(&app.window));
    }));
    info.on_rules_chosen(updating!(handle, |app| {
        app.edit_info(view::info::chosen_rules(&app.window, app.session.terms().rules.kind()));
    }));

    window.global::<ListAdapter>().on_choose(updating!(handle, |app, row| match app.overlay {
        Overlay::Encodings => app.choose_encoding(index(row)),
        _ => app.choose_game(index(row)),
    }));
    window.global::<PlayOnAdapter>().on_start(updating!(handle, |app| {
        let game = app.session.terms().rules.kind();
        app.play_on(view::play_on::read(&app.window, game, &app.settings));
    }));
}

fn connect_coach(window: &MainWindow, handle: &Handle) {
    let review = window.global::<ReviewAdapter>();
    review.on_seek(updating!(handle, |app, moves| app.show_reviewed(index(moves))));

    let learn = window.global::<LearnAdapter>();
    learn.on_start_lesson(updating!(handle, |app, game| app.start_lesson(Listed::at(game))));
    learn.on_start_shelf(
        updating!(handle, |app, shelf, grade| app.start_shelf(Listed::at(shelf), grade as u8))
    );
    learn.on_start_mistakes(updating!(handle, |app| app.start_mistakes()));
}

fn connect_files(window: &MainWindow, handle: &Handle) {
    let files = window.global::<FilesAdapter>();
    files.on_go_up(updating!(handle, |app| app.steer_browser(Browser::go_up)));
    files.on_show_places(updating!(handle, |app| app.show_places()));
    files.on_submit(updating!(handle, |app| app.steer_browser(Browser::submit)));
    files.on_activate(updating!(handle, |app, place| app
        .steer_browser(move |browser, typed| browser.activate(index(place), typed))));

    let library = window.global::<LibraryAdapter>();
    library.on_filtered(updating!(handle, |app| app.filter_library()));
    library.on_open(updating!(handle, |app, row| app.open_entry(index(row), Wish::Resume)));
    library.on_replay(updating!(handle, |app, row| app.open_entry(index(row), Wish::Replay)));
    library.on_delete(guarded!(handle, |app, row| app.delete_entry(index(row))));
    library.on_undo(updating!(handle, |app| app.undo_deletion()));
}

fn index(number: i32) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
