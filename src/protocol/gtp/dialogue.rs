//! A controller's lines in, and framed answers out.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::server::{Options, Server};
use crate::protocol::lines::{MAX_BYTES, TooLong, all_lines};

/// An analysis looks at the input this often.
const SLICE: Duration = Duration::from_millis(100);

type Line = Result<String, TooLong>;

/// Answers commands until `quit`, or until the input ends.
pub fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    options: Options,
) -> io::Result<()> {
    let (mut server, (sender, input_lines)) = (Server::new(options), mpsc::sync_channel(1));
    thread::spawn(move || all_lines(input).try_for_each(|line| sender.send(line)));
    let mut interruption = None;
    while let Some(line) = interruption.take().or_else(|| input_lines.recv().ok()) {
        let text = line.as_deref().unwrap_or_default().split('#').next().unwrap_or_default();
        let text = text.replace(|it: char| it.is_control() && it != '\t', "");
        let words: Vec<_> = text.split_whitespace().collect();
        let has_id = words.first().is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
        let (id, command) = words.split_at(has_id.into());
        let answer = match line {
            Err(TooLong) => Err(format!("a line may be at most {} MiB", MAX_BYTES >> 20)),
            Ok(_) if words.is_empty() => continue,
            Ok(_) => server.answer(command),
        };
        let (mark, text) = answer.map_or_else(|cause| ('?', cause), |text| ('=', text));
        if let Some(interval) = server.analysis_interval() {
            writeln!(output, "{mark}{}", id.concat())?;
            interruption = stream_analysis(&mut server, interval, &input_lines, &mut output)?;
            server.end_analysis();
            writeln!(output)?;
        } else {
            write!(output, "{mark}{} {text}\n\n", id.concat())?;
        }
        output.flush()?;
        if command.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

/// Reports at each interval until a line comes, which it returns, or the input ends.
fn stream_analysis(
    server: &mut Server,
    interval: Duration,
    input: &Receiver<Line>,
    output: &mut impl Write,
) -> io::Result<Option<Line>> {
    let mut due = Instant::now() + interval;
    loop {
        output.flush()?;
        let slice_end = due.min(Instant::now() + SLICE);
        let report = server.analyse(slice_end.saturating_duration_since(Instant::now()));
        // A search that has filled its memory returns at once, so the rest is spent waiting.
        let received = input.recv_timeout(slice_end.saturating_duration_since(Instant::now()));
        let has_ended = matches!(received, Err(RecvTimeoutError::Disconnected));
        if (has_ended || Instant::now() >= due) && !report.is_empty() {
            writeln!(output, "{report}")?;
        }
        if Instant::now() >= due {
            due = Instant::now() + interval;
        }
        if has_ended || received.is_ok() {
            return Ok(received.ok());
        }
    }
}
