//! The table of commands.

use tr::tr;

use super::conditions::{Availability, Situation, only_if};
use crate::app::play::Play;
use crate::app::refusal::Unavailable;
use crate::game::{Action, Recorded, Study};

/// On macOS, Cmd+M minimises a window.
const PROMOTE_KEYS: &str = if cfg!(target_os = "macos") { "Control+Shift+M" } else { "Control+M" };

macro_rules! commands {
    ($($name:ident => $row:expr,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($name,)+
        }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$name,)+];

            const fn row(self) -> Row {
                match self {
                    $(Self::$name => $row,)+
                }
            }
        }

        /// Converts between two enums whose variants are named as the commands are.
        #[cfg(window)]
        macro_rules! convert_command {
            ($command:expr, $from:ty => $to:ty) => {
                match $command {
                    $(<$from>::$name => <$to>::$name,)+
                }
            };
        }

        #[cfg(window)]
        pub(crate) use convert_command;
    };
}

commands! {
    NewGame => listed("Control+N", |_| tr!("New game…")),
    Rematch => listed("Control+R", |_| tr!("Rematch")).when(|it| only_if(it.is_over())),
    Rebalance => BUTTON.when(|it| only_if(it.is_over())),
    Openings => listed("Control+Shift+N", |_| tr!("Start from a Renju opening…")),
    BringBack => listed("Control+B", |_| tr!("Bring back the previous game")).when(|it| only_if(it.has_previous)).over_dialogs(),
    Host => listed("Control+Shift+H", |_| tr!("Host a network game…")),
    Join => listed("Control+J", |_| tr!("Join a network game…")),
    Leave => listed("Control+Shift+L", |_| tr!("Leave the network game")).when(|it| only_if(it.network.is_some())),
    Grant => BUTTON.when(|it| only_if(it.network.is_some())).over_dialogs(),
    Decline => BUTTON.when(|it| only_if(it.network.is_some())),
    ShowLog => BUTTON.when(|it| only_if(it.has_engine_log)).over_dialogs(),
    Quit => listed("Control+Q", |_| tr!("Quit")).global(),

    Open => listed("Control+O", |_| tr!("Open…")).behind_pin(),
    Library => listed("Control+L", |_| tr!("Library…")),
    Save => listed("Control+S", |_| tr!("Save")).when(|it| it.has_game()).behind_pin(),
    SaveAs => listed("Control+Shift+S", |_| tr!("Save as…")).when(|it| it.has_game()).behind_pin(),
    ExportDiagram => listed("Control+Shift+E", |_| tr!("Export a diagram…")).when(|it| it.has_game()).behind_pin(),
    CopySgf => listed("Control+C", |_| tr!("Copy as SGF")).when(|it| it.has_game()).unless_typing(),
    CopyMoves => listed("Control+Shift+C", |_| tr!("Copy as moves")).when(|it| it.has_game()).unless_typing(),
    Paste => listed("Control+V", |_| tr!("Paste a game")).unless_typing(),
    ChooseEncoding => BUTTON.when(|it| it.has_game().and(only_if(it.mode.game().path().is_some()))).over_dialogs(),

    Undo => listed("Control+Z", |it| if it.study().is_some() { tr!("Undo the edit") } else { tr!("Undo") }).when(|it| it.can_undo()),
    Redo => listed("Control+Y", |it| if it.study().is_some() { tr!("Redo the edit") } else { tr!("Redo") }).when(|it| it.can_redo()),
    Pass => listed("P", |_| tr!("Pass")).when(|it| it.can_pass()).unless_typing(),
    StartCount => listed("Control+K", |_| tr!("Count now")).when(|it| it.can_end_turn(Action::StartCount)),
    ResetMarks => BUTTON.when(|it| it.can_act(Action::ResetMarks)),
    AcceptCount => BUTTON.when(|it| it.can_act(Action::AcceptCount)),
    ResumePlay => BUTTON.when(|it| it.can_act(Action::ResumePlay)),
    ToggleEstimate => listed("E", |it| if it.is_estimating { tr!("Hide estimate") } else { tr!("Estimate the score") }).when(|it| only_if(it.mode.can_estimate())).unless_typing().helps(),
    MoveNow => listed("M", |_| tr!("Move now")).when(|it| only_if(it.mode.play().is_some_and(Play::is_thinking))).unless_typing(),
    TogglePause => listed("Control+P", |it| if it.is_paused() { tr!("Resume") } else { tr!("Pause") }).when(|it| it.can_pause()),
    OfferDraw => listed("Control+D", |_| tr!("Offer a draw")).when(|it| it.can_act(Action::OfferDraw)),
    AcceptDraw => BUTTON.when(|it| it.can_act(Action::AcceptDraw)),
    DeclineDraw => BUTTON.when(|it| it.can_act(Action::DeclineDraw)),
    Resign => listed("Control+Shift+R", |_| tr!("Resign…")).when(|it| it.can_act(Action::Resign)),
    BlackResigns => BUTTON.over_dialogs(),
    WhiteResigns => BUTTON.over_dialogs(),
    Place => BUTTON,

    FirstMove => listed("Home", |_| tr!("First move")).when(|it| it.has_game()).unless_typing(),
    PreviousMove => listed("PageUp", |_| tr!("Previous move")),
    NextMove => listed("PageDown", |_| tr!("Next move")),
    LastMove => listed("End", |_| tr!("Last move")).when(|it| it.has_game()).unless_typing(),
    VariationAbove => listed("Alt+UpArrow", |_| tr!("Variation above")).when(|it| it.is_studying()),
    VariationBelow => listed("Alt+DownArrow", |_| tr!("Variation below")).when(|it| it.is_studying()),
    PreviousGame => listed("Control+PageUp", |_| tr!("Previous game")).when(|it| it.when_studying(is_collection)),
    NextGame => listed("Control+PageDown", |_| tr!("Next game")).when(|it| it.when_studying(is_collection)),
    ListGames => BUTTON.when(|it| it.when_studying(is_collection)),
    ToggleAutoplay => listed("A", autoplay_title).when(|it| only_if(it.study().is_some() || it.is_over())).unless_typing(),
    ChangeSpeed => BUTTON.when(|it| it.is_studying()),
    ToggleStudy => listed("Control+E", study_title).when(|it| it.can_study().and(only_if(it.study().is_none_or(Study::is_played)))),
    PlayOn => listed("Control+G", |_| tr!("Play on from here")).when(|it| it.can_play_on()),

    ToggleTools => listed("Control+T", |_| tr!("Editing tools")).when(|it| it.can_study()),
    SwapTurn => BUTTON.when(|it| it.is_studying()),
    Promote => listed(PROMOTE_KEYS, |_| tr!("Make this the main line")).when(|it| it.when_studying(|study| !study.is_on_main_line())),
    DeleteBranch => listed("Delete", |_| tr!("Delete from here")).when(|it| it.when_studying(|study| study.depth() > 0)).unless_typing().behind_pin(),
    EditCopy => BUTTON.when(|it| it.can_study()),
    GameInfo => listed("Control+I", |_| tr!("Game information…")).when(|it| it.can_study()),
    TakeAsGomoku => BUTTON.when(|it| it.is_studying()).over_dialogs(),
    TakeAsRenju => BUTTON.when(|it| it.is_studying()).over_dialogs(),

    Hint => listed("H", |_| tr!("Hint")).when(|it| it.can_hint()).unless_typing().helps(),
    ToggleAnalysis => listed("L", |it| if it.is_analysing { tr!("Stop analysis") } else { tr!("Analyse") }).when(|it| it.has_game()).unless_typing().helps(),
    ToggleReview => listed("R", |it| if it.is_reviewing() { tr!("Close review") } else { tr!("Review this game") }).when(|it| it.can_study()).unless_typing(),
    Next => listed("N", |it| if it.mode.drill().is_some() { tr!("Next puzzle") } else { tr!("Next mistake") }).when(|it| only_if(it.is_reviewing() || it.mode.drill().is_some())).unless_typing(),
    TryAgain => listed("T", |_| tr!("Try again")).when(|it| only_if(it.is_reviewing() || it.mode.drill().is_some())).unless_typing(),
    Learn => listed("F2", |_| tr!("Puzzles and lessons…")).when(|it| it.can_suspend_game()),
    Lesson => BUTTON.when(|it| it.can_suspend_game()),
    SolveFile => listed("F3", |_| tr!("Solve this file’s problems")).when(|it| it.is_studying()),
    LeaveDrill => BUTTON.when(|it| only_if(it.mode.drill().is_some())),

    Rotate => listed("F5", |_| tr!("Rotate")),
    Mirror => listed("F6", |_| tr!("Mirror")),
    Upright => listed("F7", |_| tr!("Upright")),
    Settings => listed("Control+Comma", |_| tr!("Settings…")).behind_pin(),
    ToggleFullScreen => listed("F11", |_| tr!("Full screen")).global(),
    Shortcuts => listed("F1", |_| tr!("Keyboard shortcuts")),
    Menu => listed("F10", |_| tr!("Commands as buttons…")),
    About => listed("Shift+F1", |_| tr!("About Tengen")),
    Confirm => BUTTON.over_dialogs(),
    CloseOverlay => BUTTON.over_dialogs(),
    DismissNotice => BUTTON.over_dialogs(),
    PowerOff => BUTTON.when(|it| only_if(it.may_power_off)),
}

