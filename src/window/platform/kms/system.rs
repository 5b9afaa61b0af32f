//! The backlight, the power and the text console.

use std::process::{Command, Stdio};
use std::{fs, io, panic};

use rustix::termios::{self, LocalModes, OptionalActions, QueueSelector, Termios};

/// A panel without a backlight that this user may switch just shows black.
pub fn set_backlight(is_on: bool) {
    for light in fs::read_dir("/sys/class/backlight").into_iter().flatten().flatten() {
        _ = fs::write(light.path().join("bl_power"), if is_on { "0" } else { "4" });
    }
}

pub fn may_power_off() -> bool {
    ask_logind(&["CanPowerOff"]).is_ok_and(|answer| answer.contains("\"yes\""))
}

pub fn power_off() -> io::Result<()> {
    ask_logind(&["PowerOff", "b", "false"]).map(drop)
}

fn ask_logind(method: &[&str]) -> io::Result<String> {
    let manager =
        ["org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager"];
    let answer = Command::new("busctl")
        .arg("call")
        .args(manager)
        .args(method)
        .stdin(Stdio::null())
        .output()?;
    if answer.status.success() {
        Ok(String::from_utf8_lossy(&answer.stdout).into())
    } else {
        Err(io::Error::other(String::from_utf8_lossy(&answer.stderr).trim()))
    }
}

/// Turns off echo on the terminal, which gets every key too, and discards those keys on exit.
pub struct Console(Option<Termios>);

impl Console {
    pub fn take() -> Self {
        let before = termios::tcgetattr(io::stdin()).ok().filter(|_| is_in_foreground());
        if let Some(mut quiet) = before.clone() {
            quiet.local_modes.remove(LocalModes::ECHO);
            _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &quiet);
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

fn restore(before: Option<&Termios>) {
    set_backlight(true);
    if let Some(before) = before {
        _ = termios::tcflush(io::stdin(), QueueSelector::IFlush);
        _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, before);
    }
}

/// A background job that changed its terminal would be stopped.
fn is_in_foreground() -> bool {
    termios::tcgetpgrp(io::stdin()) == Ok(rustix::process::getpgrp())
}
