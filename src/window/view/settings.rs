use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use slint::{ComponentHandle, Image, Model, SharedString};
use tr::tr;

use super::options::{self, Indexed};
use super::pictures::{from_slint, painted, to_slint};
use super::rows::{changed, index, model};
use crate::app::labels::Listed;
use crate::app::preferences::{SettingsInput, engines_on_offer};
use crate::app::{App, Command, Dialog, DialogInput, FilePurpose, Input, wording};
use crate::board::Size;
use crate::engine::Program;
use crate::game::{Kind, Level};
use crate::paint;
use crate::store::file_name;
use crate::store::settings::{
    Accessibility, Background, Coaching, Look, Screen, Settings, Theme, Touch, Window, Within,
};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{self, MainWindow, Scheme, SettingsAdapter, Tick};

const PLAY_TAB: i32 = 1;

/// The dialog, the View menu and the theme.
pub struct SettingsView {
    /// In physical pixels, as the markup last reported it.
    swatch_side: Rc<Cell<u32>>,
    shown: Option<Shown>,
}

/// All that the controls depend on. Their swatches are costly to paint.
#[derive(PartialEq)]
struct Shown {
    settings: u64,
    /// A control that asked for the PIN in vain has to be set back.
    dialogs: u64,
    game: (Kind, Size, Level),
    swatch_side: u32,
}

impl SettingsView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let swatch_side = Rc::new(Cell::new(0));
        let reported = Rc::clone(&swatch_side);
        window.global::<SettingsAdapter>().on_swatch_resized(sending!(sender, |pixels| {
            reported.set(i32::unsigned_abs(pixels));
            Input::Wake
        }));
        connect(window, sender);
        Self { swatch_side, shown: None }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let (adapter, terms) = (window.global::<SettingsAdapter>(), app.mode().terms());
        adapter.set_network_remark(app.preferences().network_remark().into());
        let shown = Shown {
            settings: app.settings_revision(),
            dialogs: app.dialogs().revision(),
            game: (terms.rules.kind(), terms.size, level(app)),
            swatch_side: self.swatch_side.get(),
        };
        if !changed(&mut self.shown, shown) {
            return;
        }
        show_theme(window, app.settings());
        show(window, app);
        match app.dialogs().shown() {
            Some(Dialog::Settings) => {
                let installed = engines_on_offer(app.settings());
                adapter.set_installed(model(installed.iter().map(|it| it.name.as_str().into())));
                show_swatches(window, app, self.swatch_side.get());
            }
            // The dialog opens again on the tab that these were opened from.
            Some(Dialog::Engine(_)) => adapter.set_first_tab(PLAY_TAB),
            Some(Dialog::Files(it)) if it.listing().purpose == FilePurpose::Network => {
                adapter.set_first_tab(PLAY_TAB);
            }
            _ => {}
        }
    }
}

fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<SettingsAdapter>();
    adapter.on_edited(sending!(sender, window, |app, window| {
        let edited = read(window, app.mode().terms().rules.kind(), app.settings());
        Some(SettingsInput::Edited(Box::new(edited)))
    }));
    adapter.on_size_edited(sending!(sender, |side| SettingsInput::SetSide(side)));
    adapter.on_level_edited(sending!(sender, |level| SettingsInput::SetLevel(Indexed::at(level))));
    // The last item of the menu's list leads to the dialog.
    adapter.on_choose_size(sending!(sender, window, |app, window, item| {
        let preset = options::preset_sides(app.mode().terms().rules.kind()).get(index(item));
        window.global::<SettingsAdapter>().set_asks_other_size(preset.is_none());
        Some(preset.map_or(Input::from(Command::Settings), |&it| SettingsInput::SetSide(it).into()))
    }));
    adapter.on_choose_background(sending!(sender, |item| SettingsInput::ChooseBackground(
        Indexed::at(item)
    )));
    adapter.on_type_colour(sending!(sender, |code| SettingsInput::TypeColour(code.into())));
    adapter.on_pick_picture(sending!(sender, || SettingsInput::PickPicture));
    adapter.on_pick_network(sending!(sender, || SettingsInput::PickNetwork));
    adapter.on_drop_network(sending!(sender, || SettingsInput::DropNetwork));
    adapter.on_change_pin(sending!(sender, || SettingsInput::ChangePin));
    adapter.on_reset(sending!(sender, || SettingsInput::Reset));
    adapter
        .on_edit_engine(sending!(sender, window, |app, _, row| Some(edit_engine(app, index(row)))));
    adapter.on_screen_edited(sending!(sender, window, |app, window| {
        Some(DialogInput::TryScreen(read_screen(window, app.settings().screen)))
    }));
}

/// The rows go on through the engines on offer. Any after those is for a new one.
fn edit_engine(app: &App, row: usize) -> SettingsInput {
    let known = &app.settings().engines;
    let mut all = known.iter().cloned().chain(engines_on_offer(app.settings()));
    let blank = || Program::at(app.mode().terms().rules.kind(), Path::new(""), Vec::new());
    SettingsInput::EditEngine(
        all.nth(row).unwrap_or_else(blank),
        (row < known.len()).then_some(row),
    )
}

/// That of the game being played, or else of the next.
fn level(app: &App) -> Level {
    let terms = app.mode().terms();
    let opponent = terms.opponent().filter(|_| app.mode().play().is_some_and(|it| !it.is_over()));
    let playing = opponent.and_then(|stone| terms.players[stone].level());
    playing.unwrap_or(app.settings().seating(terms.rules.kind()).level)
}

