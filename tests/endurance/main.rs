//! Long use of the window. These tests have a program of their own, to count allocations.
#![cfg(feature = "desktop")]

#[allow(dead_code, reason = "the window tests use the rest")]
#[path = "../window/driver.rs"]
mod driver;
mod monkey;
mod rounds;

use std::alloc::System;
use std::sync::{Mutex, MutexGuard, PoisonError};

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// While a test holds this, no other allocates.
struct Heap {
    _turn: MutexGuard<'static, ()>,
}

impl Heap {
    fn alone() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        Self { _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    fn in_use(&self) -> usize {
        let stats = ALLOCATOR.stats();
        stats.bytes_allocated - stats.bytes_deallocated
    }
}
