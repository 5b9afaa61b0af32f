//! The backlight, the power, the sound cards, and what is known of the rest.

use std::collections::VecDeque;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use crate::app::{Device, Hardware, SoundCard, SoundOutput};
use crate::window::platform::sound;

const FRAMES_KEPT: usize = 100;

#[derive(Default)]
pub struct Machine(Mutex<Noted>);

/// What the window's thread has seen.
#[derive(Default)]
struct Noted {
    display: String,
    touchscreens: Vec<String>,
    frame_times: VecDeque<Duration>,
}

impl Machine {
    pub fn note_display(&self, description: String) {
        self.noted().display = description;
    }

    pub fn note_touchscreens(&self, names: Vec<String>) {
        self.noted().touchscreens = names;
    }

    pub fn note_frame(&self, time: Duration) {
        let times = &mut self.noted().frame_times;
        times.truncate(FRAMES_KEPT - 1);
        times.push_front(time);
    }

    fn noted(&self) -> MutexGuard<'_, Noted> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Device for Machine {
    fn may_power_off(&self) -> bool {
        ask_logind(&["CanPowerOff"]).is_ok_and(|answer| answer.contains("\"yes\""))
    }

    fn power_off(&self) -> io::Result<()> {
        ask_logind(&["PowerOff", "b", "false"]).map(drop)
    }

    fn inspect(&self, data: &Path) -> Hardware {
        let names = ["/proc/device-tree/model", "/sys/class/dmi/id/product_name"];
        let model = names.iter().find_map(|path| fs::read_to_string(path).ok());
        let free_bytes = rustix::fs::statvfs(data).ok().map(|it| it.f_bavail * it.f_frsize);
        let noted = self.noted();
        Hardware {
            model: model.unwrap_or_default().trim_end_matches(['\0', '\n']).into(),
            display: noted.display.clone(),
            touchscreens: noted.touchscreens.clone(),
            frame_times: noted.frame_times.iter().copied().collect(),
            free_bytes,
        }
    }

    fn first_that_opens(&self, outputs: &[SoundOutput]) -> Option<SoundOutput> {
        sound::first_that_opens(outputs)
    }
}

/// A panel without a backlight that this user may switch just shows black.
pub fn set_backlight(is_on: bool) {
    for light in fs::read_dir("/sys/class/backlight").into_iter().flatten().flatten() {
        _ = fs::write(light.path().join("bl_power"), if is_on { "0" } else { "4" });
    }
}

pub fn sound_cards() -> Vec<SoundCard> {
    // Such as ` 1 [Device         ]: USB-Audio - USB PnP Sound Device`.
    let card = |line: &str| {
        let (id, rest) = line.split_once(" [")?.1.split_once("]: ")?;
        let (driver, name) = rest.split_once(" - ")?;
        Some(SoundCard { id: id.trim().into(), name: name.into(), is_usb: driver == "USB-Audio" })
    };
    fs::read_to_string("/proc/asound/cards").unwrap_or_default().lines().filter_map(card).collect()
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
