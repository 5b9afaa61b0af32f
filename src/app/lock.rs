//! The PIN that guards settings, files and deletion.

use std::time::{Duration, Instant};

use tr::tr;

use crate::store::settings::Pin;

const MAX_MISSES: u32 = 5;
const LOCKOUT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Lock {
    /// True from a correct PIN until no dialog is open or the screen blanks.
    is_open: bool,
    misses: u32,
    locked_out_until: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WrongPin {
    #[error("{}", tr!("That is not the PIN"))]
    Missed,
    #[error("{}", tr!("Too many tries. Wait half a minute."))]
    LockedOut,
}

impl Lock {
    pub const fn is_open(&self) -> bool {
        self.is_open
    }

    pub const fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
    }

    pub fn unlock(&mut self, typed: &Pin, pin: &Pin, now: Instant) -> Result<(), WrongPin> {
        if self.locked_out_until.is_some_and(|until| now < until) {
            return Err(WrongPin::LockedOut);
        }
        if typed == pin {
            (self.is_open, self.misses) = (true, 0);
            return Ok(());
        }
        self.misses += 1;
        if self.misses < MAX_MISSES {
            return Err(WrongPin::Missed);
        }
        self.locked_out_until = Some(now + LOCKOUT);
        Err(WrongPin::LockedOut)
    }
}
