//! Finding the SGF files in a teacher's folder, or on a drive.

use std::fs;
use std::path::{Path, PathBuf};

/// A drive may be a whole disk, so the search keeps near its top, and ends after so many entries.
const MAX_DEPTH: usize = 3;
const MAX_ENTRIES: usize = 10_000;

/// Those nearest to `root` first, and those of one folder in the order of their numbers.
pub fn sgf_files(root: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders, mut entries_left) =
        (Vec::new(), vec![root.to_owned()], MAX_ENTRIES);
    for _ in 0..=MAX_DEPTH {
        let entries =
            folders.iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
        // Systems leave hidden files on a stick, such as macOS's "._name.sgf".
        let visible =
            entries.filter(|it| !it.file_name().to_string_lossy().starts_with(['.', '$']));
        let mut paths: Vec<_> = visible.take(entries_left).map(|it| it.path()).collect();
        entries_left -= paths.len();
        paths.sort_by_cached_key(|path| sort_key(&path.to_string_lossy()));
        let is_sgf =
            |path: &&PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
        files.extend(paths.iter().filter(is_sgf).filter(|path| path.is_file()).cloned());
        folders = paths.into_iter().filter(|path| path.is_dir()).collect();
    }
    files
}

/// Pads each number, so that "2" comes before "10".
fn sort_key(name: &str) -> String {
    let characters: Vec<_> = name.to_lowercase().chars().collect();
    let runs = characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: &[char]| {
        let text = String::from_iter(run);
        if run[0].is_ascii_digit() { format!("{text:0>10}") } else { text }
    };
    runs.map(padded).collect()
}
