use crate::app::dialog::menu::MenuKind;
use crate::app::{App, Command, Input};

#[derive(Clone, Debug)]
pub struct Item {
    pub label: String,
    pub target: Target,
    pub is_enabled: bool,
    /// `None` for an item that is not a switch or one of a choice.
    pub is_ticked: Option<bool>,
    /// Whether a line sets it off from the item above.
    pub starts_group: bool,
}

#[derive(Clone, Debug)]
pub enum Target {
    Input(Input),
    Submenu(MenuKind),
}

impl Item {
    pub const fn command(&self) -> Option<Command> {
        if let Target::Input(Input::Command(command)) = self.target { Some(command) } else { None }
    }

    pub(super) fn new(label: String, input: impl Into<Input>) -> Self {
        Self::leading_to(Target::Input(input.into()), label)
    }

    pub(super) const fn submenu(label: String, kind: MenuKind) -> Self {
        Self::leading_to(Target::Submenu(kind), label)
    }

    pub(super) fn of_command(command: Command, app: &App) -> Self {
        let is_enabled = app.availability(command).is_ok();
        Self { is_enabled, ..Self::new(command.title(app.situation()), command) }
    }

    pub(super) fn of_commands(commands: &[Command], app: &App) -> Vec<Self> {
        let relevant = commands.iter().filter(|it| it.is_relevant(app.situation()));
        relevant.map(|&command| Self::of_command(command, app)).collect()
    }

    pub(super) fn ticked(self, is_ticked: bool) -> Self {
        Self { is_ticked: Some(is_ticked), ..self }
    }

    pub(super) fn grouped(groups: Vec<Vec<Self>>) -> Vec<Self> {
        let mut items = Vec::new();
        for mut group in groups {
            if let Some(first) = group.first_mut() {
                first.starts_group = !items.is_empty();
            }
            items.append(&mut group);
        }
        items
    }

    const fn leading_to(target: Target, label: String) -> Self {
        Self { label, target, is_enabled: true, is_ticked: None, starts_group: false }
    }
}
