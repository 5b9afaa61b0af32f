//! Starting on a system whose fontconfig finds no font.
//!
//! Slint panics there before a font can be registered. Fontconfig listens only to the environment,
//! so the program starts again with a configuration that names one of its own fonts.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs, io, panic};

use slint::PlatformError;

use crate::language::Language;
use crate::paint::families;

/// Names the folder that holds the font and the configuration.
const FOLDER: &str = "TENGEN_SPARE_FONT";
const CONFIGURATION: &str = "FONTCONFIG_FILE";

/// Runs `select_backend`, which is when Slint asks fontconfig.
pub fn ensure(
    select_backend: impl FnOnce() -> Result<(), PlatformError>,
) -> Result<(), PlatformError> {
    let folder = env::var_os(FOLDER).map(PathBuf::from);
    let hook = panic::take_hook();
    panic::set_hook(Box::new({
        let folder = folder.clone();
        move |_| {
            match &folder {
                Some(folder) => tidy(folder),
                None => _ = restart(),
            }
            _ = writeln!(
                io::stderr(),
                "tengen: fontconfig finds no font; install one, such as fonts-dejavu-core"
            );
            process::exit(1);
        }
    }));
    let result = select_backend().map(|()| drop(slint::fontique_011::shared_collection()));
    panic::set_hook(hook);
    if let Some(folder) = &folder {
        tidy(folder);
    }
    result
}

/// Removes the temporary font folder. The same font is registered from memory.
fn tidy(folder: &Path) {
    _ = ["font.otf", "fonts.conf"].map(|name| fs::remove_file(folder.join(name)));
    _ = fs::remove_dir(folder);
}

/// The command that starts this program anew, which will see to its font again.
pub fn own_command() -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    if env::var_os(FOLDER).is_some() {
        command.env_remove(FOLDER).env_remove(CONFIGURATION);
    }
    Ok(command)
}

/// Re-executes the program with a configuration for the spare font. Returns only on failure.
fn restart() -> io::Result<()> {
    let folder = tempfile::tempdir().or_else(|_| tempfile::tempdir_in("/dev/shm"))?;
    let configuration = folder.path().join("fonts.conf");
    fs::write(folder.path().join("font.otf"), families(Language::English)[0].regular)?;
    fs::write(
        &configuration,
        r#"<fontconfig><dir prefix="relative">.</dir><cachedir>/dev/null/none</cachedir></fontconfig>"#,
    )?;
    let mut command = own_command()?;
    command
        .args(env::args_os().skip(1))
        .env(FOLDER, folder.path())
        .env(CONFIGURATION, configuration);
    Err(command.exec())
}
