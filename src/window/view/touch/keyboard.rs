//! The on-screen keyboard's keys. They reach a field as a real keyboard's would.

use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, ModelRc, SharedString, VecModel, Weak};

use crate::window::ui::{KeyboardAdapter, MainWindow};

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
/// How many characters before the caret are echoed: more than any screen is wide.
const ECHOED: usize = 150;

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
    adapter.on_before_caret(|text, caret| {
        let before = text.get(..caret.max(0) as usize).unwrap_or(&text);
        let start = before.char_indices().rev().nth(ECHOED).map_or(0, |(place, _)| place);
        before[start..].replace('\n', " ").into()
    });
    // Keys are dispatched outside any update, since the field responds by starting one.
    let [typing, clearing] = [(); 2].map(|()| window.as_weak());
    adapter.on_pressed(move |key| press(&typing, &[key]));
    adapter.on_cleared(move || {
        press(&clearing, &[Key::Control.into(), "a".into()]);
        press(&clearing, &[Key::Backspace.into()]);
    });
}

/// Presses the keys together.
fn press(window: &Weak<MainWindow>, keys: &[SharedString]) {
    let Some(window) = window.upgrade() else { return };
    let presses = keys.iter().map(|key| WindowEvent::KeyPressed { text: key.clone() });
    let releases = keys.iter().rev().map(|key| WindowEvent::KeyReleased { text: key.clone() });
    presses.chain(releases).for_each(|event| window.window().dispatch_event(event));
}
