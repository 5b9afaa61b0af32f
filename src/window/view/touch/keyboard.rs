//! The on-screen keyboard's keys. They reach a field as a real keyboard's would.

use std::cell::RefCell;
use std::rc::Rc;

use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, SharedString, Weak};

use crate::input_method::{Composition, Method};
use crate::language::Language;
use crate::window::ui::{InputMethod, KeyboardAdapter, MainWindow};
use crate::window::view::rows::{index, model};

/// Each layout is for a wide screen and then for a narrow one. The last row leaves room for Shift
/// and Backspace.
type Layout = [&'static str; 2];

const LETTERS: Layout = ["qwertyuiop asdfghjkl- zxcvbnm.", "abcdefg hijklmn opqrstu vwxyz"];
/// Romaji needs a dash for a long vowel more than it needs an L.
const ROMAJI: Layout = [LETTERS[0], "abcdefg hijk-mn opqrstu vwxyz"];
const SIGNS: Layout = ["1234567890 +-/:,.#()_ !?'\"&@=~", "1234567 890+-/: ,.#()_~ !?'&@"];
const ACCENTS: Layout = ["áàâäãåçéèê ëíîïñóôöõø úùûüßæšž", "áàâäãåç éèêëíîï ñóôöõøß úùûüæ"];
const HANGUL: Layout = [
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
    "ㄱㄴㄷㄹㅁㅂㅅ ㅇㅈㅊㅋㅌㅍㅎ ㅏㅑㅓㅕㅗㅛㅜ ㅠㅡㅣㅐㅔ",
];
/// The letters of Hangul that Shift changes, and what they become.
const SHIFTED_HANGUL: [&str; 2] = ["ㅂㅈㄷㄱㅅㅐㅔ", "ㅃㅉㄸㄲㅆㅒㅖ"];
/// How many characters before the caret are echoed: more than any screen is wide.
const ECHOED: usize = 150;
/// The characters that fit a candidate's key.
const CANDIDATE_WIDTH: usize = 3;

#[derive(Clone)]
struct Keyboard {
    window: Weak<MainWindow>,
    composition: Rc<RefCell<Composition>>,
}

pub fn connect(window: &MainWindow) {
    let adapter = window.global::<KeyboardAdapter>();
    adapter.on_rows(|method, is_narrow, page, is_shifted| {
        let layout = match (page, method) {
            (1, _) => SIGNS,
            (2, _) => ACCENTS,
            (_, InputMethod::Hangul) => HANGUL,
            (_, InputMethod::Kana) => ROMAJI,
            _ => LETTERS,
        };
        let key = |key| if is_shifted { shifted(key) } else { key }.into();
        model(layout[usize::from(is_narrow)].split(' ').map(|row| model(row.chars().map(key))))
    });
    adapter.on_before_caret(|text, caret| {
        let before = text.get(..caret.max(0) as usize).unwrap_or(&text);
        let start = before.char_indices().rev().nth(ECHOED).map_or(0, |(place, _)| place);
        before[start..].replace('\n', " ").into()
    });

    let keyboard = Keyboard { window: window.as_weak(), composition: Rc::default() };
    let [typing, choosing, changing, clearing, finishing] = [(); 5].map(|()| keyboard.clone());
    adapter.on_pressed(move |key, before| {
        typing.compose(&before, |it| key.chars().map(|key| it.press(key)).collect());
    });
    adapter.on_chosen(move |chosen, before| {
        choosing.compose(&before, |it| match it.candidates().get(index(chosen)) {
            Some(candidate) => it.choose(candidate),
            None => String::new(),
        });
    });
    adapter.on_change_method(move || {
        changing.composition.replace_with(|it| Composition::new(next(it.method())));
        changing.show();
    });
    adapter.on_cleared(move || {
        clearing.press(&[Key::Control.into(), "a".into()]);
        clearing.press(&[Key::Backspace.into()]);
        clearing.finish();
    });
    adapter.on_finished(move || finishing.finish());
}

impl Keyboard {
    /// Sends the field the keys that `change` returns.
    fn compose(&self, before_caret: &str, change: impl FnOnce(&mut Composition) -> String) {
        self.composition.borrow_mut().follow(before_caret);
        let keys = change(&mut self.composition.borrow_mut());
        keys.chars().for_each(|key| self.press(&[key.into()]));
        self.show();
    }

    fn finish(&self) {
        self.composition.borrow_mut().finish();
        self.show();
    }

    fn show(&self) {
        let (Some(window), composition) = (self.window.upgrade(), self.composition.borrow()) else {
            return;
        };
        let (adapter, method) = (window.global::<KeyboardAdapter>(), composition.method());
        adapter.set_method(described(method).0);
        adapter.set_method_name(described(method).1.into());
        adapter.set_next_method(described(next(method)).1.into());
        adapter.set_has_candidates(method.has_candidates());
        let label = |text: &str| text.chars().take(CANDIDATE_WIDTH).collect::<String>().into();
        adapter.set_candidates(model(composition.candidates().iter().map(|it| label(&it.text))));
    }

    /// Presses the keys together. No update may be running, since the field starts one.
    fn press(&self, keys: &[SharedString]) {
        let Some(window) = self.window.upgrade() else { return };
        let presses = keys.iter().map(|key| WindowEvent::KeyPressed { text: key.clone() });
        let releases = keys.iter().rev().map(|key| WindowEvent::KeyReleased { text: key.clone() });
        presses.chain(releases).for_each(|event| window.window().dispatch_event(event));
    }
}

fn next(method: Method) -> Method {
    method.next(Language::selected())
}

/// The method as the markup knows it, and its name in its own script.
const fn described(method: Method) -> (InputMethod, &'static str) {
    match method {
        Method::Latin => (InputMethod::Latin, "ABC"),
        Method::Pinyin => (InputMethod::Pinyin, "拼音"),
        Method::Kana => (InputMethod::Kana, "かな"),
        Method::Hangul => (InputMethod::Hangul, "한글"),
    }
}

fn shifted(key: char) -> char {
    let [plain, changed] = SHIFTED_HANGUL.map(str::chars);
    let hangul = plain.zip(changed).find_map(|(plain, changed)| (plain == key).then_some(changed));
    let mut capital = key.to_uppercase();
    hangul.or(capital.next().filter(|_| capital.next().is_none())).unwrap_or(key)
}
