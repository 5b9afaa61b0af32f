//! The PIN that guards settings, files and deletion.

use std::time::{Duration, Instant};

use tr::tr;

const MAX_MISSES: u16 = 5;
const LOCKOUT: Duration = Duration::from_secs(30);

pub struct Lock {
    /// True from a correct PIN until no dialog is open or the screen blanks.
    is_open: bool,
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
    /// After too many `misses`, the wait begins again with each launch.
    pub fn new(misses: u16, now: Instant) -> Self {
        Self { is_open: false, locked_out_until: (misses >= MAX_MISSES).then(|| now + LOCKOUT) }
    }

    pub const fn is_open(&self) -> bool {
        self.is_open
    }

    pub const fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
    }

    pub fn check_lockout(&self, now: Instant) -> Result<(), WrongPin> {
        match self.locked_out_until {
            Some(until) if now < until => Err(WrongPin::LockedOut),
            _ => Ok(()),
        }
    }
}
