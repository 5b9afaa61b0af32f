//! Noticing that the process was stopped, as by Ctrl+Z or a laptop's lid.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
/// A longer gap between ticks means that the process was suspended.
const MAX_TICK: Duration = Duration::from_millis(800);

/// Does `work`, and tells whether the process was suspended meanwhile.
pub fn watch<T>(work: impl FnOnce() -> T) -> (T, bool) {
    let (working, done) = mpsc::channel::<()>();
    let watcher = thread::spawn(move || {
        let mut last_tick = Instant::now();
        loop {
            let is_done = done.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout);
            let gap = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
            if is_done || gap > MAX_TICK {
                return gap > MAX_TICK;
            }
        }
    });
    let result = work();
    drop(working);
    (result, watcher.join().unwrap_or(false))
}
