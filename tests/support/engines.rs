//! Engines that misbehave, as shell scripts.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A script that takes any board, and does `on_move` when asked to move. It notes its process
/// number in `pid` beside itself, and what it hears in `heard`.
pub fn script(folder: &Path, on_move: &str) -> PathBuf {
    let path = folder.join("engine.sh");
    let text = format!(
        r#"cd "$(dirname "$0")"; echo $$ > pid
        while read -r line; do
            echo "$line" >> heard
            case "$line" in
                START*) echo 'MESSAGE hello'; echo OK ;;
                BEGIN*|TURN*|DONE*) {on_move} ;;
                PLAY*) echo "${{line#PLAY }}" ;;
            esac
        done"#
    );
    std::fs::write(&path, text).unwrap();
    path
}

/// Waits until the process whose number is in `file` has ended.
pub fn await_end(file: &Path) {
    let stat = format!("/proc/{}/stat", std::fs::read_to_string(file).unwrap().trim());
    let patience = Instant::now() + Duration::from_secs(20);
    while std::fs::read_to_string(&stat).is_ok_and(|it| !it.contains(") Z ")) {
        assert!(Instant::now() < patience, "{stat} is still running");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The same for GTP. It refuses what `refused` matches, and takes all else.
pub fn go_script(folder: &Path, on_move: &str, refused: &str) -> PathBuf {
    let path = folder.join("engine.sh");
    let text = format!(
        r#"cd "$(dirname "$0")"; echo $$ > pid; echo 'A banner'
        while read -r line; do
            echo "$line" >> heard
            case "$line" in
                genmove*) {on_move} ;;
                {refused}) printf '? not here\n\n' ;;
                *) printf '=\n\n' ;;
            esac
        done"#
    );
    std::fs::write(&path, text).unwrap();
    path
}