/// A command's shortcut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    /// Such as `Control+Shift+N`. On macOS, Control means the Command key.
    pub chord: &'static str,
    /// Whether it works while a dialog is open.
    pub is_global: bool,
    /// Whether a text field needs the keys too, and gets them while it has the focus.
    pub yields_to_text: bool,
}

struct Row {
    title: fn(Situation) -> String,
    keys: Keys,
    condition: fn(Situation) -> Availability,
    /// Whether the command is allowed while a dialog is open.
    is_allowed_over_dialogs: bool,
    needs_pin: bool,
    /// Whether it brings the coach in, which a friend on the network has to allow first.
    is_help: bool,
}

/// A command that no menu lists. Its button supplies the label.
const BUTTON: Row = listed("", |_| String::new());

const fn listed(chord: &'static str, title: fn(Situation) -> String) -> Row {
    let keys = Keys { chord, is_global: false, yields_to_text: false };
    Row {
        title,
        keys,
        condition: |_| Ok(()),
        is_allowed_over_dialogs: false,
        needs_pin: false,
        is_help: false,
    }
}

impl Row {
    const fn when(self, condition: fn(Situation) -> Availability) -> Self {
        Self { condition, ..self }
    }

    const fn over_dialogs(self) -> Self {
        Self { is_allowed_over_dialogs: true, ..self }
    }

