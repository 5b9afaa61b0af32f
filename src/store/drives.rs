//! The removable drives that are mounted.

use std::path::PathBuf;

/// Where desktops, and the device's udev rule, mount removable drives.
const MOUNT_FOLDERS: [&str; 3] = ["/media", "/run/media", "/mnt"];

pub fn drives() -> Vec<PathBuf> {
    drives_in(&std::fs::read_to_string("/proc/mounts").unwrap_or_default())
}

fn drives_in(mounts: &str) -> Vec<PathBuf> {
    let unescaped = |field: &str| field.replace(r"\040", " ").replace(r"\134", r"\");
    let points = mounts.lines().filter_map(|line| line.split(' ').nth(1)).map(unescaped);
    let is_drive = |path: &PathBuf| MOUNT_FOLDERS.iter().any(|folder| path.starts_with(folder));
    let mut drives: Vec<_> = points.map(PathBuf::from).filter(is_drive).collect();
    drives.sort();
    drives.dedup();
    drives
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_are_told_from_the_system_and_listed_once() {
        let mounts = "/dev/mmcblk0p2 / ext4 rw 0 0\nsystemd-1 /media/MY\\040GO autofs rw 0 0\n\
                      /dev/sda1 /media/MY\\040GO vfat rw 0 0\nnone /mediawiki tmpfs rw 0 0";
        assert_eq!(drives_in(mounts), [PathBuf::from("/media/MY GO")]);
    }
}
