//! The command line.

mod bench;
mod book;
mod convert;
mod destination;
mod gomocup;
mod gtp;
mod info;
mod input;
mod matches;
mod players;
mod render;
mod review;
mod solve;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};

use crate::board::Size;
use crate::coach::review::Review;
use crate::engine::go::network::NetworkError;
use crate::formats::{Encoding, ReadError, WriteError};
use crate::language::io_cause;

/// A board for Gomoku, Renju and Go. Without a command, it opens the window.
#[derive(Parser)]
#[command(name = "tengen", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A game record to open
    file: Option<PathBuf>,
    /// The file's encoding, such as gbk or shift_jis, when it is stated or guessed wrongly
    #[arg(long, value_name = "LABEL", value_parser = input::encoding, requires = "file")]
    encoding: Option<&'static Encoding>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Describe a game record
    Info(info::Arguments),
    /// Write a game record in another format
    Convert(convert::Arguments),
    /// Draw a position from a game record, as PNG or SVG
    Render(render::Arguments),
    /// Look for a forced Gomoku win for the side to move at the end of a record
    Solve(solve::Arguments),
    /// List what records play next from a position, in any move order or symmetry
    Book(book::Arguments),
    /// Find a game's mistakes
    Review(review::Arguments),
    /// List the players, with their results and ratings
    Players(players::Arguments),
    /// Be a Gomocup engine, on standard input and output
    Gomocup(gomocup::Arguments),
    /// Be a Go engine that speaks GTP, on standard input and output
    Gtp(gtp::Arguments),
    /// Referee a match between two engines
    Match(Box<matches::Arguments>),
    /// Measure search and drawing speed
    Bench(bench::Arguments),
}

/// Tengen as a Gomocup engine, on standard input and output.
#[derive(Parser)]
#[command(name = "pbrain-tengen", version)]
struct BrainArguments {
    #[command(flatten)]
    engine: gomocup::Arguments,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, ReadError),
    #[error("cannot convert {} to {}: {}", .0.display(), .1.display(), .2)]
    Convert(PathBuf, PathBuf, WriteError),
    #[error("cannot draw move {wanted} of {}: its main line has {moves} move{}", .file.display(), if *.moves == 1 { "" } else { "s" })]
    NoSuchMove { file: PathBuf, wanted: usize, moves: usize },
    #[error("cannot solve {}: it is a game of Go; if it is not, add --game gomoku", .0.display())]
    NotGomoku(PathBuf),
    #[error("cannot look the position up: “{0}” is not an empty point of the {1} board")]
    NotAMove(String, Size),
    #[error("cannot review {}: its main line has more than {} moves", .0.display(), Review::MAX_MOVES)]
    TooLong(PathBuf),
    #[error("files that could not be reviewed: {0}")]
    NotAllReviewed(usize),
    /// Bad usage that only shows beside the files.
    #[error("{0}")]
    Usage(&'static str),
    #[error("cannot use the network {}: {}", .0.display(), .1)]
    Network(PathBuf, NetworkError),
    #[error(transparent)]
    Match(#[from] crate::arena::Error),
    #[error("cannot write {}: {}", .0.display(), io_cause(.1))]
    Write(PathBuf, io::Error),
    #[error("cannot write {}: {}", .0.display(), .1)]
    PastLimit(PathBuf, WriteError),
    #[error("will not replace {}; give the output a new name. {}", .0.display(), .1)]
    WouldLose(PathBuf, String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot open the window: {0}")]
    Window(String),
}

/// A mistyped command is taken for a file, and the word after it gets the blame.
fn clarified(error: clap::Error) -> clap::Error {
    let is_file = std::env::args_os().nth(1).is_some_and(|word| PathBuf::from(word).exists());
    let as_command = Command::augment_subcommands(clap::Command::new("tengen")).try_get_matches();
    let is_unknown = |it: &clap::Error| it.kind() == clap::error::ErrorKind::InvalidSubcommand;
    as_command.err().filter(|it| error.use_stderr() && !is_file && is_unknown(it)).unwrap_or(error)
}

/// Runs Tengen with the process's arguments: the window, or one of its commands.
///
/// The status is 0 on success and 1 for bad input. Bad usage ends the process with 2.
pub fn run() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| clarified(error).exit());
    finish(match arguments.command {
        Some(Command::Info(arguments)) => info::run(&arguments, &mut io::stdout()),
        Some(Command::Convert(arguments)) => convert::run(&arguments, &mut io::stderr()),
        Some(Command::Render(arguments)) => render::run(&arguments, &mut io::stderr()),
        Some(Command::Solve(arguments)) => {
            solve::run(&arguments, &mut io::stdout(), &mut io::stderr())
        }
        Some(Command::Book(arguments)) => {
            book::run(&arguments, &mut io::stdout(), &mut io::stderr())
        }
        Some(Command::Review(arguments)) => {
            review::run(&arguments, &mut io::stdout(), &mut io::stderr())
        }
        Some(Command::Players(arguments)) => {
            players::run(&arguments, &mut io::stdout(), &mut io::stderr())
        }
        Some(Command::Gomocup(arguments)) => gomocup::run(&arguments),
        Some(Command::Gtp(arguments)) => gtp::run(arguments),
        Some(Command::Match(arguments)) => matches::run(*arguments, &mut io::stdout()),
        Some(Command::Bench(arguments)) => bench::run(arguments, &mut io::stdout()),
        None => open_window(arguments.file, arguments.encoding, arguments.fullscreen),
    })
}

/// The whole of `pbrain-tengen`.
pub fn run_gomocup() -> ExitCode {
    finish(gomocup::run(&BrainArguments::parse().engine))
}

/// Of both programs, for their manual pages and shell completions.
pub fn command_lines() -> [clap::Command; 2] {
    [Arguments::command(), BrainArguments::command()]
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const A_YEAR: f64 = 3.2e7;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=A_YEAR).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 0.3")
}

fn finish(result: Result<(), Failure>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as with `tengen info | head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            _ = writeln!(io::stderr(), "tengen: {failure}");
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

#[cfg(all(window, not(test)))]
fn open_window(
    file: Option<PathBuf>,
    encoding: Option<&'static Encoding>,
    fullscreen: bool,
) -> Result<(), Failure> {
    // It may be a mistyped command, which should not open a window.
    if let Some(path) = &file {
        path.metadata().map_err(|error| Failure::Read(path.clone(), error.into()))?;
    }
    let first =
        file.map_or(crate::app::Input::Wake, |path| crate::app::Input::Open(path, encoding));
    crate::window::run(first, fullscreen).map_err(|error| {
        // winit puts the place in its own source before the cause.
        let text = error.to_string();
        let cause = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
        Failure::Window(cause.map_or(&*text, |(_, cause)| cause).into())
    })
}

#[cfg(any(not(window), test))]
fn open_window(_: Option<PathBuf>, _: Option<&'static Encoding>, _: bool) -> Result<(), Failure> {
    Err(Failure::Window(
        "this build has none; build with the `desktop` or the `kms` feature".into(),
    ))
}
