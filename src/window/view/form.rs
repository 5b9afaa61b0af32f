//! The controls that stand for settings: in the Settings dialog, or in the draft of a new game.

use std::cell::RefCell;
use std::rc::Rc;

use slint::{ComponentHandle, Model, ModelRc, SharedString};

use super::fields::{Choice, EngineName, Field, HalfPointsKomi, HandicapStones, Number, Value};
use super::options;
use super::rows::{changed, index};
use crate::app::labels::Listed;
use crate::app::preferences::SettingsInput;
use crate::app::{App, Dialog, DialogInput, Input};
use crate::board::Size;
use crate::game::{GameKind, Level};
use crate::language::Language;
use crate::store::settings::Settings;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Control, Form, MainWindow, Setting};

/// The field behind a control. Per-game settings are those of `settings.game`.
fn field<'a>(
    setting: Setting,
    settings: &'a mut Settings,
    purpose: Purpose,
) -> Box<dyn Field + 'a> {
    let engines = |kind| {
        let programs = settings.engines.iter().filter(move |it| it.game == kind);
        programs.map(|it| it.name.clone()).collect::<Vec<_>>()
    };
    let game = settings.game;
    let (contenders, analysts) = (engines(game), engines(GameKind::Go));
    let is_play_on = purpose == Purpose::PlayOn;
    match setting {
        Setting::PictureFit => Choice::of(&mut settings.board.picture_fit),
        Setting::Stones => Choice::of(&mut settings.board.stones),
        Setting::Coordinates => Box::new(&mut settings.board.coordinates),
        Setting::MoveNumbers => Box::new(&mut settings.board.move_numbers),
        Setting::BoardOnly => Box::new(&mut settings.window.board_only),
        Setting::Sound => Box::new(&mut settings.sound),
        Setting::Volume => Number::of(&mut settings.volume),

        Setting::Level => {
            Choice::labelled(&mut settings.seating_mut(game).level, |it| it.to_string())
        }
        Setting::Adaptive => Box::new(&mut settings.seating_mut(game).adaptive),
        Setting::Resigns => Box::new(&mut settings.go.resigns),
        Setting::Warnings => Box::new(&mut settings.coach.warnings),
        Setting::UndoLimit => Choice::of(&mut settings.undo_limit),
        Setting::Analyst => EngineName::or_tengen(&mut settings.coach.engine, analysts),

        // A device cannot do without touch.
        Setting::TouchMode if purpose == Purpose::Device => {
            Choice::first(2, &mut settings.touch.mode)
        }
        Setting::TouchMode => Choice::of(&mut settings.touch.mode),
        Setting::DirectTouch => Box::new(&mut settings.touch.direct),
        Setting::Across => Box::new(&mut settings.touch.across),
        Setting::Rotation => Choice::of(&mut settings.screen.rotation),
        Setting::Scale => Choice::of(&mut settings.screen.scale),
        Setting::BlankTime => Choice::of(&mut settings.screen.blank_minutes),

        Setting::Language => Choice::of(&mut settings.language),
        Setting::Theme => Choice::of(&mut settings.theme),
        Setting::TextSize => Choice::of(&mut settings.accessibility.text_size),
        Setting::HighContrast => Box::new(&mut settings.accessibility.high_contrast),
        Setting::ReducedMotion => Box::new(&mut settings.accessibility.reduced_motion),

        Setting::Game => Choice::of(&mut settings.game),
        Setting::Opponent => {
            let count = if contenders.is_empty() { 2 } else { 4 - usize::from(is_play_on) };
            Choice::first(count, &mut settings.seating_mut(game).opponent)
        }
        Setting::Engine => EngineName::of(&mut settings.seating_mut(game).engine, contenders),
        Setting::BlackEngine => {
            EngineName::or_tengen(&mut settings.seating_mut(game).black_engine, contenders)
        }
        Setting::WhiteEngine => {
            EngineName::or_tengen(&mut settings.seating_mut(game).white_engine, contenders)
        }
        Setting::Colour if is_play_on => Choice::first(2, &mut settings.seating_mut(game).colour),
        Setting::Colour => Choice::of(&mut settings.seating_mut(game).colour),
        Setting::Name => Box::new(&mut settings.players.name),
        Setting::FriendName => Box::new(&mut settings.players.friend),

        Setting::GomokuRules => Choice::of(&mut settings.gomoku.rules),
        Setting::Tournament => Box::new(&mut settings.gomoku.tournament),
        Setting::Opening => {
            Choice::first(settings.gomoku.opening_rules().count(), &mut settings.gomoku.opening)
        }
        Setting::GoRules => Choice::of(&mut settings.go.rules),
        Setting::Handicap => Box::new(HandicapStones(&mut settings.go.handicap)),
        Setting::FreeHandicap => Box::new(&mut settings.go.free_handicap),
        Setting::Komi => Box::new(HalfPointsKomi(&mut settings.go)),

        Setting::Time => Choice::of(&mut settings.seating_mut(game).timing.time),
        Setting::Minutes => {
            let timing = &mut settings.seating_mut(game).timing;
            Number::at_least(timing.min_minutes(), &mut timing.minutes)
        }
        Setting::Increment => Number::of(&mut settings.seating_mut(game).timing.increment),
        Setting::MoveSeconds => Number::of(&mut settings.seating_mut(game).timing.move_seconds),
        Setting::Periods => Number::of(&mut settings.seating_mut(game).timing.periods),
        Setting::CanadianStones => {
            Number::of(&mut settings.seating_mut(game).timing.canadian_stones)
        }
        Setting::CanadianMinutes => {
            Number::of(&mut settings.seating_mut(game).timing.canadian_minutes)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Desktop,
    /// The settings of a device.
    Device,
    NewGame,
    PlayOn,
}

/// All that the controls show.
#[derive(Clone, PartialEq)]
struct Subject {
    settings: Settings,
    size: Size,
    purpose: Purpose,
    language: Language,
}

pub struct FormView {
    /// Shared with the markup, which asks for each control's value.
    shown: Rc<RefCell<Option<Subject>>>,
    revision: i32,
}

impl FormView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let (form, shown) = (window.global::<Form>(), Rc::<RefCell<Option<Subject>>>::default());
        form.on_choose(sending!(sender, window, |app, _, setting, option| {
            Some(edit(app, setting, Value::Option(index(option))))
        }));
        form.on_switch(sending!(sender, window, |app, _, setting, is_on| {
            Some(edit(app, setting, Value::On(is_on)))
        }));
        form.on_count(sending!(sender, window, |app, _, setting, number| {
            Some(edit(app, setting, Value::Number(number)))
        }));
        form.on_type(sending!(sender, window, |app, _, setting, text| {
            Some(edit(app, setting, Value::Text(text.into())))
        }));
        form.on_choose_side(sending!(sender, window, |app, _, side| Some(resize(app, side))));
        let (subject, mut lists) = (Rc::clone(&shown), OptionLists::default());
        form.on_control(move |setting, _revision| {
            let mut subject = subject.borrow_mut();
            let Some(Subject { settings, purpose, .. }) = &mut *subject else {
                return Control::default();
            };
            let control = field(setting, settings, *purpose).control();
            Control { options: lists.reuse(setting, control.options.clone()), ..control }
        });
        Self { shown, revision: 0 }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let subject = Subject::of(app);
        let (game, size) = (subject.settings.game, subject.size);
        let level = subject.settings.seating(game).level;
        if !changed(&mut self.shown.borrow_mut(), subject) {
            return;
        }
        let form = window.global::<Form>();
        self.revision = self.revision.wrapping_add(1);
        form.set_revision(self.revision);
        form.set_sizes(options::sizes(game, size, form.get_sizes()));
        form.set_level_name(level.label().into());
        form.set_level_audience(options::audience(game, level).into());
    }
}