    const fn global(self) -> Self {
        Self { keys: Keys { is_global: true, ..self.keys }, ..self.over_dialogs() }
    }

    const fn unless_typing(self) -> Self {
        Self { keys: Keys { yields_to_text: true, ..self.keys }, ..self }
    }

    const fn behind_pin(self) -> Self {
        Self { needs_pin: true, ..self }
    }

    const fn helps(self) -> Self {
        Self { is_help: true, ..self }
    }
}

impl Command {
    pub fn title(self, situation: Situation) -> String {
        (self.row().title)(situation)
    }

    pub const fn keys(self) -> Option<Keys> {
        let keys = self.row().keys;
        if keys.chord.is_empty() { None } else { Some(keys) }
    }

    pub const fn needs_pin(self) -> bool {
        self.row().needs_pin
    }

    pub const fn is_help(self) -> bool {
        self.row().is_help
    }

    pub fn check(self, situation: Situation, is_dialog_open: bool) -> Availability {
        let row = self.row();
        if is_dialog_open && !row.is_allowed_over_dialogs {
            return Err(Unavailable::DialogOpen);
        }
        (row.condition)(situation)
    }
}

fn is_collection(study: &Study) -> bool {
    study.games().len() > 1
}

fn autoplay_title(situation: Situation) -> String {
    match situation.mode.study() {
        Some(study) if study.autoplay().is_running() => tr!("Stop autoplay"),
        _ => tr!("Autoplay"),
    }
}

fn study_title(situation: Situation) -> String {
    match situation.study().filter(|study| study.is_played()) {
        Some(study) if study.has_result() => tr!("Back to the result"),
        Some(_) => tr!("Back to the game"),
        None => tr!("Study this game"),
    }
}
