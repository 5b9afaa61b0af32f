//! Whether more memory can be had. Running out of it would end the program without a word.

use std::hint::black_box;

use sysinfo::System;

/// What must be left for a search and for the rest of the program.
const HEADROOM: u64 = 96 << 20;

pub fn has_room_for(bytes: u64) -> bool {
    let wanted = bytes.saturating_add(HEADROOM);
    free_bytes().is_none_or(|free| wanted <= free) && can_allocate(wanted)
}

/// Linux grants far more than it has, and kills the process that goes on to use it.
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

/// This is where a limit on the process shows, such as that of `ulimit -v`.
fn can_allocate(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|it| trial.try_reserve_exact(it).is_ok());
    // An allocation that is never used could be optimised away.
    black_box(trial);
    is_granted
}
