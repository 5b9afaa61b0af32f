//! A machine that Tengen has to itself, with no window system.

use std::io;
use std::path::Path;
use std::time::Duration;

/// Each method may block, and is called on another thread than the window's.
pub trait Device: Send + Sync {
    fn may_power_off(&self) -> bool;

    fn power_off(&self) -> io::Result<()>;

    /// `data` is the folder of the games.
    fn inspect(&self, data: &Path) -> Hardware;

    /// Some cards can play nothing while this tries them.
    fn first_that_opens(&self, outputs: &[SoundOutput]) -> Option<SoundOutput>;
}

/// What a device has found of itself. A text is empty where that is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hardware {
    pub model: String,
    pub display: String,
    pub touchscreens: Vec<String>,
    pub free_bytes: Option<u64>,
    /// What drawing and copying each of the latest frames took.
    pub frame_times: Vec<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoundCard {
    /// ALSA's name for it, which unlike its number is the same after each boot.
    pub id: String,
    pub name: String,
    pub is_usb: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SoundOutput {
    SystemDefault,
    Card(SoundCard),
}

/// The outputs to try, in order. A USB speaker goes before the system's default, which on a
/// Raspberry Pi is a socket that may have nothing in it.
pub fn sound_outputs(cards: &[SoundCard], chosen: &str) -> Vec<SoundOutput> {
    let cards = cards.iter().cloned().map(SoundOutput::Card);
    let mut outputs: Vec<_> = cards.chain([SoundOutput::SystemDefault]).collect();
    outputs.sort_by_key(|output| match output {
        SoundOutput::Card(card) if card.id == chosen => 0,
        SoundOutput::Card(card) if card.is_usb => 1,
        SoundOutput::SystemDefault => 2,
        SoundOutput::Card(_) => 3,
    });
    outputs
}
