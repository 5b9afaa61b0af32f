//! The PIN that guards settings, files and deletion.

use std::time::{Duration, Instant};

use tr::tr;

use super::state::App;
use super::ui::Overlay;
use crate::store::settings::Pin;

type Deed = Box<dyn FnOnce(&mut App)>;

#[derive(Default)]
pub struct Lock {
    /// From the right PIN until the next moment with no dialog open.
    is_open: bool,
    asking: Option<Asking>,
    typed: String,
    pub remark: String,
    misses: u32,
    barred_until: Option<Instant>,
}

enum Asking {
    Unlock(Deed),
    New,
    Again(Pin),
}

impl Lock {
    const MOST_MISSES: u32 = 5;
    const BAR: Duration = Duration::from_secs(30);

    pub const fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    /// The pad's title and how many digits it has taken, while it is shown.
    pub fn prompt(&self) -> Option<(String, usize)> {
        let title = match self.asking.as_ref()? {
            Asking::Unlock(_) => tr!("Enter the PIN"),
            Asking::New => tr!("Choose a PIN"),
            Asking::Again(_) => tr!("Enter it again"),
        };
        Some((title, self.typed.len()))
    }

    pub const fn close(&mut self) {
        self.is_open = false;
    }

    pub fn cancel(&mut self) {
        self.asking = None;
    }

    fn ask(&mut self, asking: Asking, remark: String) {
        (self.asking, self.typed, self.remark) = (Some(asking), String::new(), remark);
    }
}

impl App {
    pub const fn is_locked(&self) -> bool {
        self.settings.pin.is_set() && !self.lock.is_open
    }

    /// Does `deed` now, or once the PIN has been given.
    pub fn guarded(&mut self, deed: impl FnOnce(&mut Self) + 'static) {
        if self.is_locked() {
            self.lock.ask(Asking::Unlock(Box::new(deed)), String::new());
        } else {
            deed(self);
        }
    }

    /// Sets a PIN if there is none, and else removes it.
    pub fn change_pin(&mut self) {
        if self.settings.pin.is_set() {
            self.set_pin(Pin::default());
        } else {
            self.lock.ask(Asking::New, String::new());
        }
    }

    /// Any key but a digit erases one.
    pub fn press_pin_key(&mut self, key: &str) {
        let lock = &mut self.lock;
        match key.chars().next().filter(char::is_ascii_digit) {
            Some(digit) => lock.typed.push(digit),
            None => _ = lock.typed.pop(),
        }
        let Some(typed) = Pin::try_from(lock.typed.clone()).ok().filter(Pin::is_set) else {
            return;
        };
        let is_barred = lock.barred_until.is_some_and(|until| self.now < until);
        match lock.asking.take() {
            None => lock.typed.clear(),
            Some(Asking::New) => lock.ask(Asking::Again(typed), String::new()),
            Some(Asking::Again(first)) if first == typed => self.set_pin(typed),
            Some(Asking::Again(_)) => lock.ask(Asking::New, tr!("The two did not match")),
            Some(Asking::Unlock(deed)) if typed == self.settings.pin && !is_barred => {
                (lock.is_open, lock.misses) = (true, 0);
                deed(self);
            }
            Some(asking @ Asking::Unlock(_)) => {
                lock.misses += u32::from(!is_barred);
                if lock.misses < Lock::MOST_MISSES {
                    return lock.ask(asking, tr!("That is not the PIN"));
                }
                if !is_barred {
                    lock.barred_until = Some(self.now + Lock::BAR);
                }
                lock.ask(asking, tr!("Too many tries. Wait half a minute."));
            }
        }
    }

    /// Leaves nothing open that the PIN was given for.
    pub fn close_guarded(&mut self) {
        self.lock.cancel();
        if self.settings.pin.is_set() && self.lock.is_open {
            self.close_library();
            (self.overlay, self.browser) = (Overlay::None, None);
        }
    }

    fn set_pin(&mut self, pin: Pin) {
        self.settings.pin = pin;
        self.lock.is_open = true;
        self.save_settings();
    }
}