fn show_theme(window: &MainWindow, settings: &Settings) {
    window.invoke_select_scheme(match settings.theme {
        Theme::Light => Scheme::Light,
        Theme::Dark => Scheme::Dark,
        Theme::System => Scheme::System,
    });
    let theme = window.global::<ui::Theme>();
    theme.set_high_contrast(settings.accessibility.high_contrast);
    theme.set_reduced_motion(settings.accessibility.reduced_motion);
}

/// The size and the level are those of the game on the board, which may come from a file.
fn show(window: &MainWindow, app: &App) {
    let (settings, terms, home) = (app.settings(), app.mode().terms(), app.store().home());
    let background = app.preferences().background(&settings.board);
    let (adapter, look) = (window.global::<SettingsAdapter>(), &settings.board);
    let sizes = options::sizes(terms.rules.kind(), terms.size, adapter.get_sizes());
    adapter.set_size(terms.size.width().into());
    adapter.set_level(level(app).index());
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
    adapter.set_stone_style(look.stones.index());
    adapter.set_picture_fit(look.picture_fit.index());
    adapter.set_colour(to_slint(look.colour));
    adapter.set_colour_code(look.colour.to_string().into());
    adapter.set_coordinates(look.coordinates);
    adapter.set_move_numbers(look.move_numbers);
    adapter.set_shows_colour(background == Background::Colour);
    adapter.set_shows_picture(background == Background::Picture);
    adapter.set_sound(settings.sound);
    adapter.set_volume(settings.volume.get());
    adapter.set_touch_mode(settings.touch.mode.index());
    adapter.set_direct(settings.touch.direct);
    adapter.set_across(settings.touch.across);
    adapter.set_rotation(settings.screen.rotation.index());
    adapter.set_scale(settings.screen.scale.index());
    adapter.set_blank_time(settings.screen.blank_minutes.index());
    adapter.set_is_device(app.environment().device.is_some());
    adapter.set_has_pin(settings.pin.is_set());
    adapter.set_undo_limit(settings.undo_limit.index());
    adapter.set_language(settings.language.index());
    adapter.set_theme(settings.theme.index());
    adapter.set_text_size(settings.accessibility.text_size.index());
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
        Background::ALL.iter().map(|&it| tick(it.label(), it == background)),
    ));
}

/// Tengen, which has no name here, and the Go engines.
fn analysts(settings: &Settings) -> Vec<&str> {
    let engines = settings.engines.iter().filter(|it| it.game == Kind::Go);
    [""].into_iter().chain(engines.map(|it| it.name.as_str())).collect()
}

fn show_swatches(window: &MainWindow, app: &App, side: u32) {
    if side == 0 {
        return;
    }
    let look = &app.settings().board;
    let (scale, behind) =
        (window.get_canvas().scale, from_slint(window.get_canvas().behind_stones));
    let swatch = |&background: &Background| {
        app.preferences().surface(background, look).map_or_else(Image::default, |it| {
            painted(side, side, |canvas| paint::swatch(canvas, &it, look.stones, scale, behind))
        })
    };
    window.global::<SettingsAdapter>().set_swatches(model(Background::ALL.iter().map(swatch)));
}

/// `shown`, with the values that the controls now hold.
fn read(window: &MainWindow, game: Kind, shown: &Settings) -> Settings {
    let (adapter, mut shown) = (window.global::<SettingsAdapter>(), shown.clone());
    shown.seating_mut(game).adaptive = adapter.get_adaptive();
    shown.go.resigns = adapter.get_resigns();
    let engine = analysts(&shown).get(adapter.get_analyst() as usize).map(|&it| it.into());
    shown.coach = Coaching { warnings: adapter.get_warnings(), engine: engine.unwrap_or_default() };
    Settings {
        language: Indexed::at(adapter.get_language()),
        theme: Indexed::at(adapter.get_theme()),
        accessibility: Accessibility {
            text_size: Indexed::at(adapter.get_text_size()),
            high_contrast: adapter.get_high_contrast(),
            reduced_motion: adapter.get_reduced_motion(),
        },
        sound: adapter.get_sound(),
        volume: Within::clamped(adapter.get_volume()),
        touch: Touch {
            mode: Indexed::at(adapter.get_touch_mode()),
            direct: adapter.get_direct(),
            across: adapter.get_across(),
        },
        screen: Screen { blank_minutes: Indexed::at(adapter.get_blank_time()), ..shown.screen },
        undo_limit: Indexed::at(adapter.get_undo_limit()),
        board: Look {
            background: shown.board.background,
            colour: from_slint(adapter.get_colour()),
            picture_fit: Indexed::at(adapter.get_picture_fit()),
            stones: Indexed::at(adapter.get_stone_style()),
            coordinates: adapter.get_coordinates(),
            move_numbers: adapter.get_move_numbers(),
        },
        window: Window { board_only: adapter.get_board_only(), ..shown.window },
        ..shown
    }
}

/// The rotation and the scale, which are tried before they become settings.
fn read_screen(window: &MainWindow, shown: Screen) -> Screen {
    let adapter = window.global::<SettingsAdapter>();
    Screen {
        rotation: Indexed::at(adapter.get_rotation()),
        scale: Indexed::at(adapter.get_scale()),
        ..shown
    }
}
