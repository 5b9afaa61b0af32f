//! The table of commands.

use tr::tr;

use super::conditions::{Availability, Situation, only_if};
use super::keys::Keys;
use super::row::{BUTTON, Row, listed};
use crate::app::coach::AnalysisScope;
use crate::app::play::Play;
use crate::app::refusal::Unavailable;
use crate::engine::query::Query;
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
        #[cfg(all(window, not(test)))]
        macro_rules! convert_command {
            ($command:expr, $from:ty => $to:ty) => {
                match $command {
                    $(<$from>::$name => <$to>::$name,)+
                }
            };
        }

        #[cfg(all(window, not(test)))]
        pub(crate) use convert_command;
    };
}

commands! {
    Play => listed("", |_| tr!("Play")).navigates(),
    Learn => listed("F2", |_| tr!("Puzzles and lessons")).short(|| tr!("Learn")).when(|it| it.can_suspend_game()).navigates(),
    Analyse => listed("", |_| tr!("Analyse")).when(|it| it.can_suspend_game()).navigates(),
    Library => listed("Control+L", |_| tr!("Library")).navigates(),
    Players => listed("Control+U", |_| tr!("Players")).navigates(),
    Settings => listed("Control+Comma", |_| tr!("Settings")).behind_pin().navigates(),
    Home => listed("", |_| tr!("Home")).over_dialogs(),
    Back => listed("", |_| tr!("Back")).over_dialogs(),

    NewGame => listed("Control+N", |_| tr!("New game…")).short(|| tr!("New game")).navigates(),
    NewGomoku => BUTTON.navigates(),
    NewGo => BUTTON.navigates(),
    Rematch => listed("Control+R", |_| tr!("Rematch")).when(|it| only_if(it.has_ended())).only(|it| it.is_playing() || it.has_ended()),
    LevelUp => BUTTON.when(|it| only_if(it.is_over())),
    MatchMe => BUTTON.when(|it| only_if(it.is_over())),
    Openings => listed("Control+Shift+N", |_| tr!("Start from a Renju opening…")).short(|| tr!("Openings")).only(|it| !it.is_go()).navigates(),
    BringBack => listed("Control+B", |_| tr!("Bring back the previous game")).short(|| tr!("Previous game")).when(|it| only_if(it.has_previous)).over_dialogs(),
    Host => listed("Control+Shift+H", |_| tr!("Host a network game…")).navigates(),
    Join => listed("Control+J", |_| tr!("Join a network game…")).navigates(),
    Leave => listed("Control+Shift+L", |_| tr!("Leave the network game")).short(|| tr!("Leave")).when(|it| only_if(it.network.is_some())).only(|it| it.network.is_some()),
    Grant => BUTTON.when(|it| it.can_grant()).over_dialogs(),
    Decline => BUTTON.when(|it| only_if(it.network.is_some())),
    ShowLog => BUTTON.when(|it| only_if(it.has_engine_log)).over_dialogs(),
    Quit => listed("Control+Q", |_| tr!("Quit")).global(),

    SwitchPlayer => listed("Control+Shift+U", |_| tr!("Switch player…")).when(|it| it.can_suspend_game()).navigates(),
    AddPlayer => listed("", |_| tr!("Add a player")).behind_pin().over_dialogs(),
    RoundRobin => BUTTON.navigates(),
    ExportStandings => listed("", |_| tr!("Export as CSV…")).behind_pin().over_dialogs(),
    PlayedBlack => BUTTON.over_dialogs(),
    PlayedWhite => BUTTON.over_dialogs(),

    Open => listed("Control+O", |_| tr!("Open…")).behind_pin().navigates(),
    Save => listed("Control+S", |_| tr!("Save")).when(|it| it.has_game()).behind_pin(),
    SaveAs => listed("Control+Shift+S", |_| tr!("Save as…")).when(|it| it.has_game()).behind_pin(),
    ExportDiagram => listed("Control+Shift+E", |_| tr!("Export a diagram…")).short(|| tr!("Diagram")).when(|it| it.has_game()).behind_pin(),
    ShowQrCode => listed("", |_| tr!("Show as a QR code")).short(|| tr!("QR code")).when(|it| it.has_game()),
    CopySgf => listed("Control+C", |_| tr!("Copy as SGF")).when(|it| it.can_coach().and(it.has_game())).unless_typing(),
    CopyMoves => listed("Control+Shift+C", |_| tr!("Copy as moves")).when(|it| it.can_coach().and(it.has_game())).unless_typing(),
    Paste => listed("Control+V", |_| tr!("Paste a game")).unless_typing(),
    ChooseEncoding => BUTTON.when(|it| it.has_game().and(only_if(it.mode.game().path().is_some()))).over_dialogs(),

    Undo => listed("Control+Z", |it| if it.study().is_some() { tr!("Undo the edit") } else { tr!("Undo") }).when(|it| it.can_undo()).repeats(),
    Redo => listed("Control+Y", |it| if it.study().is_some() { tr!("Redo the edit") } else { tr!("Redo") }).when(|it| it.can_redo()).repeats(),
    Pass => listed("P", |_| tr!("Pass")).when(|it| it.can_pass()).only(|it| it.mode.shown().allows_pass()).unless_typing(),
    StartCount => listed("Control+K", |_| tr!("Count now")).when(|it| it.can_end_turn(Action::StartCount)).only(|it| it.is_playing() && it.is_go()),
    ResetMarks => listed("", |_| tr!("Reset the marks")).when(|it| it.can_reset_marks()),
    AcceptCount => BUTTON.when(|it| it.can_act(Action::AcceptCount)),
    ResumePlay => BUTTON.when(|it| it.can_act(Action::ResumePlay)),
    ToggleEstimate => listed("E", |it| if it.is_estimating { tr!("Hide estimate") } else { tr!("Estimate the score") }).short(|| tr!("Estimate")).when(|it| it.can_coach().and(only_if(it.mode.can_estimate()))).only(|it| it.is_go()).unless_typing().helps(),
    MoveNow => listed("M", |_| tr!("Move now")).when(|it| only_if(it.mode.play().is_some_and(Play::is_thinking))).only(|it| it.has_computer()).unless_typing(),
    TogglePause => listed("Control+P", |it| if it.is_paused() { tr!("Resume") } else { tr!("Pause") }).when(|it| it.can_pause()).only(|it| it.is_playing()),
    OfferDraw => listed("Control+D", |_| tr!("Offer a draw")).short(|| tr!("Draw…")).when(|it| it.can_act(Action::OfferDraw)).only(|it| it.is_playing()),
    AcceptDraw => BUTTON.when(|it| it.can_act(Action::AcceptDraw)),
    DeclineDraw => BUTTON.when(|it| it.can_act(Action::DeclineDraw)),
    TakeOffer => listed("Control+Return", |_| tr!("The highlighted button")),
    Resign => listed("Control+Shift+R", |_| tr!("Resign…")).short(|| tr!("Resign")).when(|it| it.can_act(Action::Resign)).only(|it| it.is_playing()),
    BlackResigns => BUTTON.over_dialogs(),
    WhiteResigns => BUTTON.over_dialogs(),
    Place => BUTTON,

    FirstMove => listed("Home", |_| tr!("First move")).when(|it| it.has_game()).unless_typing(),
    PreviousMove => listed("PageUp", |_| tr!("Previous move")).repeats(),
    NextMove => listed("PageDown", |_| tr!("Next move")).repeats(),
    LastMove => listed("End", |_| tr!("Last move")).when(|it| it.has_game()).unless_typing(),
    VariationAbove => listed("Alt+UpArrow", |_| tr!("Variation above")).in_study().repeats(),
    VariationBelow => listed("Alt+DownArrow", |_| tr!("Variation below")).in_study().repeats(),
    PreviousGame => listed("Control+PageUp", |_| tr!("Previous game")).in_collection().repeats(),
    NextGame => listed("Control+PageDown", |_| tr!("Next game")).in_collection().repeats(),
    ListGames => listed("", |_| tr!("Games")).in_collection(),
    ToggleAutoplay => listed("A", autoplay_title).when(|it| only_if(it.study().is_some() || it.is_over())).only(|it| it.study().is_some() || it.is_over()).unless_typing(),
    ChangeSpeed => BUTTON.in_study(),
    ToggleStudy => listed("Control+E", study_title).when(|it| it.can_study().and(only_if(it.study().is_none_or(Study::is_played)))),
    PlayOn => listed("Control+G", |_| tr!("Play on from here")).short(|| tr!("Play on")).when(|it| it.can_coach().and(it.can_play_on())),

    ToggleTools => listed("Control+T", |_| tr!("Editing tools")).when(|it| it.can_study()),
    SwapTurn => BUTTON.in_study(),
    Promote => listed(PROMOTE_KEYS, |_| tr!("Make this the main line")).short(|| tr!("Main line")).in_study().when(|it| it.when_studying(|study| !study.is_on_main_line())),
    DeleteBranch => listed("Delete", |_| tr!("Delete from here")).in_study().when(|it| it.when_studying(|study| study.depth() > 0)).unless_typing().behind_pin(),
    EditCopy => BUTTON.when(|it| it.can_coach().and(it.can_study())),
    GameInfo => listed("Control+I", |_| tr!("Game information…")).short(|| tr!("Information")).when(|it| it.can_study()),
    TakeAsGomoku => BUTTON.in_study().over_dialogs(),
    TakeAsRenju => BUTTON.in_study().over_dialogs(),

    Hint => listed("H", |_| tr!("Hint")).when(|it| it.can_coach().and(it.can_hint())).unless_typing().helps(),
    ToggleAnalysis => listed("L", |it| if it.is_analysing { tr!("Stop analysis") } else { tr!("Live analysis") }).when(|it| it.can_coach().and(it.has_game())).unless_typing().helps(),
    ToggleReview => listed("R", |it| if it.is_reviewing() { tr!("Close review") } else { tr!("Review") }).when(|it| it.can_coach().and(it.can_study())).unless_typing(),
    Next => listed("N", |it| if it.mode.drill().is_some() { tr!("Next puzzle") } else { tr!("Next moment") }).when(|it| only_if(it.is_coached())).only(|it| it.is_coached()).unless_typing(),
    PreviousPuzzle => listed("Shift+N", |_| tr!("Previous puzzle")).when(|it| only_if(it.mode.drill().is_some_and(|drill| drill.progress().0 > 1))).only(|it| it.mode.drill().is_some()).unless_typing(),
    TryAgain => listed("T", |_| tr!("Try again")).when(|it| only_if(it.is_coached())).only(|it| it.is_coached()).unless_typing(),
    ShowWhy => listed("W", |_| tr!("Show what the move allows")).short(|| tr!("Why?")).when(|it| it.when_explained(|error| !error.refutation.is_empty())).only(|it| it.is_reviewing()).unless_typing(),
    ShowBetter => listed("B", |_| tr!("Show the better move")).short(|| tr!("Show me")).when(|it| it.when_explained(|_| true)).only(|it| it.is_reviewing()).unless_typing(),
    Define => listed("D", |_| tr!("Explain the term")).when(|it| it.when_explained(|error| error.theme().is_some())).only(|it| it.is_reviewing()).unless_typing(),
    CloseLine => BUTTON.when(|it| only_if(it.is_reviewing())),
    KeepMove => BUTTON.when(|it| only_if(it.mode.play().is_some_and(|play| play.blunder().is_some()))),
    Lesson => BUTTON.when(|it| it.can_suspend_game()),
    SolveFile => listed("F3", |_| tr!("Solve this file’s problems")).short(|| tr!("Solve")).in_study().only(|it| it.study().is_some_and(|study| !study.is_played())),
    LeaveDrill => BUTTON.when(|it| only_if(it.mode.drill().is_some())),

    EmptyBoard => listed("Control+Shift+B", |_| tr!("Analyse an empty board")).short(|| tr!("Empty board")).when(|it| it.can_coach().and(it.can_study())),
    FindWin => listed("F", |_| tr!("Find a win")).in_gomoku_analysis().unless_typing(),
    FindWinByFours => listed("Shift+F", |_| tr!("Find a win by fours")).short(|| tr!("By fours")).in_gomoku_analysis().unless_typing(),
    AllDefences => listed("Shift+D", |_| tr!("All defences")).in_gomoku_analysis().unless_typing(),
    FifthMoves => listed("", |_| tr!("Best fifth moves")).short(|| tr!("Fifth moves")).in_gomoku_analysis().when(|it| it.can_ask(Query::FifthMoves)),
    BalancedMoves => listed("", |_| tr!("Balanced moves")).in_gomoku_analysis(),
    SearchArea => listed("Shift+A", |_| tr!("Search an area")).in_analysis().unless_typing(),
    SearchAll => listed("", |_| tr!("Search all moves")).short(|| tr!("All moves")).in_analysis().when(|it| only_if(*it.scope != AnalysisScope::default())),
    ToggleBook => listed("K", |_| tr!("Book")).in_analysis().unless_typing(),
    AddBookFolder => listed("", |_| tr!("Add a folder to the book…")).short(|| tr!("Add a folder…")).in_analysis().behind_pin(),
    Merge => listed("", |_| tr!("Merge a record into this one…")).short(|| tr!("Merge…")).in_analysis().behind_pin(),
    CarryProofs => listed("", proofs_title).short(|| tr!("Mark results")).in_gomoku_analysis(),
    ToggleGuessing => listed("G", |it| if it.is_guessing() { tr!("Stop guessing") } else { tr!("Guess the moves") }).in_analysis().when(|it| it.when_studying(|study| study.tree().nodes() > 1)).unless_typing(),

    Rotate => listed("F5", |_| tr!("Rotate")),
    Mirror => listed("F6", |_| tr!("Mirror")),
    Upright => listed("F7", |_| tr!("Upright")),
    ToggleBoardOnly => listed("F9", |_| tr!("Board only")).behind_pin(),
    ToggleFullScreen => listed("F11", |_| tr!("Full screen")).global(),
    Shortcuts => listed("F1", |_| tr!("Keyboard shortcuts")).navigates(),
    Menu => listed("F10", |_| tr!("Menu")).over_dialogs(),
    More => listed("Shift+F10", |_| tr!("More")),
    About => listed("Shift+F1", |_| tr!("About Tengen")).navigates(),
    Confirm => BUTTON.over_dialogs(),
    CloseOverlay => BUTTON.over_dialogs(),
    DismissNotice => BUTTON.over_dialogs(),
    PowerOff => listed("", |_| tr!("Power off")).when(|it| only_if(it.may_power_off)).navigates(),
}

