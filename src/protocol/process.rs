//! Another program, kept from blocking this one, from filling its memory, and from outliving it.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::lines::{TooLong, lines};
use crate::engine::{Cause, EngineError, Program};

const LOG_LINES: usize = 200;
const LOG_WIDTH: usize = 300;
/// The most output that a program may write between two commands.
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 16 << 20;
/// How long a program has to end by itself.
const FAREWELL: Duration = Duration::from_millis(200);

pub struct Process {
    child: Child,
    keeper: Option<Child>,
    input: Option<Sender<String>>,
    output: Receiver<Output>,
    log: VecDeque<String>,
    /// Lines and bytes since the last command.
    written: (usize, usize),
}

enum Output {
    Exchange(String),
    /// From standard error.
    Remark(String),
    TooLong,
    Closed,
}

impl Process {
    pub fn start(program: &Program) -> Result<Self, Cause> {
        Self::spawn(program).map_err(Cause::Start)
    }

    fn spawn(program: &Program) -> io::Result<Self> {
        if program.path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // Engines look for their files where they run. A bare name is for the PATH to find.
        let mut command = match program.path.parent().filter(|it| !it.as_os_str().is_empty()) {
            Some(folder) => {
                let mut command = Command::new(std::path::absolute(&program.path)?);
                command.current_dir(folder);
                command
            }
            None => Command::new(&program.path),
        };
        command
            .args(&program.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut keeper = keeper(&mut command);
        let mut child = command.spawn().inspect_err(|_| dismiss(keeper.take()))?;

        let (input, commands) = mpsc::channel::<String>();
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || {
                commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
            });
        }
        let (sender, output) = mpsc::sync_channel(64);
        listen(child.stdout.take(), sender.clone(), Output::Exchange, Some(Output::Closed));
        listen(child.stderr.take(), sender, Output::Remark, None);
        Ok(Self {
            child,
            keeper,
            input: Some(input),
            output,
            log: VecDeque::new(),
            written: (0, 0),
        })
    }

    /// Queues lines for the program. If it has stopped reading, that shows as a missing reply.
    pub fn send(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| self.note('>', line));
        self.written = (0, 0);
        if let Some(input) = &self.input {
            _ = input.send(lines.iter().map(|line| format!("{line}\r\n")).collect());
        }
    }

    /// The next line of its output, unless none comes before `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<String>, Cause> {
        loop {
            let (mark, line) = match self
                .output
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(Output::Exchange(line)) => ('<', line),
                Ok(Output::Remark(line)) => ('!', line),
                Ok(Output::TooLong) => return Err(Cause::Flood),
                Ok(Output::Closed) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.ending());
                }
                Err(RecvTimeoutError::Timeout) => return Ok(None),
            };
            self.note(mark, &line);
            self.written = (self.written.0 + 1, self.written.1 + line.len());
            if self.written.0 > MAX_LINES || self.written.1 > MAX_BYTES {
                return Err(Cause::Flood);
            }
            if mark == '<' {
                return Ok(Some(line));
            }
        }
    }

    /// Kills the program, and returns the error with its log.
    pub fn break_down(mut self, cause: Cause) -> EngineError {
        _ = self.child.kill();
        EngineError { cause, log: self.log.make_contiguous().join("\n") }
    }

    fn ending(&mut self) -> Cause {
        let deadline = Instant::now() + FAREWELL;
        // The program's last lines on standard error usually say why it ended.
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(Output::Remark(line)) = self.output.recv_timeout(left)
        {
            self.note('!', &line);
        }
        Cause::Ended(
            self.wait().map_or_else(|| "closed output".into(), |status| status.to_string()),
        )
    }

    fn wait(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + FAREWELL;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                status => return status.ok()?,
            }
        }
    }

    fn note(&mut self, mark: char, line: &str) {
        if self.log.len() == LOG_LINES {
            self.log.pop_front();
        }
        let printable = line.chars().filter(|it| !it.is_control()).take(LOG_WIDTH);
        self.log.push_back([mark, ' '].into_iter().chain(printable).collect());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        if self.wait().is_none() {
            _ = self.child.kill();
            _ = self.child.wait();
        }
        dismiss(self.keeper.take());
    }
}

fn listen(
    stream: Option<impl Read + Send + 'static>,
    sender: SyncSender<Output>,
    wrap: fn(String) -> Output,
    last: Option<Output>,
) {
    thread::spawn(move || {
        let outputs = stream
            .into_iter()
            .flat_map(lines)
            .map(|line| line.map_or_else(|TooLong| Output::TooLong, wrap));
        outputs.chain(last).try_for_each(|output| sender.send(output))
    });
}

/// Starts a process group for `command`, whose leader kills all of it once its input closes. That
/// happens however Tengen ends, even by `kill -9`, and takes along what the program has started
/// within that group.
#[cfg(unix)]
fn keeper(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    let mut keeper = Command::new("/bin/sh");
    keeper.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
    let keeper =
        keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    command.process_group(keeper.id() as i32);
    Some(keeper)
}

/// Windows has no keeper process, so an engine is left to end when its input closes.
#[cfg(windows)]
fn keeper(command: &mut Command) -> Option<Child> {
    use std::os::windows::process::CommandExt;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    command.creation_flags(CREATE_NO_WINDOW);
    None
}

/// Ends the keeper and its process group: `wait` first closes the keeper's input.
fn dismiss(keeper: Option<Child>) {
    if let Some(mut keeper) = keeper {
        _ = keeper.wait();
    }
}
