//! Freeing the frame of a window that has shrunk.
//!
//! On X11, softbuffer draws into a shared memory file that only ever grows. A window that once
//! filled a 4K screen would hold 33 MB for ever.

use std::fs::{self, File};
use std::io;

use rustix::fs::{FallocateFlags, fallocate};
use slint::PhysicalSize;

const BYTES_PER_PIXEL: u64 = 4;

/// Frees the pages beyond a frame of this size. They read as zeros if the window grows again.
pub fn trim(size: PhysicalSize) -> io::Result<()> {
    let used = u64::from(size.width) * u64::from(size.height) * BYTES_PER_PIXEL;
    for entry in fs::read_dir("/proc/self/fd")? {
        let path = entry?.path();
        let is_frame = fs::read_link(&path)
            .is_ok_and(|target| target.to_string_lossy().starts_with("/dev/shm/softbuffer-x11-"));
        if is_frame && let Some(spare @ 1..) = fs::metadata(&path)?.len().checked_sub(used) {
            let file = File::options().write(true).open(&path)?;
            fallocate(file, FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE, used, spare)?;
        }
    }
    Ok(())
}
