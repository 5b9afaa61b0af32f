//! Tengen as the engine, which the protocol calls a brain.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::board::{Board, Listing};
use super::inbox::{Inbox, Interruption, is_command};
use super::info::Info;
use super::yixin_opening::YixinStep;
use super::{numbers, point_text, split_command};
use crate::board::{Point, Stone};
use crate::engine::gomoku::{Engine, Limits, SearchResult};
use crate::game::{Level, excerpt};
use crate::gomoku::opening::{Choice, Opening, OpeningRule, Step};

/// How often the input is looked at during a search.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How long a search may last in all if `END` has come: a script's last move should still be a good
/// one, but a host may kill the engine after a second.
const LAST_SEARCH_TIME: Duration = Duration::from_millis(700);
/// Iterations are reported only once a search has lasted this long.
const QUIET_START: Duration = Duration::from_millis(100);
const FIRST_ROUND_NODES: u64 = 10_000;
const MAX_BREADTH: usize = 32;

/// One of these commands inside a list of stones means that `DONE` was left out.
const COMMANDS: [&str; 12] = [
    "ABOUT",
    "BEGIN",
    "BOARD",
    "PLAY",
    "RECTSTART",
    "RESTART",
    "START",
    "SWAP2BOARD",
    "TAKEBACK",
    "TURN",
    "YXBOARD",
    "YXSHOWFORBID",
];

