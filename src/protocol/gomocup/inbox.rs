//! The host's lines, which may come while the engine is busy with an earlier one.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::split_command;
use crate::protocol::lines::{MAX_BYTES, TooLong, lines};

/// How many lines are read ahead during a search, looking for a command to stop.
const MAX_WAITING: usize = 32;
const ASK_FOR_A_MOVE: [&str; 5] = ["BEGIN", "TURN", "BOARD", "SWAP2BOARD", "YXNBEST"];

/// A line, or why it could not be read.
pub type Received = Result<String, String>;

pub struct Inbox {
    input: Receiver<Received>,
    waiting: VecDeque<Received>,
}

pub enum Interruption {
    Stop,
    End,
}

impl Inbox {
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(1);
        let too_long = |TooLong| format!("a line may be at most {} MiB", MAX_BYTES >> 20);
        thread::spawn(move || {
            lines(input).try_for_each(|line| sender.send(line.map_err(too_long)))
        });
        Self { input: receiver, waiting: VecDeque::new() }
    }

    /// The next line. `None` after `END`, or once the input has closed.
    pub fn next(&mut self) -> Option<Received> {
        let line = self.waiting.pop_front().or_else(|| self.input.recv().ok())?;
        if is_command(&line, &["END"]) {
            self.put_back(line);
            return None;
        }
        Some(line)
    }

    pub fn put_back(&mut self, line: Received) {
        self.waiting.push_front(line);
    }

    /// Any stop that is queued for this search. One behind a later move request is for that search.
    pub fn interruption(&mut self) -> Option<Interruption> {
        let mut is_closed = false;
        while self.waiting.len() < MAX_WAITING && !is_closed {
            match self.input.try_recv() {
                Ok(line) => self.waiting.push_back(line),
                Err(TryRecvError::Disconnected) => is_closed = true,
                Err(TryRecvError::Empty) => break,
            }
        }
        for line in &self.waiting {
            match line {
                _ if is_command(line, &["YXSTOP"]) => return Some(Interruption::Stop),
                _ if is_command(line, &["END"]) => return Some(Interruption::End),
                _ if is_command(line, &ASK_FOR_A_MOVE) => return None,
                _ => {}
            }
        }
        is_closed.then_some(Interruption::End)
    }
}

pub fn is_command(line: &Received, commands: &[&str]) -> bool {
    line.as_ref().is_ok_and(|line| commands.contains(&split_command(line).0.as_str()))
}
