//! What the app asks of the world outside it.

use super::file_request::FileRequest;
use super::sound::Sound;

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
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowSize {
    Compact,
    Standard,
    Large,
    Fit,
}
