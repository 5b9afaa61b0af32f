//! The controls that stand for settings: in the Settings dialog, or in the draft of a new game.

use std::cell::RefCell;
use std::iter;
use std::rc::Rc;

use slint::{ComponentHandle, Model, ModelRc, SharedString};
use tr::tr;

use super::fields::Field;
use super::options;
use super::rows::changed;
use crate::app::{App, Change, Form, wording};
use crate::game::Level;
use crate::go::Score;
use crate::language::Language;
use crate::store::settings::Komi;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{self, Control, MainWindow, Setting};

fn field(setting: Setting, form: &Form) -> Field {
    let (settings, seating) = (form.settings(), form.seating());
    let (gomoku, go, timing) = (&settings.gomoku, &settings.go, seating.timing);
    let (look, access) = (settings.board, settings.accessibility);
    let with_tengen = |game| iter::once(String::new()).chain(form.engines(game));
    match setting {
        Setting::PictureFit => Field::choice(look.picture_fit, Change::PictureFit),
        Setting::Stones => Field::choice(look.stones, Change::Stones),
        Setting::Coordinates => Field::Switch(look.coordinates, Change::Coordinates),
        Setting::MoveNumbers => Field::Switch(look.move_numbers, Change::MoveNumbers),
        Setting::Sound => Field::Switch(settings.sound, Change::Sound),
        Setting::Volume => Field::number(settings.volume, Change::Volume),
        Setting::SoundCard => {
            let cards =
                form.sound_cards().iter().map(|it| (wording::label(&it.name), it.id.clone()));
            let options = iter::once((tr!("Automatic"), String::new())).chain(cards);
            Field::labelled(options, settings.sound_card.clone(), Change::SoundCard)
        }

        Setting::Level => {
            let match_me = form.offers_match_me().then(|| (tr!("Match me"), Change::MatchMe(true)));
            let levels = Level::all().map(|it| (it.to_string(), Change::Level(it)));
            let chosen = if form.is_matched() {
                Change::MatchMe(true)
            } else {
                Change::Level(seating.level.floor())
            };
            Field::Choice { options: match_me.into_iter().chain(levels).collect(), chosen }
        }
        Setting::FairPlay => Field::Switch(settings.fair_play, Change::FairPlay),
        Setting::Resigns => Field::Switch(go.resigns, Change::Resigns),
        Setting::Teaching => Field::Switch(settings.coach.teaching, Change::Teaching),
        Setting::Warnings => Field::Switch(settings.coach.warnings, Change::Warnings),
        Setting::UndoLimit => Field::choice(settings.undo_limit, Change::UndoLimit),
        Setting::Analyst => {
            let names = iter::once(String::new()).chain(form.analysts());
            Field::engine(names, settings.coach.engine(settings.game), Change::Analyst)
        }
        Setting::ReviewDepth => Field::choice(settings.coach.review_depth, Change::ReviewDepth),

        Setting::TouchMode => {
            Field::among(form.touch_modes(), settings.touch.mode, Change::TouchMode)
        }
        Setting::DirectTouch => Field::Switch(settings.touch.direct, Change::DirectTouch),
        Setting::Across => Field::Switch(settings.touch.across, Change::Across),
        Setting::Rotation => Field::choice(settings.screen.rotation, Change::Rotation),
        Setting::Scale => Field::choice(settings.screen.scale, Change::Scale),
        Setting::BlankTime => Field::choice(settings.screen.blank_minutes, Change::BlankTime),

        Setting::Language => Field::choice(settings.language, Change::Language),
        Setting::Theme => Field::choice(settings.theme, Change::Theme),
        Setting::TextSize => Field::choice(access.text_size, Change::TextSize),
        Setting::HighContrast => Field::Switch(access.high_contrast, Change::HighContrast),
        Setting::ReducedMotion => Field::Switch(access.reduced_motion, Change::ReducedMotion),

        Setting::Game => Field::choice(settings.game, Change::Game),
        Setting::Opponent => Field::among(form.opponents(), seating.opponent, Change::Opponent),
        Setting::Engine => {
            Field::engine(form.engines(settings.game), &seating.engine, Change::Engine)
        }
        Setting::BlackEngine => {
            Field::engine(with_tengen(settings.game), &seating.black_engine, Change::BlackEngine)
        }
        Setting::WhiteEngine => {
            Field::engine(with_tengen(settings.game), &seating.white_engine, Change::WhiteEngine)
        }
        Setting::Colour => Field::among(form.colours(), seating.colour, Change::Colour),

        Setting::GomokuRules => Field::choice(gomoku.rules, Change::GomokuRules),
        Setting::Tournament => Field::Switch(gomoku.tournament, Change::Tournament),
        Setting::Opening => {
            Field::among(&Vec::from_iter(gomoku.opening_rules()), gomoku.opening, Change::Opening)
        }
        Setting::GoRules => Field::choice(go.rules, Change::GoRules),
        Setting::Handicap => {
            let options = Form::handicaps().map(|it| (it.get().to_string(), it));
            Field::labelled(options, go.handicap, Change::Handicap)
        }
        Setting::FreeHandicap => Field::Switch(go.free_handicap, Change::FreeHandicap),
        // It counts in half points.
        Setting::Komi => Field::Number {
            value: (go.to_rules().komi.points() * 2.0).round() as i32,
            range: -2 * Komi::MAX..=2 * Komi::MAX,
            change: Box::new(|it| Score::from_points(f64::from(it) / 2.0).map(Change::Komi)),
        },

        Setting::Time => Field::choice(timing.time, Change::Time),
        Setting::Minutes => Field::at_least(timing.min_minutes(), timing.minutes, Change::Minutes),
        Setting::Increment => Field::number(timing.increment, Change::Increment),
        Setting::MoveSeconds => Field::number(timing.move_seconds, Change::MoveSeconds),
        Setting::Periods => Field::number(timing.periods, Change::Periods),
        Setting::CanadianStones => Field::number(timing.canadian_stones, Change::CanadianStones),
        Setting::CanadianMinutes => Field::number(timing.canadian_minutes, Change::CanadianMinutes),
    }
}

