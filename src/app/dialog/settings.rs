//! The tabs of Settings. What its controls do is in `form.rs` and `preferences.rs`.

use tr::tr;

use crate::app::environment::Environment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Board,
    Play,
    Touch,
    General,
    Engines,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Board, Self::Play, Self::Touch, Self::General, Self::Engines];

    pub fn title(self, environment: &Environment) -> String {
        match self {
            Self::Board => tr!("Board"),
            Self::Play => tr!("Play"),
            // A device also turns, scales and blanks its screen there.
            Self::Touch if environment.device.is_some() => tr!("Screen"),
            Self::Touch => tr!("Touch"),
            Self::General => tr!("General"),
            Self::Engines => tr!("Engines"),
        }
    }
}
