//! The text console that Tengen was started on, which gets every key too.

use std::{io, panic};

use framebuffer::{Framebuffer, KdMode};
use rustix::termios::{self, OptionalActions, QueueSelector, Termios};

use super::machine::set_backlight;

/// While this lasts, the console draws no cursor, and takes no key for a signal such as Ctrl+Z's.
pub struct Console(Option<Termios>);

impl Console {
    /// Any other terminal, such as that of an SSH login, is left as it is.
    pub fn take() -> Self {
        let is_console = is_in_foreground() && Framebuffer::set_kd_mode(KdMode::Graphics).is_ok();
        let before = termios::tcgetattr(io::stdin()).ok().filter(|_| is_console);
        if let Some(mut raw) = before.clone() {
            raw.make_raw();
            _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &raw);
        }
        // A run that was killed may have left the backlight off.
        set_backlight(true);
        // A release build aborts on panic, so `Drop` would not restore the console.
        let (report, kept) = (panic::take_hook(), before.clone());
        panic::set_hook(Box::new(move |panic| {
            restore(kept.as_ref());
            report(panic);
        }));
        Self(before)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        restore(self.0.as_ref());
    }
}

/// The keys that were typed meanwhile are discarded, so that no shell gets them.
fn restore(before: Option<&Termios>) {
    set_backlight(true);
    if let Some(before) = before {
        _ = termios::tcflush(io::stdin(), QueueSelector::IFlush);
        _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, before);
        _ = Framebuffer::set_kd_mode(KdMode::Text);
    }
}

/// A background job that changed its terminal would be stopped.
fn is_in_foreground() -> bool {
    termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group == rustix::process::getpgrp())
}