pub struct FormView {
    /// Shared with the markup, which asks for each control's value.
    shown: Rc<RefCell<Option<(Form, Language)>>>,
    revision: i32,
}

impl FormView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<ui::Form>();
        adapter.on_choose(sending!(sender, window, |app, _, setting, option| {
            field(setting, &app.form()).chosen(option)
        }));
        adapter.on_switch(sending!(sender, window, |app, _, setting, is_on| {
            field(setting, &app.form()).switched(is_on)
        }));
        adapter.on_count(sending!(sender, window, |app, _, setting, number| {
            field(setting, &app.form()).counted(number)
        }));
        adapter.on_choose_side(sending!(sender, |side| Change::Side(side)));

        let view = Self { shown: Rc::default(), revision: 0 };
        let (shown, mut lists) = (Rc::clone(&view.shown), OptionLists::default());
        adapter.on_control(move |setting, _revision| {
            let Some((form, _)) = &*shown.borrow() else { return Control::default() };
            let control = field(setting, form).into_control();
            Control { options: lists.reuse(setting, control.options.clone()), ..control }
        });
        view
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let form = app.form();
        if !changed(&mut self.shown.borrow_mut(), (form.clone(), Language::selected())) {
            return;
        }
        let adapter = window.global::<ui::Form>();
        self.revision = self.revision.wrapping_add(1);
        adapter.set_revision(self.revision);
        adapter.set_sizes(options::sizes(&form, adapter.get_sizes()));
        let (name, audience) = options::level_words(&form);
        adapter.set_offers_match_me(form.offers_match_me());
        adapter.set_level_name(name.into());
        adapter.set_level_audience(audience.into());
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
