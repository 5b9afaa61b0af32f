use slint::{ComponentHandle, Image, Model, SharedString};
use tr::tr;

use super::options::{self, Listed};
use super::{from_slint, model, painted, to_slint};
use crate::app::ui::{MainWindow, SettingsAdapter, Tick};
use crate::app::wording;
use crate::engine::Program;
use crate::game::{Kind, Level, Terms};
use crate::paint::{self, StoneStyle, Surface};
use crate::store::settings::{
    Accessibility, Background, Coaching, Look, Screen, Settings, Touch, Window, Within,
};
use crate::store::{Home, file_name};

/// The size and the level are those of the game on the board, which may come from a file.
pub fn show(window: &MainWindow, settings: &Settings, terms: &Terms, level: Level, home: &Home) {
    let (adapter, look) = (window.global::<SettingsAdapter>(), &settings.board);
    let sizes = options::sizes(terms.rules.kind(), terms.size, adapter.get_sizes());
    adapter.set_size(terms.size.width().into());
    adapter.set_level(level.place());
    adapter.set_is_go(terms.rules.kind() == Kind::Go);
    adapter.set_adaptive(settings.seating(terms.rules.kind()).adaptive);
    adapter.set_resigns(settings.go.resigns);
    adapter.set_network(settings.go.network().map(file_name).unwrap_or_default().into());
    adapter.set_engines(model(settings.engines.iter().map(|it| wording::label(&it.name).into())));
    adapter.set_warnings(settings.coach.warnings);
    let analysts = analysts(settings);
    adapter.set_analyst(
        analysts.iter().position(|&it| it == settings.coach.engine).unwrap_or(0) as i32
    );
    let label =
        |name: &str| if name.is_empty() { "Tengen".into() } else { wording::label(name).into() };
    let labels: Vec<SharedString> = analysts.into_iter().map(label).collect();
    // A new model makes new buttons.
    if !adapter.get_analysts().iter().eq(labels.iter().cloned()) {
        adapter.set_analysts(model(labels));
    }
    adapter.set_board_only(settings.window.board_only);
    adapter.set_stone_style(look.stones.place());
    adapter.set_picture_fit(look.picture_fit.place());
    adapter.set_colour(to_slint(look.colour));
    adapter.set_colour_code(look.colour.to_string().into());
    adapter.set_coordinates(look.coordinates);
    adapter.set_move_numbers(look.move_numbers);
    adapter.set_shows_colour(look.background == Background::Colour);
    adapter.set_shows_picture(look.background == Background::Picture);
    adapter.set_sound(settings.sound);
    adapter.set_volume(settings.volume.get());
    adapter.set_touch_mode(settings.touch.mode.place());
    adapter.set_direct(settings.touch.direct);
    adapter.set_across(settings.touch.across);
    adapter.set_rotation(settings.screen.rotation.place());
    adapter.set_scale(settings.screen.scale.place());
    adapter.set_blank_time(settings.screen.blank_minutes.place());
    adapter.set_has_pin(settings.pin.is_set());
    adapter.set_undo_limit(settings.undo_limit.place());
    adapter.set_language(settings.language.place());
    adapter.set_theme(settings.theme.place());
    adapter.set_text_size(settings.accessibility.text_size.place());
    adapter.set_high_contrast(settings.accessibility.high_contrast);
    adapter.set_reduced_motion(settings.accessibility.reduced_motion);
    adapter.set_settings_path(home.settings().display().to_string().into());
    adapter.set_games_path(home.games().display().to_string().into());

    let tick = |label: String, checked| Tick { label: label.into(), checked };
    let presets = sizes
        .presets
        .iter()
        .zip(0..)
        .map(|(side, place)| tick(format!("{side}×{side}"), place == sizes.place));
    adapter.set_size_ticks(model(presets.chain([tick(tr!("Other…"), sizes.place < 0)])));
    adapter.set_sizes(sizes);
    adapter.set_background_count(Background::ALL.len() as i32);
    adapter.set_backgrounds(model(
        Background::ALL.iter().map(|&it| tick(it.label(), it == look.background)),
    ));
}

/// Tengen, which has no name here, and the Go engines.
fn analysts(settings: &Settings) -> Vec<&str> {
    let engines = settings.engines.iter().filter(|it| it.game == Kind::Go);
    [""].into_iter().chain(engines.map(|it| it.name.as_str())).collect()
}

pub fn show_installed(window: &MainWindow, programs: &[Program]) {
    let names = programs.iter().map(|program| program.name.as_str().into());
    window.global::<SettingsAdapter>().set_installed(model(names));
}

pub fn show_network_remark(window: &MainWindow, remark: &str) {
    window.global::<SettingsAdapter>().set_network_remark(remark.into());
}

pub fn show_swatches(
    window: &MainWindow,
    surfaces: impl Iterator<Item = Option<Surface>>,
    style: StoneStyle,
    side: u32,
) {
    let (scale, behind) =
        (window.get_canvas().scale, from_slint(window.get_canvas().behind_stones));
    let swatch = |surface: Option<Surface>| {
        surface.map_or_else(Image::default, |it| {
            painted(side, side, |canvas| paint::swatch(canvas, &it, style, scale, behind))
        })
    };
    window.global::<SettingsAdapter>().set_swatches(model(surfaces.map(swatch)));
}

/// `shown`, with the values that the controls now hold.
pub fn read(window: &MainWindow, game: Kind, shown: &Settings) -> Settings {
    let (adapter, mut shown) = (window.global::<SettingsAdapter>(), shown.clone());
    shown.seating_mut(game).adaptive = adapter.get_adaptive();
    shown.go.resigns = adapter.get_resigns();
    let engine = analysts(&shown).get(adapter.get_analyst() as usize).map(|&it| it.into());
    shown.coach = Coaching { warnings: adapter.get_warnings(), engine: engine.unwrap_or_default() };
    Settings {
        language: Listed::at(adapter.get_language()),
        theme: Listed::at(adapter.get_theme()),
        accessibility: Accessibility {
            text_size: Listed::at(adapter.get_text_size()),
            high_contrast: adapter.get_high_contrast(),
            reduced_motion: adapter.get_reduced_motion(),
        },
        sound: adapter.get_sound(),
        volume: Within::clamped(adapter.get_volume()),
        touch: Touch {
            mode: Listed::at(adapter.get_touch_mode()),
            direct: adapter.get_direct(),
            across: adapter.get_across(),
        },
        screen: Screen { blank_minutes: Listed::at(adapter.get_blank_time()), ..shown.screen },
        undo_limit: Listed::at(adapter.get_undo_limit()),
        board: Look {
            background: shown.board.background,
            colour: from_slint(adapter.get_colour()),
            picture_fit: Listed::at(adapter.get_picture_fit()),
            stones: Listed::at(adapter.get_stone_style()),
            coordinates: adapter.get_coordinates(),
            move_numbers: adapter.get_move_numbers(),
        },
        window: Window { board_only: adapter.get_board_only(), ..shown.window },
        ..shown
    }
}

/// The rotation and the scale, which are tried before they become settings.
pub fn read_screen(window: &MainWindow, shown: Screen) -> Screen {
    let adapter = window.global::<SettingsAdapter>();
    Screen {
        rotation: Listed::at(adapter.get_rotation()),
        scale: Listed::at(adapter.get_scale()),
        ..shown
    }
}
