//! A real keyboard, in the system's layout.

use std::collections::HashMap;
use std::time::{Duration, Instant};
use std::{env, fs};

use slint::SharedString;
use slint::platform::{Key, WindowEvent};
use xkbcommon::xkb::{self, KeyDirection, Keycode, Keysym, compose};

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(40);
/// XKB counts keys from 8 where the kernel counts from 0.
const FIRST_KEYCODE: u32 = 8;

pub struct Keyboard {
    state: xkb::State,
    /// For dead keys. `None` without the tables of `libx11-data`.
    compose: Option<compose::State>,
    /// The text of each key that is down. It may mean something else by the time that it is released.
    down: HashMap<u32, SharedString>,
    /// The key that repeats, and when it next does.
    held: Option<(u32, Instant)>,
}

impl Keyboard {
    /// `None` if XKB's key maps are not installed.
    pub fn new() -> Option<Self> {
        // With its default paths, a context that finds none of them would be a null pointer.
        let mut context = xkb::Context::new(xkb::CONTEXT_NO_DEFAULT_INCLUDES);
        context.include_path_append_default();
        let [model, layout, variant, options] =
            ["MODEL", "LAYOUT", "VARIANT", "OPTIONS"].map(configured);
        let keymap = |layout: &str, variant: &str| {
            let (options, flags) = (Some(options.clone()), xkb::KEYMAP_COMPILE_NO_FLAGS);
            xkb::Keymap::new_from_names(&context, "", &model, layout, variant, options, flags)
        };
        let keymap = keymap(&layout, &variant).or_else(|| keymap("us", ""))?;
        // Nearly every locale has these sequences, and the system's own may not be known to X.
        let table = compose::Table::new_from_locale(&context, "en_US.UTF-8".as_ref(), 0);
        let compose = table.ok().map(|it| compose::State::new(&it, compose::STATE_NO_FLAGS));
        Some(Self { state: xkb::State::new(&keymap), compose, down: HashMap::new(), held: None })
    }

    pub fn press(&mut self, key: u32) -> Option<WindowEvent> {
        let code = Keycode::new(key + FIRST_KEYCODE);
        let symbol = self.state.key_get_one_sym(code);
        self.state.update_key(code, KeyDirection::Down);
        let text = text(self.composed(symbol)?)?;
        if self.state.get_keymap().key_repeats(code) {
            self.held = Some((key, Instant::now() + REPEAT_DELAY));
        }
        self.down.insert(key, text.clone());
        Some(WindowEvent::KeyPressed { text })
    }

    pub fn release(&mut self, key: u32) -> Option<WindowEvent> {
        self.state.update_key(Keycode::new(key + FIRST_KEYCODE), KeyDirection::Up);
        self.held.take_if(|(held, _)| *held == key);
        Some(WindowEvent::KeyReleased { text: self.down.remove(&key)? })
    }

    pub fn next_repeat(&self) -> Option<Instant> {
        self.held.map(|(_, due)| due)
    }

    pub fn stop_repeating(&mut self) {
        self.held = None;
    }

    /// The repetition that is due, if one is.
    pub fn repeat(&mut self) -> Option<WindowEvent> {
        let (key, due) = self.held.as_mut().filter(|(_, due)| *due <= Instant::now())?;
        *due = Instant::now() + REPEAT_INTERVAL;
        Some(WindowEvent::KeyPressRepeated { text: self.down.get(key)?.clone() })
    }

    /// `None` while a sequence such as ´ and e is incomplete.
    fn composed(&mut self, symbol: Keysym) -> Option<Keysym> {
        let Some(state) = &mut self.compose else { return Some(symbol) };
        match (state.feed(symbol), state.status()) {
            (compose::FeedResult::Ignored, _) | (_, compose::Status::Nothing) => Some(symbol),
            (_, compose::Status::Composed) => state.keysym(),
            (_, compose::Status::Composing | compose::Status::Cancelled) => None,
        }
    }
}

/// One part of the layout: from the environment, or else where Debian or systemd keeps it.
fn configured(part: &str) -> String {
    let in_file = |path: &str| {
        let text = fs::read_to_string(path).ok()?;
        let value = text.lines().rev().find_map(|line| {
            line.trim().strip_prefix("XKB")?.strip_prefix(part)?.strip_prefix('=')
        })?;
        Some(value.trim_matches(['"', '\'']).replace('\0', ""))
    };
    let in_files = || ["/etc/default/keyboard", "/etc/vconsole.conf"].into_iter().find_map(in_file);
    env::var(format!("XKB_DEFAULT_{part}")).ok().or_else(in_files).unwrap_or_default()
}

/// A key as Slint spells it.
fn text(symbol: Keysym) -> Option<SharedString> {
    let key = match symbol {
        Keysym::Return | Keysym::KP_Enter => Key::Return,
        Keysym::ISO_Left_Tab => Key::Backtab,
        Keysym::Shift_L => Key::Shift,
        Keysym::Shift_R => Key::ShiftR,
        Keysym::Control_L => Key::Control,
        Keysym::Control_R => Key::ControlR,
        // With Shift held, the Alt keys are called Meta.
        Keysym::Alt_L | Keysym::Alt_R | Keysym::Meta_L | Keysym::Meta_R => Key::Alt,
        Keysym::Left | Keysym::KP_Left => Key::LeftArrow,
        Keysym::Right | Keysym::KP_Right => Key::RightArrow,
        Keysym::Up | Keysym::KP_Up => Key::UpArrow,
        Keysym::Down | Keysym::KP_Down => Key::DownArrow,
        Keysym::Home | Keysym::KP_Home => Key::Home,
        Keysym::End | Keysym::KP_End => Key::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => Key::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => Key::PageDown,
        Keysym::KP_Delete => Key::Delete,
        _ if (Keysym::F1..=Keysym::F12).contains(&symbol) => {
            let first = u32::from(char::from(Key::F1));
            return char::from_u32(first + symbol.raw() - Keysym::F1.raw()).map(Into::into);
        }
        // Backspace, Tab, Escape and Delete are their control characters to both.
        _ => return symbol.key_char().map(Into::into),
    };
    Some(key.into())
}
