//! Touchscreens, mice and keyboards, through libinput.

mod keyboard;
mod pointers;
mod problem;

use std::cell::LazyCell;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use input::event::keyboard::{KeyState, KeyboardEventTrait};
use input::event::{DeviceEvent, EventTrait, KeyboardEvent};
use input::{Device, DeviceCapability, Event, Libinput, LibinputInterface};
use slint::ComponentHandle;

use self::keyboard::Keyboard;
use self::pointers::Pointers;
pub use self::problem::problem;
use super::machine::Machine;
use crate::store::settings::Rotation;
use crate::window::platform::touch::Touchscreen;
use crate::window::ui::MainWindow;

pub struct InputDevices {
    libinput: Libinput,
    window: MainWindow,
    touchscreen: Touchscreen,
    machine: Arc<Machine>,
    pointers: Pointers,
    /// Its key map is compiled at the first key, since most devices never see one.
    keyboard: LazyCell<Option<Keyboard>>,
    panels: Vec<Device>,
}

struct Opener;

impl LibinputInterface for Opener {
    fn open_restricted(&mut self, path: &Path, flags: i32) -> Result<OwnedFd, i32> {
        let file = File::options().read(true).write(true).custom_flags(flags).open(path);
        file.map(OwnedFd::from).map_err(|error| error.raw_os_error().unwrap_or(libc::EIO))
    }

    fn close_restricted(&mut self, _: OwnedFd) {}
}

impl InputDevices {
    pub fn open(
        window: &MainWindow,
        touchscreen: Touchscreen,
        machine: Arc<Machine>,
    ) -> io::Result<Self> {
        let mut libinput = Libinput::new_with_udev(Opener);
        libinput.udev_assign_seat("seat0").map_err(|()| io::Error::other("libinput failed"))?;
        Ok(Self {
            libinput,
            window: window.clone_strong(),
            touchscreen,
            machine,
            pointers: Pointers::new(window.clone_strong()),
            keyboard: LazyCell::new(Keyboard::new),
            panels: Vec::new(),
        })
    }

    /// Hands the window what has happened, and returns when a held key next repeats.
    pub fn dispatch(&mut self, rotation: Rotation) -> io::Result<Option<Instant>> {
        self.libinput.dispatch()?;
        while let Some(event) = self.libinput.next() {
            match event {
                Event::Touch(it) => self.pointers.touch(&it, rotation, &self.touchscreen),
                Event::Pointer(it) if self.touchscreen.admits_input() => {
                    self.pointers.mouse(&it, rotation, &self.touchscreen);
                }
                Event::Keyboard(it) => self.key(&it),
                Event::Device(it) => self.plug(&it),
                _ => {}
            }
        }
        let Some(Some(keyboard)) = LazyCell::get_mut(&mut self.keyboard) else { return Ok(None) };
        if let Some(event) = keyboard.repeat() {
            self.window.window().dispatch_event(event);
        }
        Ok(keyboard.next_repeat())
    }

    /// A key that wakes the screen does nothing else.
    fn key(&mut self, event: &KeyboardEvent) {
        let is_admitted =
            self.touchscreen.admits_input() || event.key_state() == KeyState::Released;
        let Some(keyboard) = &mut *self.keyboard else { return };
        let event = match event.key_state() {
            KeyState::Pressed => keyboard.press(event.key()),
            KeyState::Released => keyboard.release(event.key()),
        };
        match event {
            Some(event) if is_admitted => self.window.window().dispatch_event(event),
            Some(_) => keyboard.stop_repeating(),
            None => {}
        }
    }

    fn plug(&mut self, event: &DeviceEvent) {
        let device = event.device();
        self.panels.retain(|known| *known != device);
        if matches!(event, DeviceEvent::Added(_)) && device.has_capability(DeviceCapability::Touch)
        {
            self.panels.push(device);
        }
        self.machine.note_touchscreens(self.panels.iter().map(|it| it.name().into()).collect());
    }
}

impl AsFd for InputDevices {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.libinput.as_fd()
    }
}
