//! The options of every choice, in the order shown. The markup knows only their places.

use slint::{ComponentHandle, ModelRc, SharedString};
use tr::tr;

use super::model;
use crate::app::ui::{MainWindow, Options};
use crate::game::Level;
use crate::gomoku::Rule;
use crate::paint::{Fit, StoneStyle};
use crate::store::settings::{
    Background, ColourChoice, LanguageChoice, OpponentChoice, Side, Theme, TimeChoice, UndoLimit,
};

pub const SIZES: [i32; 6] = [9, 13, 15, 17, 19, 20];

pub trait Listed: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn label(self) -> String;

    fn place(self) -> i32 {
        Self::ALL.iter().position(|&option| option == self).unwrap_or(0) as i32
    }

    fn at(place: i32) -> Self {
        Self::ALL[(place.max(0) as usize).min(Self::ALL.len() - 1)]
    }
}

/// Names each variant once, so that the list and the labels cannot disagree.
macro_rules! listed {
    ($($kind:ty { $($variant:ident => $label:expr,)+ })+) => {$(
        impl Listed for $kind {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn label(self) -> String {
                match self {
                    $(Self::$variant => $label.into(),)+
                }
            }
        }
    )+};
}

listed! {
    OpponentChoice {
        Computer => tr!("Computer"),
        Friend => tr!("Friend"),
    }
    ColourChoice {
        Black => tr!("Black"),
        White => tr!("White"),
        Alternate => tr!("Alternate"),
    }
    Rule {
        Freestyle => tr!("Freestyle"),
        Standard => tr!("Standard"),
        Renju => tr!("Renju"),
        Caro => tr!("Caro"),
    }
    TimeChoice {
        None => tr!("Untimed"),
        SuddenDeath => tr!("Sudden death"),
        Fischer => tr!("Fischer"),
        PerMove => tr!("Per move"),
    }
    Background {
        Wood => tr!("Wood"),
        Classic => tr!("Classic"),
        Cream => tr!("Cream"),
        Slate => tr!("Slate"),
        Colour => tr!("Colour…"),
        Picture => tr!("Picture…"),
    }
    StoneStyle {
        Shaded => tr!("Shaded"),
        Flat => tr!("Flat"),
        Shell => tr!("Shell"),
    }
    Fit {
        Fill => tr!("Fill"),
        Tile => tr!("Tile"),
    }
    UndoLimit {
        Off => tr!("Off"),
        One => "1",
        Three => "3",
        Unlimited => tr!("Unlimited"),
    }
    LanguageChoice {
        System => tr!("System"),
        English => "English",
        Chinese => "简体中文",
    }
    Theme {
        Light => tr!("Light"),
        Dark => tr!("Dark"),
        System => tr!("System"),
    }
}

impl Listed for Level {
    const ALL: &'static [Self] = &Self::LADDER;

    fn label(self) -> String {
        match self.number() {
            1 => tr!("Playful"),
            2 => tr!("Beginner"),
            3 => tr!("Casual"),
            4 => tr!("Club"),
            5 => tr!("Keen"),
            6 => tr!("Skilled"),
            7 => tr!("Strong"),
            8 => tr!("Expert"),
            9 => tr!("Master"),
            _ => tr!("Full strength"),
        }
    }
}

pub fn connect(window: &MainWindow) {
    let options = window.global::<Options>();
    options.set_sizes(model(SIZES));
    options.set_smallest_size(Side::MIN);
    options.set_largest_size(Side::MAX);
    options.set_levels(texts(|level: Level| level.to_string()));
    options.on_size_index(|size| {
        SIZES.iter().position(|&preset| preset == size).map_or(-1, |place| place as i32)
    });
}

pub fn show(window: &MainWindow) {
    let options = window.global::<Options>();
    options.set_opponents(texts(OpponentChoice::label));
    options.set_level_names(texts(Level::label));
    options.set_colours(texts(ColourChoice::label));
    options.set_rules(texts(Rule::label));
    options.set_rule_summaries(texts(summary));
    options.set_time_controls(texts(TimeChoice::label));
    options.set_stone_styles(texts(StoneStyle::label));
    options.set_picture_fits(texts(Fit::label));
    options.set_undo_limits(texts(UndoLimit::label));
    options.set_languages(texts(LanguageChoice::label));
    options.set_themes(texts(Theme::label));
}

fn texts<T: Listed>(text: impl Fn(T) -> String) -> ModelRc<SharedString> {
    model(T::ALL.iter().map(|&option| text(option).into()))
}

fn summary(rule: Rule) -> String {
    match rule {
        Rule::Freestyle => tr!("Five or more in a row wins"),
        Rule::Standard => tr!("Exactly five in a row wins"),
        Rule::Renju => tr!("Black may not make 3-3, 4-4 or six"),
        Rule::Caro => tr!("Exactly five, not blocked at both ends"),
    }
}
