//! Returning free memory to the system. The GNU C library otherwise keeps the most that each of its
//! arenas ever held, and it gives every thread an arena.
#![allow(unsafe_code, reason = "two calls that take no pointer")]

use std::time::Duration;

use slint::{Timer, TimerMode};

/// Long enough for a cancelled job to have dropped what it held.
const DELAY: Duration = Duration::from_secs(2);

/// Call before any thread starts. Only the main arena can be fully trimmed.
pub fn use_one_arena() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a number of the allocator, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

#[derive(Default)]
pub struct Trimmer(Timer);

impl Trimmer {
    /// Schedules one trim. The timer does not repeat, so an idle window is not woken.
    pub fn trim_soon(&self) {
        if !self.0.running() {
            self.0.start(TimerMode::SingleShot, DELAY, trim);
        }
    }
}

fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it releases only pages that are free, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}
