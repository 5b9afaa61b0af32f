//! What the table says of one command.

use super::conditions::{Availability, Situation, only_if};
use super::keys::Keys;

pub struct Row {
    pub title: fn(Situation) -> String,
    pub label: Option<fn() -> String>,
    pub keys: Keys,
    pub condition: fn(Situation) -> Availability,
    pub is_relevant: fn(Situation) -> bool,
    pub is_allowed_over_dialogs: bool,
    /// Whether it leads away from Home, Learn, the library or Settings, which then close.
    pub navigates: bool,
    pub needs_pin: bool,
    /// Whether it brings the coach in, which a friend on the network has to allow first.
    pub is_help: bool,
}

/// A command that no menu lists. Its button supplies the label.
pub const BUTTON: Row = listed("", |_| String::new());

pub const fn listed(chord: &'static str, title: fn(Situation) -> String) -> Row {
    Row {
        title,
        label: None,
        keys: Keys { chord, is_global: false, yields_to_text: false, repeats: false },
        condition: |_| Ok(()),
        is_relevant: |_| true,
        is_allowed_over_dialogs: false,
        navigates: false,
        needs_pin: false,
        is_help: false,
    }
}

impl Row {
    pub const fn short(self, label: fn() -> String) -> Self {
        Self { label: Some(label), ..self }
    }

    pub const fn when(self, condition: fn(Situation) -> Availability) -> Self {
        Self { condition, ..self }
    }

    pub const fn only(self, is_relevant: fn(Situation) -> bool) -> Self {
        Self { is_relevant, ..self }
    }

    pub const fn in_study(self) -> Self {
        self.when(|it| it.when_studying(|_| true)).only(|it| it.study().is_some())
    }

    pub const fn in_analysis(self) -> Self {
        self.when(|it| it.can_analyse()).only(|it| it.is_analysing_record())
    }

    pub const fn in_gomoku_analysis(self) -> Self {
        self.when(|it| it.can_analyse().and(only_if(!it.is_go())))
            .only(|it| it.is_analysing_record() && !it.is_go())
    }

    pub const fn in_collection(self) -> Self {
        self.when(|it| it.has_game().and(only_if(it.is_collection()))).only(|it| it.is_collection())
    }

    pub const fn over_dialogs(self) -> Self {
        Self { is_allowed_over_dialogs: true, ..self }
    }

    pub const fn navigates(self) -> Self {
        Self { navigates: true, ..self }
    }

    pub const fn global(self) -> Self {
        Self { keys: Keys { is_global: true, ..self.keys }, ..self.over_dialogs() }
    }

    pub const fn unless_typing(self) -> Self {
        Self { keys: Keys { yields_to_text: true, ..self.keys }, ..self }
    }

    pub const fn repeats(self) -> Self {
        Self { keys: Keys { repeats: true, ..self.keys }, ..self }
    }

    pub const fn behind_pin(self) -> Self {
        Self { needs_pin: true, ..self }
    }

    pub const fn helps(self) -> Self {
        Self { is_help: true, ..self }
    }
}
