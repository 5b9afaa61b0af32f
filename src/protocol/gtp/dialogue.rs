//! A controller's lines in, and framed answers out.

use std::io::{self, Read, Write};

use super::server::{Options, Server};
use crate::protocol::lines::{MAX_BYTES, TooLong, lines};

/// Answers commands until `quit`, or until the input ends.
pub fn serve(input: impl Read, mut output: impl Write, options: Options) -> io::Result<()> {
    let mut server = Server::new(options);
    for line in lines(input) {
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
        write!(output, "{mark}{} {text}\n\n", id.concat())?;
        output.flush()?;
        if command.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}
