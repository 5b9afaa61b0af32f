//! Checks for free memory, since running out would abort the program with no message.

use std::hint::black_box;

use sysinfo::System;

/// What must be left for a search and for the rest of the program.
const HEADROOM: u64 = 96 << 20;

pub fn has_room_for(bytes: u64) -> bool {
    let wanted = bytes.saturating_add(HEADROOM);
    free_bytes().is_none_or(|free| wanted <= free) && can_allocate(wanted)
}

/// The memory really free. Linux overcommits, and kills a process that uses too much.
fn free_bytes() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    if system.total_memory() == 0 {
        return None;
    }
    let in_machine = system.available_memory() + system.free_swap();
    // A container's own figure for free memory counts cached files as used.
    let in_container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    Some(in_container.map_or(in_machine, |free| free.min(in_machine)))
}

/// A trial allocation, which detects per-process limits such as `ulimit -v`.
fn can_allocate(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|it| trial.try_reserve_exact(it).is_ok());
    // An allocation that is never used could be optimised away.
    black_box(trial);
    is_granted
}
