//! The dialogs that ask one thing.

use super::screen_trial::ScreenTrial;
use crate::app::context::Context;
use crate::app::effect::Effect;
use crate::app::request::{Replacement, Reply, Request};
use crate::board::Stone;
use crate::coach::review::Review;

pub enum Question {
    /// Its answer names the colour, since two friends share the window.
    Resign,
    /// Which side of a reviewed record was the player's.
    WhichSide(Box<Review>),
    /// Whether to leave the network game for this replacement.
    Leave(Replacement),
    /// Whether to quit although part of a game is in no file.
    Quit,
    PowerOff,
    KeepScreen(ScreenTrial),
}

impl Question {
    pub(super) fn choose(&self, stone: Stone) -> Reply {
        match self {
            Self::Resign => Reply::close(Request::Resign(stone)),
            Self::WhichSide(review) => Reply::close(Request::ClaimSide(stone, review.clone())),
            _ => Reply::Stay(None),
        }
    }

    pub(super) fn confirm(&mut self, cx: &mut Context) -> Reply {
        match self {
            Self::Resign | Self::WhichSide(_) => return Reply::Stay(None),
            Self::Leave(replacement) => {
                return Reply::close(Request::LeaveFor(std::mem::take(replacement)));
            }
            Self::PowerOff => return Reply::close(Request::PowerOff),
            Self::Quit => cx.emit(Effect::Quit),
            Self::KeepScreen(trial) => trial.keep(cx),
        }
        Reply::Close(None)
    }
}
