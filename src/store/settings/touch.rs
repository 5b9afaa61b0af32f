//! The choices for fingers, and for a screen that Tengen has to itself.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touch {
    pub mode: TouchMode,
    /// Whether lifting the finger places the stone, with no second tap.
    pub direct: bool,
    /// Whether friends sit on opposite sides of the screen.
    pub across: bool,
    /// Whether rematches have left them with the other colours than New game gave them.
    pub swapped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TouchMode {
    #[default]
    Auto,
    #[serde(alias = "true")]
    On,
    #[serde(alias = "false")]
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screen {
    pub rotation: Rotation,
    pub scale: Scale,
    pub blank_minutes: BlankAfter,
}

/// The screen's rotation, clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rotation {
    #[default]
    #[serde(rename = "0")]
    None,
    #[serde(rename = "90")]
    Quarter,
    #[serde(rename = "180")]
    Half,
    #[serde(rename = "270")]
    ThreeQuarters,
}

impl Rotation {
    const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    pub fn of_degrees(degrees: i32) -> Self {
        Self::ALL[(degrees / 90).rem_euclid(4) as usize]
    }

    pub const fn degrees(self) -> i32 {
        self as i32 * 90
    }

    pub const fn is_sideways(self) -> bool {
        matches!(self, Self::Quarter | Self::ThreeQuarters)
    }

    /// Where a place on the panel lies in the turned picture. Both run from 0 to 1.
    pub const fn in_picture(self, x: f32, y: f32) -> (f32, f32) {
        match self {
            Self::None => (x, y),
            Self::Quarter => (y, 1.0 - x),
            Self::Half => (1.0 - x, 1.0 - y),
            Self::ThreeQuarters => (1.0 - y, x),
        }
    }
}

/// The interface's scale, stored in per cent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scale {
    #[default]
    #[serde(rename = "auto")]
    Auto,
    #[serde(rename = "100")]
    Same,
    #[serde(rename = "125")]
    FiveQuarters,
    #[serde(rename = "150")]
    ThreeHalves,
    #[serde(rename = "200")]
    Double,
    #[serde(rename = "300")]
    Triple,
}

impl Scale {
    /// The layout is drawn for a shorter side of 480, and needs at least 480 by 320.
    pub fn factor(self, width: u32, height: u32) -> f32 {
        let [shorter, longer] = [width.min(height), width.max(height)].map(|side| side as f32);
        let wanted = match self {
            Self::Auto => ((shorter / 120.0).floor() / 4.0).max(1.0),
            Self::Same => 1.0,
            Self::FiveQuarters => 1.25,
            Self::ThreeHalves => 1.5,
            Self::Double => 2.0,
            Self::Triple => 3.0,
        };
        wanted.min(shorter / 320.0).min(longer / 480.0).max(0.25)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlankAfter {
    #[serde(rename = "1")]
    One,
    #[serde(rename = "5")]
    Five,
    #[default]
    #[serde(rename = "15")]
    Fifteen,
    #[serde(rename = "60")]
    Sixty,
    #[serde(rename = "never", alias = "0")]
    Never,
}

impl BlankAfter {
    pub const fn idle_time(self) -> Option<Duration> {
        let minutes = match self {
            Self::One => 1,
            Self::Five => 5,
            Self::Fifteen => 15,
            Self::Sixty => 60,
            Self::Never => return None,
        };
        Some(Duration::from_secs(60 * minutes))
    }
}

/// A PIN of four digits, or empty. It keeps children and guests out, not someone who can read the
/// file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Pin(String);

impl Pin {
    pub const DIGITS: usize = 4;

    pub const fn is_set(&self) -> bool {
        !self.0.is_empty()
    }
}

impl TryFrom<String> for Pin {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_pin = text.len() == Self::DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
        (is_pin || text.is_empty()).then_some(Self(text)).ok_or("expected four digits")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_follows_the_panel_and_never_leaves_too_little_room() {
        let panels = [(480, 320), (800, 480), (600, 1024), (1280, 800), (1920, 1080)];
        assert_eq!(panels.map(|(w, h)| Scale::Auto.factor(w, h)), [1.0, 1.0, 1.25, 1.5, 2.25]);
        assert_eq!(panels.map(|(w, h)| Scale::Triple.factor(w, h)), [1.0, 1.5, 1.875, 2.5, 3.0]);
    }
}
