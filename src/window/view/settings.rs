use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use slint::{ComponentHandle, Image};

use super::options::Indexed;
use super::pictures::{from_slint, painted, to_slint};
use super::rows::{changed, index, model};
use crate::app::dialog::settings::Tab;
use crate::app::labels::Listed;
use crate::app::preferences::{SettingsInput, engines_on_offer};
use crate::app::{App, Change, Dialog, DialogInput, Input, wording};
use crate::engine::Program;
use crate::game::GameKind;
use crate::paint;
use crate::store::file_name;
use crate::store::settings::{Background, Settings, Theme};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{self, MainWindow, Scheme, SettingsAdapter, SettingsTab, Tick};

/// The theme, and what the dialog has besides the controls of its form.
pub struct SettingsView {
    /// A swatch's side in physical pixels, as the markup last reported it.
    swatch_side: Rc<Cell<u32>>,
    shown: Option<Shown>,
}

/// All that the controls depend on. Their swatches are costly to paint.
#[derive(PartialEq)]
struct Shown {
    settings: u64,
    dialogs: u64,
    game: GameKind,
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
        let (adapter, setup) = (window.global::<SettingsAdapter>(), app.mode().setup());
        adapter.set_network_remark(app.preferences().network_remark().into());
        if let Some(&Dialog::Settings(tab)) = app.dialogs().shown() {
            show_tab(&adapter, tab);
            adapter.set_size_remark(app.effect_of_resizing().into());
        }
        let shown = Shown {
            settings: app.settings_revision(),
            dialogs: app.dialogs().revision(),
            game: setup.rules.kind(),
            swatch_side: self.swatch_side.get(),
        };
        if !changed(&mut self.shown, shown) {
            return;
        }
        show_theme(window, app.settings());
        show(window, app);
        if let Some(Dialog::Settings(_)) = app.dialogs().shown() {
            let titles = Tab::ALL.map(|tab| tab.title(app.environment()).into());
            let installed = engines_on_offer(app.settings());
            adapter.set_tabs(model(titles));
            adapter.set_installed(model(installed.iter().map(|it| it.name.as_str().into())));
            show_swatches(window, app, self.swatch_side.get());
        }
    }
}

fn show_tab(adapter: &SettingsAdapter, tab: Tab) {
    adapter.set_tab_index(Tab::ALL.iter().position(|&it| it == tab).unwrap_or(0) as i32);
    adapter.set_tab(match tab {
        Tab::Board => SettingsTab::Board,
        Tab::Play => SettingsTab::Play,
        Tab::Touch => SettingsTab::Touch,
        Tab::General => SettingsTab::General,
        Tab::Engines => SettingsTab::Engines,
    });
}

fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<SettingsAdapter>();
    adapter.on_choose_tab(sending!(sender, window, |_, _, tab| {
        Tab::ALL.get(index(tab)).copied().map(DialogInput::ChooseTab)
    }));
    adapter.on_choose_background(sending!(sender, |item| Change::Background(Indexed::at(item))));
    adapter.on_pick_colour(sending!(sender, |colour| Change::BoardColour(from_slint(colour))));
    adapter.on_type_colour(sending!(sender, window, |_, _, code| {
        code.parse().ok().map(Change::BoardColour)
    }));
    adapter.on_pick_picture(sending!(sender, || SettingsInput::PickPicture));
    adapter.on_pick_network(sending!(sender, || SettingsInput::PickNetwork));
    adapter.on_drop_network(sending!(sender, || SettingsInput::DropNetwork));
    adapter.on_change_pin(sending!(sender, || SettingsInput::ChangePin));
    adapter.on_describe_device(sending!(sender, || SettingsInput::AboutDevice));
    adapter.on_reset(sending!(sender, || SettingsInput::Reset));
    adapter
        .on_edit_engine(sending!(sender, window, |app, _, row| Some(edit_engine(app, index(row)))));
}

/// Rows list the added engines, then the installed ones on offer. Any later row is a new engine.
fn edit_engine(app: &App, row: usize) -> SettingsInput {
    let known = &app.settings().engines;
    let mut all = known.iter().cloned().chain(engines_on_offer(app.settings()));
    let blank = || Program::at(app.mode().setup().rules.kind(), Path::new(""), Vec::new());
    SettingsInput::EditEngine(
        all.nth(row).unwrap_or_else(blank),
        (row < known.len()).then_some(row),
    )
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

fn show(window: &MainWindow, app: &App) {
    let (settings, setup, home) = (app.settings(), app.mode().setup(), app.store().home());
    let background = app.preferences().background(&settings.board);
    let (adapter, look) = (window.global::<SettingsAdapter>(), &settings.board);
    adapter.set_is_go(setup.rules.kind() == GameKind::Go);
    adapter.set_network(settings.go.network().map(file_name).unwrap_or_default().into());
    adapter.set_engines(model(settings.engines.iter().map(|it| wording::label(&it.name).into())));
    adapter.set_colour(to_slint(look.colour));
    adapter.set_colour_code(look.colour.to_string().into());
    adapter.set_shows_colour(background == Background::Colour);
    adapter.set_shows_picture(background == Background::Picture);
    adapter.set_is_device(app.environment().device.is_some());
    adapter.set_has_pin(settings.pin.is_set());
    adapter.set_settings_path(home.settings().display().to_string().into());
    adapter.set_games_path(home.games().display().to_string().into());

    let tick = |label: String, checked| Tick { label: label.into(), checked };
    adapter.set_board_only(settings.window.board_only);
    adapter.set_background_count(Background::ALL.len() as i32);
    adapter.set_backgrounds(model(
        Background::ALL.iter().map(|&it| tick(it.label(), it == background)),
    ));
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
