//! Returning free memory to the system. The GNU C library otherwise keeps the most that each of its
//! arenas ever held, and it gives every thread an arena.
#![allow(unsafe_code, reason = "two calls that take no pointer")]

/// Call before any thread starts. Only the main arena can be fully trimmed.
pub fn use_one_arena() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a number of the allocator, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it releases only pages that are free, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}