impl Command {
    /// The command that a key gives. Ctrl+Shift+Z is a second way to redo.
    pub fn for_chord(chord: &str) -> Option<Self> {
        let chord = if chord == "Control+Shift+Z" { "Control+Y" } else { chord };
        Self::ALL.iter().copied().find(|it| it.keys().is_some_and(|keys| keys.chord == chord))
    }

    pub fn title(self, situation: Situation) -> String {
        (self.row().title)(situation)
    }

    /// What a button says, which has less room than a menu.
    pub fn label(self, situation: Situation) -> String {
        self.row().label.map_or_else(|| self.title(situation), |label| label())
    }

    pub const fn keys(self) -> Option<Keys> {
        let keys = self.row().keys;
        if keys.chord.is_empty() { None } else { Some(keys) }
    }

    /// Whether it belongs to the game and the mode on the board. Otherwise no menu lists it.
    pub fn is_relevant(self, situation: Situation) -> bool {
        (self.row().is_relevant)(situation)
    }

    pub const fn navigates(self) -> bool {
        self.row().navigates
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

fn autoplay_title(situation: Situation) -> String {
    match situation.mode.study() {
        Some(study) if study.autoplay().is_running() => tr!("Stop autoplay"),
        _ => tr!("Autoplay"),
    }
}

fn proofs_title(situation: Situation) -> String {
    match situation.mode.study() {
        Some(study) if study.is_proving() => tr!("Stop marking"),
        _ => tr!("Mark proved wins and losses"),
    }
}

fn study_title(situation: Situation) -> String {
    match situation.study().filter(|study| study.is_played()) {
        Some(study) if study.has_result() => tr!("Back to the result"),
        Some(_) => tr!("Back to the game"),
        None => tr!("Study this game"),
    }
}
