//! The on-screen keyboard's keys. They reach a field as a real keyboard's would.

use slint::platform::WindowEvent;
use slint::{ComponentHandle, ModelRc, SharedString, VecModel};

use super::ui::{KeyboardAdapter, MainWindow};

/// Letters, signs and accents, for a wide screen and then for a narrow one. The last row of each
/// leaves room for Shift and Backspace.
const PAGES: [[&str; 3]; 2] = [
    [
        "qwertyuiop asdfghjkl- zxcvbnm.",
        "1234567890 +-/:,.#()_ !?'\"&@=~",
        "áàâäãåçéèê ëíîïñóôöõø úùûüßæšž",
    ],
    [
        "abcdefg hijklmn opqrstu vwxyz",
        "1234567 890+-/: ,.#()_~ !?'&@",
        "áàâäãåç éèêëíîï ñóôöõøß úùûüæ",
    ],
];

pub fn connect(window: &MainWindow) {
    let adapter = window.global::<KeyboardAdapter>();
    adapter.on_rows(|is_narrow, page, is_shifted| {
        let page = PAGES[usize::from(is_narrow)][page.clamp(0, 2) as usize];
        let key = |key: char| {
            let mut capital = key.to_uppercase();
            let capital = capital.next().filter(|_| is_shifted && capital.next().is_none());
            SharedString::from(capital.unwrap_or(key))
        };
        let row = |keys: &str| ModelRc::new(keys.chars().map(key).collect::<VecModel<_>>());
        ModelRc::new(page.split(' ').map(row).collect::<VecModel<_>>())
    });
    // Outside any update, since the field answers with one of its own.
    let window = window.as_weak();
    adapter.on_pressed(move |text| {
        if let Some(window) = window.upgrade() {
            window.window().dispatch_event(WindowEvent::KeyPressed { text: text.clone() });
            window.window().dispatch_event(WindowEvent::KeyReleased { text });
        }
    });
}
