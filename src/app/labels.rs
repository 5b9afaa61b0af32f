//! The options of every choice, with their names, in the order shown.

use tr::tr;

use super::effect::WindowSize;
use crate::board::Stone;
use crate::coach::review::ReviewDepth;
use crate::game::{GameKind, Level};
use crate::go::RuleSet;
use crate::gomoku::Rule;
use crate::gomoku::opening::OpeningRule;
use crate::paint::{Fit, StoneStyle};
use crate::rating::Pool;
use crate::store::library::ResultFilter;
use crate::store::settings::{
    Background, BlankAfter, ColourChoice, LanguageChoice, OpponentChoice, Rotation, Scale,
    TextSize, Theme, TimeChoice, TouchMode, UndoLimit,
};

pub trait Listed: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn label(self) -> String;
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
    ReviewDepth {
        Normal => tr!("Usual"),
        Deep => tr!("Deep"),
        Deepest => tr!("Deepest"),
    }
    GameKind {
        Gomoku => tr!("Gomoku"),
        Go => tr!("Go"),
    }
    Stone {
        Black => tr!("Black"),
        White => tr!("White"),
    }
    Pool {
        Gomoku => tr!("Gomoku"),
        Renju => tr!("Renju"),
        Go => tr!("Go"),
    }
    ResultFilter {
        Any => tr!("Any"),
        Won => tr!("Won"),
        Lost => tr!("Lost"),
        Unfinished => tr!("Unfinished"),
    }
    RuleSet {
        Chinese => tr!("Chinese"),
        Japanese => tr!("Japanese"),
        Korean => tr!("Korean"),
        Aga => tr!("AGA"),
        NewZealand => tr!("New Zealand"),
        TrompTaylor => tr!("Tromp-Taylor"),
        Capture => tr!("Capture Go"),
    }
    OpponentChoice {
        Computer => tr!("Computer"),
        Friend => tr!("Friend"),
        Engine => tr!("Engine"),
        Watch => tr!("Watch"),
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
    OpeningRule {
        Free => tr!("Free"),
        Swap => tr!("Swap"),
        Swap2 => "Swap2",
        Rif => tr!("RIF"),
        Soosyrv => tr!("Soosyrv-8"),
        Taraguchi => tr!("Taraguchi-10"),
    }
    TimeChoice {
        None => tr!("Untimed"),
        SuddenDeath => tr!("Sudden death"),
        Fischer => tr!("Fischer"),
        PerMove => tr!("Per move"),
        ByoYomi => tr!("Byo-yomi"),
        Canadian => tr!("Canadian"),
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
        TraditionalChinese => "繁體中文",
        Japanese => "日本語",
        Korean => "한국어",
    }
    TextSize {
        Usual => "100%",
        Large => "125%",
        Larger => "150%",
        Double => "200%",
    }
    TouchMode {
        Auto => tr!("Automatic"),
        On => tr!("On"),
        Off => tr!("Off"),
    }
    Rotation {
        None => "0°",
        Quarter => "90°",
        Half => "180°",
        ThreeQuarters => "270°",
    }
    Scale {
        Auto => tr!("Automatic"),
        Same => "100%",
        FiveQuarters => "125%",
        ThreeHalves => "150%",
        Double => "200%",
        Triple => "300%",
    }
    BlankAfter {
        One => "1",
        Five => "5",
        Fifteen => "15",
        Sixty => "60",
        Never => tr!("Never"),
    }
    WindowSize {
        Compact => tr!("Compact"),
        Standard => tr!("Standard size"),
        Large => tr!("Large"),
        Fit => tr!("Fit to screen"),
    }
    Theme {
        Light => tr!("Light"),
        Dark => tr!("Dark"),
        System => tr!("System"),
    }
}

impl Listed for Option<GameKind> {
    const ALL: &'static [Self] = &[None, Some(GameKind::Gomoku), Some(GameKind::Go)];

    fn label(self) -> String {
        self.map_or_else(|| tr!("All"), GameKind::label)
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
