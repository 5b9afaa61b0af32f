//! Starting on a system that has fontconfig and no font.
//!
//! Slint panics there before a font can be registered. So while it starts, fontconfig is given a
//! configuration that adds one of Tengen's own fonts.
#![allow(unsafe_code, reason = "fontconfig can be configured only through the environment")]

use std::ffi::OsStr;
use std::path::Path;
use std::{env, fs, io};

use tempfile::TempDir;

use crate::language::Language;
use crate::paint::families;

const CONFIGURATION: &str = "FONTCONFIG_FILE";

/// Runs `start_slint`, which is when fontconfig is asked. No other thread may have been started.
pub fn with<T>(start_slint: impl FnOnce() -> T) -> T {
    let own = env::var_os(CONFIGURATION);
    if own.is_none() && has_font(Path::new("/usr/share/fonts")) {
        return start_slint();
    }
    let Ok(folder) = write(own.as_deref().unwrap_or("/etc/fonts/fonts.conf".as_ref())) else {
        return start_slint();
    };
    // A program that Tengen starts finds the file gone, and then uses fontconfig's defaults.
    // SAFETY: this is still the only thread, so nothing reads the environment meanwhile.
    unsafe { env::set_var(CONFIGURATION, folder.path().join("fonts.conf")) };
    start_slint()
}

fn has_font(folder: &Path) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| {
        let is_font = |it: &OsStr| ["ttf", "otf", "ttc"].iter().any(|known| it == *known);
        entry.path().extension().is_some_and(is_font)
            || (entry.file_type().is_ok_and(|it| it.is_dir()) && has_font(&entry.path()))
    })
}

/// A folder with the font, and a configuration that adds it to the `usual` one.
fn write(usual: &OsStr) -> io::Result<TempDir> {
    let folder = tempfile::tempdir().or_else(|_| tempfile::tempdir_in("/dev/shm"))?;
    let xml = |path: &OsStr| path.to_string_lossy().replace('&', "&amp;").replace('<', "&lt;");
    let (own, usual) = (xml(folder.path().as_os_str()), xml(usual));
    let configuration = format!(
        "<fontconfig><dir>{own}</dir><cachedir>{own}</cachedir>\
         <include ignore_missing='yes'>{usual}</include></fontconfig>"
    );
    fs::write(folder.path().join("font.otf"), families(Language::English)[0].regular)?;
    fs::write(folder.path().join("fonts.conf"), configuration)?;
    Ok(folder)
}
