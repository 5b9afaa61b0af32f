//! The menus and the list of shortcuts, from the table of commands.

use slint::{ComponentHandle, ModelRc};
use tr::tr;

use super::rows::{Rows, connected, sync};
use crate::app::{App, Command, convert_command};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{self, Binding, Bindings, MainWindow, Offer, Shell};

const fn from_markup(command: ui::Command) -> Command {
    convert_command!(command, ui::Command => Command)
}

pub const fn to_markup(command: Command) -> ui::Command {
    convert_command!(command, Command => ui::Command)
}

type Setter = fn(&Bindings, ModelRc<Binding>);

/// The groups of `ui/menu.slint`.
const GROUPS: &[(Setter, &[Command])] = {
    use Command::*;
    &[
        (|it, rows| it.set_starting(rows), &[NewGame, Rematch, Openings, BringBack]),
        (|it, rows| it.set_network(rows), &[Host, Join, Leave]),
        (|it, rows| it.set_quitting(rows), &[Quit]),
        (|it, rows| it.set_opening(rows), &[Open]),
        (|it, rows| it.set_files(rows), &[Library, Save, SaveAs, ExportDiagram]),
        (
            |it, rows| it.set_playing(rows),
            &[Pass, ToggleEstimate, StartCount, MoveNow, TogglePause, OfferDraw],
        ),
        (|it, rows| it.set_resigning(rows), &[Resign]),
        (|it, rows| it.set_history(rows), &[Undo, Redo]),
        (|it, rows| it.set_clipboard(rows), &[CopySgf, CopyMoves, Paste]),
        (|it, rows| it.set_details(rows), &[GameInfo, Settings]),
        (|it, rows| it.set_modes(rows), &[ToggleStudy, PlayOn]),
        (
            |it, rows| it.set_steps(rows),
            &[
                FirstMove,
                PreviousMove,
                NextMove,
                LastMove,
                VariationAbove,
                VariationBelow,
                PreviousGame,
                NextGame,
            ],
        ),
        (|it, rows| it.set_autoplay(rows), &[ToggleAutoplay]),
        (|it, rows| it.set_editing(rows), &[ToggleTools, Promote, DeleteBranch]),
        (|it, rows| it.set_advice(rows), &[Hint, ToggleAnalysis]),
        (|it, rows| it.set_reviewing(rows), &[ToggleReview, Next, TryAgain]),
        (|it, rows| it.set_puzzles(rows), &[Learn, SolveFile]),
        (|it, rows| it.set_turning(rows), &[Rotate, Mirror, Upright]),
        (|it, rows| it.set_screen(rows), &[ToggleFullScreen]),
        (|it, rows| it.set_help(rows), &[Shortcuts, Menu, About]),
    ]
};

pub struct CommandsView {
    groups: Vec<Group>,
    accepting: Rows<Binding>,
    accept_keys: slint::Keys,
}

struct Group {
    rows: Rows<Binding>,
    /// The group's commands with their keys, which are parsed once.
    commands: Vec<(Command, slint::Keys)>,
}

impl CommandsView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let shell = window.global::<Shell>();
        shell.on_run(sending!(sender, |command| from_markup(command)));
        let sender = sender.clone();
        shell.on_control_key(move |key, shift| {
            command_for(&key, shift).map(|command| sender.send(command)).is_some()
        });
        let bindings = window.global::<Bindings>();
        let keyed = |&command: &Command| (command, parse(command.keys().map_or("", |it| it.chord)));
        let group = |(set, commands): &(Setter, &[Command])| Group {
            rows: connected(|rows| set(&bindings, rows)),
            commands: commands.iter().map(keyed).collect(),
        };
        Self {
            groups: GROUPS.iter().map(group).collect(),
            accepting: connected(|rows| bindings.set_accepting(rows)),
            accept_keys: parse("Control+Return"),
        }
    }

    /// `first_offer` is the banner's primary button: a count, a draw, a request or a rematch.
    pub fn render(&self, app: &App, first_offer: &Offer) {
        for group in &self.groups {
            sync(
                &group.rows,
                group.commands.iter().map(|(it, keys)| binding(*it, keys, app)).collect(),
            );
        }
        let is_offered = !first_offer.label.is_empty();
        let accept = Binding {
            title: if is_offered { first_offer.label.clone() } else { tr!("Accept").into() },
            keys: self.accept_keys.clone(),
            command: first_offer.command,
            enabled: is_offered && !app.is_modal(),
            yields_to_text: false,
        };
        sync(&self.accepting, vec![accept]);
    }
}

/// Whether a button for the command should look available. A dialog dims the panel anyway.
pub fn allows(app: &App, command: Command) -> bool {
    command.check(app.situation(), false).is_ok()
}

/// Shortcuts are matched before a dialog sees the key, so an open one disables them.
fn binding(command: Command, keys: &slint::Keys, app: &App) -> Binding {
    let is_free = !app.is_modal() || command.keys().is_some_and(|keys| keys.is_global);
    Binding {
        title: command.title(app.situation()).into(),
        keys: keys.clone(),
        command: to_markup(command),
        enabled: is_free && allows(app, command),
        yields_to_text: command.keys().is_some_and(|keys| keys.yields_to_text),
    }
}

/// A disabled menu item lets its keys through. The command is then given all the same, so that
/// the player hears why it is refused.
fn command_for(key: &str, shift: bool) -> Option<Command> {
    let chord = format!("Control+{}{}", if shift { "Shift+" } else { "" }, key.to_uppercase());
    if chord == "Control+Shift+Z" {
        return Some(Command::Redo);
    }
    let has_chord = |command: &Command| {
        command.keys().is_some_and(|it| it.chord == chord && !it.yields_to_text)
    };
    Command::ALL.iter().copied().find(has_chord)
}

fn parse(chord: &str) -> slint::Keys {
    slint::Keys::from_parts(chord.split('+')).expect("the table's keys are valid")
}
