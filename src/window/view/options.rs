//! The options of every choice, as the markup lists them.

use slint::{ComponentHandle, Model, ModelRc, SharedString};
use tr::tr;

use super::rows::model;
use crate::app::labels::Listed;
use crate::app::players::labels;
use crate::app::{Form, wording};
use crate::board::Size;
use crate::game::{GameKind, Level, Rules};
use crate::go::RuleSet;
use crate::gomoku::Rule;
use crate::gomoku::opening::OpeningRule;
use crate::rating::Pool;
use crate::store::library::ResultFilter;
use crate::store::settings::Settings;
use crate::window::ui::{MainWindow, Options, Sizes};

/// The size options. Reuses the presets in `shown` if it can, since a new model makes new buttons.
pub fn sizes(form: &Form, shown: Sizes) -> Sizes {
    let (kind, size, presets) = (form.settings().game, form.size(), form.preset_sides());
    let preset = presets.iter().position(|&side| Size::square(side as u8) == Some(size));
    let is_same = shown.presets.iter().eq(presets.iter().copied());
    Sizes {
        presets: if is_same { shown.presets } else { model(presets.iter().copied()) },
        side: size.width().into(),
        preset: preset.map_or(-1, |index| index as i32),
        smallest: *Settings::sides(kind).start(),
        largest: *Settings::sides(kind).end(),
    }
}

/// The markup knows an option only by its index.
pub trait Indexed: Listed {
    fn index(self) -> i32 {
        Self::ALL.iter().position(|&option| option == self).unwrap_or(0) as i32
    }

    fn at(index: i32) -> Self {
        Self::ALL[(index.max(0) as usize).min(Self::ALL.len() - 1)]
    }
}

impl<T: Listed> Indexed for T {}

pub fn show(window: &MainWindow) {
    let options = window.global::<Options>();
    options.set_games(texts(GameKind::label));
    options.set_game_filters(texts(Option::<GameKind>::label));
    options.set_standings(texts(ResultFilter::label));
}

pub fn texts<T: Listed>(text: impl Fn(T) -> String) -> ModelRc<SharedString> {
    model(T::ALL.iter().map(|&option| text(option).into()))
}

/// The chosen level's name with its strength, and whom it suits.
pub fn level_words(form: &Form) -> (String, String) {
    let (pool, level) = (Pool::of(form.settings().rules()), form.seating().level);
    let name = wording::joined([level.label(), labels::level_rating(pool, level)]);
    match pool {
        _ if form.is_matched() => (tr!("Match me"), tr!("An opponent who is as strong as you are")),
        Pool::Gomoku | Pool::Renju => (name, gomoku_audience(level)),
        Pool::Go => (name, go_audience(level)),
    }
}

fn gomoku_audience(level: Level) -> String {
    match level.number() {
        1 => tr!("For a small child’s first games"),
        2 => tr!("For those who have just learned the rules"),
        3 => tr!("For those who play now and then"),
        4 => tr!("For those who block every open three"),
        5 => tr!("For those who set up double threats"),
        6 => tr!("For those who plan a few moves ahead"),
        7 => tr!("For those who read out chains of fours"),
        8 => tr!("For tournament players"),
        9 => tr!("For the best of those"),
        _ => tr!("For analysis, and for other engines"),
    }
}

fn go_audience(level: Level) -> String {
    match level.number() {
        1 => tr!("For those who learned the rules today"),
        2 => tr!("For those who notice an atari"),
        3 => tr!("For those who know about two eyes"),
        4 => tr!("For those who cut and connect"),
        5 => tr!("For those who read ladders and nets"),
        6 => tr!("For those who play at a club"),
        7 => tr!("For those who count during a game"),
        8 => tr!("For tournament players"),
        9 => tr!("For the best of those"),
        _ => tr!("For analysis, and for other engines"),
    }
}

pub fn opening_summary(rule: OpeningRule) -> String {
    match rule {
        OpeningRule::Free => tr!("Black simply begins"),
        OpeningRule::Swap => tr!("One lays three stones, the other picks a colour"),
        OpeningRule::Swap2 => tr!("As Swap, or the other adds two stones"),
        OpeningRule::Rif => tr!("One swap, and two fifth moves on offer"),
        OpeningRule::Soosyrv => tr!("Two swaps, and up to eight fifth moves"),
        OpeningRule::Taraguchi => tr!("A swap after each of five moves"),
    }
}

pub fn summary(rules: Rules) -> String {
    match rules {
        Rules::Gomoku(rules) => match rules.rule {
            Rule::Freestyle => tr!("Five or more in a row wins"),
            Rule::Standard => tr!("Exactly five in a row wins"),
            Rule::Renju => tr!("Black may not make 3-3, 4-4 or six"),
            Rule::Caro => tr!("Exactly five, not blocked at both ends"),
        },
        Rules::Go(rules) => match rules.rule_set {
            RuleSet::Chinese | RuleSet::Aga => tr!("Stones and territory count"),
            RuleSet::Japanese | RuleSet::Korean => tr!("Territory and prisoners count"),
            RuleSet::NewZealand => tr!("Stones and territory count; suicide is legal"),
            RuleSet::Capture => tr!("The first capture wins"),
            RuleSet::TrompTaylor => tr!("The board counts as it stands"),
        },
    }
}
