//! A command's shortcut.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    /// Such as `Control+Shift+N`. On macOS, Control means the Command key.
    pub chord: &'static str,
    /// Whether it works while a dialog is open.
    pub is_global: bool,
    /// Whether a text field needs the keys too, and gets them while it has the focus.
    pub yields_to_text: bool,
    /// Whether holding the keys gives the command again.
    pub repeats: bool,
}

impl Keys {
    /// The chord as this system's menus write it.
    pub fn label(self) -> String {
        let is_mac = cfg!(target_os = "macos");
        let parts = self.chord.split('+').map(|part| match part {
            "Control" if is_mac => "⌘",
            "Shift" if is_mac => "⇧",
            "Alt" if is_mac => "⌥",
            "Control" => "Ctrl",
            "Comma" => ",",
            "Return" => "Enter",
            "UpArrow" => "↑",
            "DownArrow" => "↓",
            other => other,
        });
        parts.collect::<Vec<_>>().join(if is_mac { "" } else { "+" })
    }
}
