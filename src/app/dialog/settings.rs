//! The tabs of Settings. What its controls do is in `form.rs` and `preferences.rs`.

use tr::tr;

use crate::app::environment::Environment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Board,
    Play,
    Touch,
    General,
    Screen,
}

impl Tab {
    /// Only a device can turn, scale and blank its screen.
    pub const fn all(environment: &Environment) -> &'static [Self] {
        match environment.device {
            Some(_) => &[Self::Board, Self::Play, Self::Touch, Self::General, Self::Screen],
            None => &[Self::Board, Self::Play, Self::Touch, Self::General],
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Board => tr!("Board"),
            Self::Play => tr!("Play"),
            Self::Touch => tr!("Touch"),
            Self::General => tr!("General"),
            Self::Screen => tr!("Screen"),
        }
    }
}
