//! What is missing on a device, and how to mend it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use slint::PlatformError;
use tr::tr;

pub fn display() -> Result<(), PlatformError> {
    let mut displays = nodes("/dev/dri", "card").chain(nodes("/dev", "fb")).peekable();
    let Some(first) = displays.peek().cloned() else {
        return Err("there is no display in /dev/dri. Connect one and load its KMS driver; on a \
                    Raspberry Pi, put dtoverlay=vc4-kms-v3d in config.txt"
            .into());
    };
    if displays.all(|path| is_forbidden(&path)) {
        let path = first.display();
        return Err(
            format!("this user may not open {path}. Add the user to the video group").into()
        );
    }
    Ok(())
}

/// Adds the remedy to what the backend says.
pub fn explain(error: PlatformError) -> PlatformError {
    let text = error.to_string().replace('\n', " ");
    if text.contains("Error presenting") {
        format!("another program has the display. Stop the desktop or the other copy ({text})")
            .into()
    } else if text.contains("software display") {
        format!("no display is connected. Check its cable and its driver ({text})").into()
    } else {
        error
    }
}

/// Why nothing on the screen could be pressed, if that is so. A device may still come later.
pub fn input() -> Option<String> {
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
    let devices: Vec<_> = nodes("/dev/input", "event").map(|it| (description(&it), it)).collect();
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

fn nodes(folder: &str, prefix: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(move |it| it.file_name().to_string_lossy().starts_with(prefix))
        .map(|it| it.path())
}

fn is_forbidden(path: &Path) -> bool {
    let opened = File::options().read(true).write(true).open(path);
    opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}
