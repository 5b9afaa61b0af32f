//! What the app asks of the world outside it.

use super::file_request::FileRequest;
use crate::board::Stone;
use crate::game::{Event, Move};
use crate::store::settings::Rotation;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Plays a sound at a loudness from 0 to 1.
    Play(Sound, f32),
    /// For screen readers.
    Announce(String),
    Copy(String),
    /// The answer is `Input::Pasted`.
    ReadClipboard,
    /// The answer is `DialogInput::SystemDialog`.
    ShowFileDialog(FileRequest),
    /// Something has changed that no input caused, and should not wait for the screen's refresh.
    DrawNow,
    Resize(WindowSize),
    ToggleFullScreen,
    LeaveFullScreen,
    SetBacklight(bool),
    /// Restarts with this rotation, since a device can rotate its display only at startup.
    Restart(Rotation),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowSize {
    Compact,
    Standard,
    Large,
    Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Stone,
    Capture,
    Tick,
    Refusal,
    Attention,
    Win,
    /// A loss to the computer, or a draw.
    End,
}

impl Sound {
    pub fn of(event: Event, computer: Option<Stone>) -> Option<Self> {
        match event {
            Event::Moved(played) if played.at == Move::Pass => Some(Self::Attention),
            Event::Moved(_) | Event::Offered(_) | Event::Redone => Some(Self::Stone),
            Event::Ended(outcome) if outcome.winner.is_none() || outcome.winner == computer => {
                Some(Self::End)
            }
            Event::Ended(_) => Some(Self::Win),
            Event::Captured(_) => Some(Self::Capture),
            Event::Countdown(_) | Event::Marked { .. } => Some(Self::Tick),
            Event::Chose(..)
            | Event::Overtime
            | Event::LowOnTime
            | Event::CountStarted
            | Event::CountDisputed(_)
            | Event::DrawDeclined => Some(Self::Attention),
            Event::Undone
            | Event::Proposed
            | Event::CountAccepted
            | Event::DrawOffered
            | Event::Paused
            | Event::Resumed => None,
        }
    }
}
