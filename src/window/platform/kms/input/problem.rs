use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tr::tr;

/// Why nothing on the screen could be pressed, if that is so. A device may still come later.
pub fn problem() -> Option<String> {
    // libinput takes only the devices that udev has described.
    let description = |node: &Path| {
        let number =
            fs::read_to_string(Path::new("/sys/class/input").join(node.file_name()?).join("dev"));
        fs::read_to_string(format!("/run/udev/data/c{}", number.ok()?.trim())).ok()
    };
    let points = |text: &str| {
        ["TOUCHSCREEN", "MOUSE", "TOUCHPAD"]
            .iter()
            .any(|it| text.contains(&format!("ID_INPUT_{it}=1")))
    };
    let devices: Vec<_> = event_nodes().map(|it| (description(&it), it)).collect();
    let mut pointers =
        devices.iter().filter(|(text, _)| text.as_deref().is_some_and(points)).peekable();
    if pointers.peek().is_some() {
        pointers.all(|(_, node)| is_forbidden(node)).then(|| {
            tr!("This user may not read the touchscreen. Add the user to the input group.")
        })
    } else if !devices.is_empty() && devices.iter().all(|(text, _)| text.is_none()) {
        Some(tr!("No input device can be used without udev. Start systemd-udevd, and then Tengen."))
    } else {
        Some(tr!("No touchscreen or mouse was found. Plug one in."))
    }
}

fn event_nodes() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
    entries.filter(|it| it.file_name().to_string_lossy().starts_with("event")).map(|it| it.path())
}

fn is_forbidden(path: &Path) -> bool {
    let opened = File::options().read(true).write(true).open(path);
    opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}