enum Failure {
    /// The host is told, and the engine goes on.
    Command(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Command(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

struct Brain<W> {
    inbox: Inbox,
    output: W,
    engine: Engine,
    info: Info,
    board: Option<Board>,
}

/// Answers a host until it says `END` or closes the input.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    level: Level,
    threads: usize,
) -> io::Result<()> {
    let (engine, info) = (Engine::new(rand::random()), Info::new(level, threads));
    let mut brain = Brain { inbox: Inbox::new(input), output, engine, info, board: None };
    while let Some(line) = brain.inbox.next() {
        match line.map_err(Failure::from).and_then(|line| brain.obey(&line)) {
            Ok(()) => {}
            Err(Failure::Command(message)) => brain.say(&format!("ERROR {message}"))?,
            Err(Failure::Output(error)) => return Err(error),
        }
    }
    Ok(())
}

impl<W: Write> Brain<W> {
    fn obey(&mut self, line: &str) -> Result<(), Failure> {
        let (command, rest) = split_command(line);
        if let Some(step) = YixinStep::parse(&command, rest) {
            return self.take_opening_step(step);
        }
        let reply = match command.as_str() {
            "ABOUT" => format!(r#"name="Tengen", version="{}""#, env!("CARGO_PKG_VERSION")),
            "INFO" => return Ok(self.info.set(rest)?),
            "START" => self.start(start_sides(rest))?,
            "RECTSTART" => self.start(numbers(rest))?,
            "RESTART" => {
                let size = self.board()?.size();
                self.start(Some([size.width().into(), size.height().into()]))?
            }
            "BEGIN" if self.board()?.stones() > 0 => {
                return Err("BEGIN needs an empty board".to_owned().into());
            }
            "BEGIN" => self.play()?,
            "YXNBEST" => match rest.parse() {
                Ok(breadth @ 2..) => self.play_best_of(breadth)?,
                _ => self.play()?,
            },
            "TURN" => {
                self.board()?.play_text(rest)?;
                self.play()?
            }
            "PLAY" => point_text(self.board()?.play_text(rest)?),
            "TAKEBACK" => self.board()?.take_back(rest).map(|()| "OK".into())?,
            "BOARD" | "YXBOARD" => {
                let Some(listing) = self.read_listing(false)? else { return Ok(()) };
                self.board = Some(listing.board());
                if command == "YXBOARD" {
                    return Ok(());
                }
                self.play()?
            }
            "SWAP2BOARD" => {
                let Some(listing) = self.read_listing(true)? else { return Ok(()) };
                self.swap2(&listing.points())?
            }
            "YXSHOWFORBID" => {
                let variant = self.info.variant();
                let points = self.board()?.forbidden_points(variant);
                format!(
                    "FORBID {}.",
                    points.map(|Point { x, y }| format!("{x:02}{y:02}")).collect::<String>()
                )
            }
            "YXHASHCLEAR" => {
                self.engine = Engine::new(rand::random());
                return Ok(());
            }
            "YXSHOWINFO" => {
                self.info.is_yixin_board = true;
                return Ok(());
            }
            // Yixin-Board asks after every move. With no database, there is nothing to tell.
            "YXQUERYDATABASEALL" | "YXQUERYDATABASEONE" => {
                self.read_listing(true)?;
                return Ok(());
            }
            // `YXSTOP` has already taken effect during the search.
            "YXSTOP" => return Ok(()),
            _ => format!("UNKNOWN {} is no command of Tengen's", excerpt(&command)),
        };
        Ok(self.say(&reply)?)
    }

    fn start(&mut self, sides: Option<[i32; 2]>) -> Result<String, String> {
        self.board = Some(Board::sized(sides.ok_or("the board's size is missing or no number")?)?);
        self.info.start_game();
        Ok("OK".into())
    }

    fn board(&mut self) -> Result<&mut Board, String> {
        self.board.as_mut().ok_or_else(|| "START must come first".into())
    }

    /// The stones up to `DONE`. After a bad line there are none, and its error is the one reply.
    fn read_listing(&mut self, is_opening: bool) -> io::Result<Option<Listing>> {
        let mut listing = self.board().map(|board| Listing::new(board.size())).map_err(Some);
        loop {
            if let Err(unsaid) = &mut listing
                && let Some(message) = unsaid.take()
            {
                self.say(&format!("ERROR {message}"))?;
            }
            let Some(line) = self.inbox.next() else { return Ok(None) };
            if is_command(&line, &["DONE"]) {
                return Ok(listing.ok());
            }
            if is_command(&line, &COMMANDS) {
                self.inbox.put_back(line);
                return listing
                    .map_or(Ok(()), |_| self.say("ERROR DONE is missing"))
                    .map(|()| None);
            }
            listing = listing.and_then(|mut listing| {
                let text = line?;
                match split_command(&text) {
                    (word, rest) if word == "INFO" => self.info.set(rest)?,
                    _ => listing.add(&text, is_opening)?,
                }
                Ok(listing)
            });
        }
    }

    fn play(&mut self) -> Result<String, Failure> {
        let (board, variant) = (self.board()?.clone(), self.info.variant());
        let result = self.think(|engine, limits, progress| {
            engine.think(&board.input(variant), limits, |result| _ = progress.send(result))
        })?;
        // Black with nothing but forbidden points has lost, and the host may want to see how.
        let point = result.map(|it| it.best()).or_else(|| board.free_points().next());
        let point = point.ok_or("the board is full".to_owned())?;
        self.board()?.play(point);
        Ok(point_text(point))
    }

    /// Tells the best few moves with their lines, in rounds that each search twice as long, and
    /// plays the best.
    fn play_best_of(&mut self, breadth: usize) -> Result<String, Failure> {
        let (board, variant, mut lines) = (self.board()?.clone(), self.info.variant(), Vec::new());
        self.think(|engine, limits, _| {
            let (started, mut nodes) = (Instant::now(), FIRST_ROUND_NODES.min(limits.nodes));
            // The next round takes about as long as all before it.
            while lines.is_empty() || (3 * started.elapsed() < limits.time && nodes <= limits.nodes)
            {
                let found = engine
                    .analyse(
                        &board.input(variant),
                        nodes,
                        breadth.min(MAX_BREADTH),
                        |_| true,
                        limits.stop,
                    )
                    .results;
                if found.is_empty() || limits.stop.load(Ordering::Relaxed) {
                    break;
                }
                let is_decided = found.iter().all(|it| it.plies_to_five().is_some());
                lines = found;
                nodes = nodes.checked_mul(2).filter(|_| !is_decided)?;
            }
            None
        })?;
        let Some(best) = lines.first().map(SearchResult::best) else { return self.play() };
        for (index, result) in lines.iter().enumerate() {
            let (score, line) = (score_text(result).unwrap_or_default(), line_text(result));
            self.say(&format!("MESSAGE ({}) {score} | {line}", index + 1))?;
            if self.info.shows_detail {
                report(&mut self.output, index, result)?;
            }
        }
        self.board()?.play(best);
        Ok(point_text(best))
    }

    fn take_opening_step(&mut self, step: Result<YixinStep, String>) -> Result<(), Failure> {
        // Only a step with a listing has an argument that can be wrong.
        let listed = match step.as_ref().map_or(true, |it| it.has_listing()) {
            true => self.read_listing(true)?.map(|it| it.points()),
            false => Some(Vec::new()),
        };
        let Some(listed) = listed else { return Ok(()) };
        let (step, board, variant, mut messages) =
            (step?, self.board()?.clone(), self.info.variant(), None);
        self.think(|engine, limits, _| {
            messages = step.answer(board, &listed, engine, variant, limits);
            None
        })?;
        let messages = messages.ok_or("the stones do not fit this step".to_owned())?;
        Ok(messages.iter().try_for_each(|message| self.say(message))?)
    }

    /// Three stones to open with, or else `SWAP` for Black or the next move for White.
    fn swap2(&mut self, stones: &[Point]) -> Result<String, Failure> {
        let rule = match stones.len() {
            0 | 3 => OpeningRule::Swap,
            5 => OpeningRule::Swap2,
            _ => return Err("SWAP2BOARD takes 0, 3 or 5 stones".to_owned().into()),
        };
        let (mut board, mut opening) = (Board::new(self.board()?.size()), Opening::new(rule));
        for (ply, &point) in stones.iter().enumerate() {
            if ply == 3 {
                opening.advance(Step::Choose(Choice::AddTwo));
            }
            board.play(point);
            opening.advance(Step::Stone(point));
        }
        let variant = self.info.variant();
        let mut reply = Vec::new();
        self.think(|engine, limits, _| {
            let limits = Limits { time: limits.time / 2, ..*limits };
            while reply.len() < 3 {
                let input = board.input(variant);
                let point = match engine.open(&input, &opening, &limits)? {
                    Step::Stone(point) => point,
                    Step::Choose(Choice::Take(Stone::White)) => engine.choose(&input, &limits)?,
                    _ => return None,
                };
                reply.push(point_text(point));
                board.play(point);
                opening.advance(Step::Stone(point));
            }
            None
        })?;
        self.board = Some(board);
        Ok(if reply.is_empty() { "SWAP".into() } else { reply.join(" ") })
    }

    /// Runs `work` on a thread, while this one reports on it and listens for a reason to stop.
    fn think(
        &mut self,
        work: impl FnOnce(&mut Engine, &Limits, &Sender<SearchResult>) -> Option<SearchResult> + Send,
    ) -> io::Result<Option<SearchResult>> {
        let (started, stop) = (Instant::now(), AtomicBool::new(false));
        let (limits, shows_detail) = (self.info.limits(&stop), self.info.shows_detail);
        let Self { engine, inbox, output, .. } = self;
        engine.resources = self.info.resources();
        let (progress, reports) = mpsc::channel();
        let result = thread::scope(|scope| {
            let search = scope.spawn(move || work(engine, &limits, &progress));
            loop {
                match reports.recv_timeout(POLL_INTERVAL) {
                    // A host that has gone away is noticed at the move.
                    Ok(result) if shows_detail && started.elapsed() > QUIET_START => {
                        _ = report(output, 0, &result)
                    }
                    Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        return search.join().unwrap_or_else(|it| panic::resume_unwind(it));
                    }
                }
                match inbox.interruption() {
                    Some(Interruption::End) if started.elapsed() < LAST_SEARCH_TIME => {}
                    Some(_) => stop.store(true, Ordering::Relaxed),
                    None => {}
                }
            }
        });
        self.info.charge(started.elapsed());
        if let Some(result) = result.as_ref().filter(|_| shows_detail) {
            report(&mut self.output, 0, result)?;
        }
        Ok(result)
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{line}")?;
        self.output.flush()
    }
}

/// `START` has one side, or from Yixin-Board the columns and the rows. That program names a point
/// by its row first, so the rows are the range of x.
fn start_sides(text: &str) -> Option<[i32; 2]> {
    let (columns, rows) = text.split_once(char::is_whitespace).unwrap_or((text, text));
    Some([rows.trim().parse().ok()?, columns.parse().ok()?])
}

fn score_text(result: &SearchResult) -> Option<String> {
    let score = result.score?;
    Some(match result.plies_to_five() {
        Some(plies) => format!("{}M{plies}", if score > 0 { '+' } else { '-' }),
        None => score.to_string(),
    })
}

fn line_text(result: &SearchResult) -> String {
    result.line.iter().map(|&point| point_text(point)).collect::<Vec<_>>().join(" ")
}

/// Writes a search report in Rapfi's `INFO` format. `index` counts the moves from the best.
fn report(output: &mut impl Write, index: usize, result: &SearchResult) -> io::Result<()> {
    let Some((score, chances)) = score_text(result).zip(result.chances()) else { return Ok(()) };
    let (SearchResult { depth, nodes, .. }, line) = (result, line_text(result));
    let text = format!(
        "INFO PV {index}\nINFO DEPTH {depth}\nINFO NODES {nodes}\nINFO EVAL {score}\n\
         INFO WINRATE {chances:.4}\nINFO BESTLINE {line}\nINFO PV DONE\n"
    );
    output.write_all(text.as_bytes())?;
    output.flush()
}