impl Subject {
    /// Outside a draft, the game, its size and its level are those on the board.
    fn of(app: &App) -> Self {
        let (purpose, language) = (Purpose::of(app), Language::selected());
        if let Some(draft) = app.dialogs().shown().and_then(Dialog::draft) {
            return Self {
                settings: draft.clone(),
                size: draft.size(draft.game),
                purpose,
                language,
            };
        }
        let setup = app.mode().setup();
        let mut settings = Settings { game: setup.rules.kind(), ..app.settings().clone() };
        if let Some(level) = level_in_play(app) {
            settings.seating_mut(settings.game).level = level;
        }
        Self { settings, size: setup.size, purpose, language }
    }
}

impl Purpose {
    fn of(app: &App) -> Self {
        match app.dialogs().shown() {
            Some(Dialog::NewGame(_)) => Self::NewGame,
            Some(Dialog::PlayOn(_)) => Self::PlayOn,
            _ if app.environment().device.is_some() => Self::Device,
            _ => Self::Desktop,
        }
    }
}

/// The options that each choice last had. A new model would make new buttons.
#[derive(Default)]
struct OptionLists(Vec<(Setting, ModelRc<SharedString>)>);

impl OptionLists {
    fn reuse(&mut self, setting: Setting, options: ModelRc<SharedString>) -> ModelRc<SharedString> {
        self.0.retain(|(known, old)| *known != setting || old.iter().eq(options.iter()));
        if let Some((_, old)) = self.0.iter().find(|(known, _)| *known == setting) {
            return old.clone();
        }
        self.0.push((setting, options.clone()));
        options
    }
}

fn level_in_play(app: &App) -> Option<Level> {
    let setup = app.mode().play().filter(|play| !play.is_over())?.table().setup();
    setup.players[setup.opponent()?].level()
}

fn edit(app: &App, setting: Setting, value: Value) -> Input {
    if let Some(draft) = app.dialogs().shown().and_then(Dialog::draft) {
        let mut draft = Box::new(draft.clone());
        field(setting, &mut draft, Purpose::of(app)).set(value);
        return DialogInput::EditDraft(draft).into();
    }
    let game = app.mode().setup().rules.kind();
    let mut edited = Settings { game, ..app.settings().clone() };
    field(setting, &mut edited, Purpose::of(app)).set(value);
    match setting {
        Setting::Level => SettingsInput::SetLevel(edited.seating(game).level).into(),
        Setting::Rotation | Setting::Scale => DialogInput::TryScreen(edited.screen).into(),
        _ => {
            SettingsInput::Edited(Box::new(Settings { game: app.settings().game, ..edited })).into()
        }
    }
}

fn resize(app: &App, side: i32) -> Input {
    let Some(draft) = app.dialogs().shown().and_then(Dialog::draft) else {
        return SettingsInput::SetSide(side).into();
    };
    let mut draft = Box::new(draft.clone());
    draft.set_side(draft.game, side);
    DialogInput::EditDraft(draft).into()
}
