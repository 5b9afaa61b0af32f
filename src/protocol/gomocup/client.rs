//! Tengen as the host of a Gomocup engine.

use std::thread;
use std::time::{Duration, Instant};

use super::info::rule_code;
use super::reports::Reports;
use super::{numbers, point_text, split_command};
use crate::board::{ByStone, Point, Size, Stone};
use crate::engine::analysis::{Analysis, Evaluation};
use crate::engine::{Cause, Restriction};
use crate::game::{Action, Illegal, Position, Request, Rules, excerpt};
use crate::protocol::external::{self, Exchange};

/// Timeouts for `START`: enough to load a network from a slow card, and a shorter one after an
/// error.
const START_TIMES: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(2)];
/// How late an engine's answer may be before the engine counts as hung.
const PATIENCE: Duration = Duration::from_secs(5);
/// The pause after a move, since Rapfi loses a command that comes the instant its move appears.
const BREATH: Duration = Duration::from_millis(5);

pub struct GomocupClient {
    known: Option<Known>,
    /// The game that the engine has been started for, until it is asked for a move.
    started: Option<(Size, Rules)>,
    answered: Instant,
    has_reported: bool,
}

/// The game as the engine knows it, with its own last move.
#[derive(PartialEq)]
struct Known {
    size: Size,
    rules: Rules,
    stones: Vec<(Point, Stone)>,
}

impl GomocupClient {
    pub fn new() -> Self {
        Self { known: None, started: None, answered: Instant::now(), has_reported: false }
    }
}

impl external::ProtocolClient for GomocupClient {
    fn greet(&mut self, line: &mut Exchange, position: &Position) -> Result<(), Cause> {
        self.started = Some((position.size(), position.rules()));
        line.start(position.size(), position.rules())
    }

    fn ask(&mut self, line: &mut Exchange, request: &Request) -> Result<Action, Cause> {
        thread::sleep(BREATH.saturating_sub(self.answered.elapsed()));
        let position = &request.position;
        let (size, rules, mut stones) = (position.size(), position.rules(), in_order(position));
        let known = self.known.take();
        let question = match stones.split_last() {
            Some((&(last, stone), rest))
                if stone != request.stone
                    && known == Some(Known { size, rules, stones: rest.into() }) =>
            {
                vec![format!("TURN {}", point_text(last))]
            }
            // Some engines add to their board under `BOARD`, so it is cleared first.
            _ => {
                if self.started.take() != Some((size, rules)) {
                    line.start(size, rules)?;
                }
                match stones.is_empty() {
                    true => vec!["BEGIN".into()],
                    false => listing("BOARD", &stones, request.stone),
                }
            }
        };
        let time = line.search_limits.time_for(request);
        line.process.send(&[time_limits(time), question].concat());

        let parse = |text: &str| match split_command(text) {
            (word, rest) if word == "SUGGEST" => Some((numbers(rest)?, true)),
            _ => Some((numbers(text)?, false)),
        };
        let ([x, y], is_suggestion) = line.await_reply([time + PATIENCE; 2], parse)?;
        // A suggested move is made by playing it back.
        if is_suggestion {
            line.process.send(&[format!("PLAY {x},{y}")]);
            line.await_reply([PATIENCE; 2], numbers::<2>)?;
        }
        let point = size
            .point(x, y)
            .ok_or_else(|| Cause::Illegal(format!("{x},{y}"), Illegal::OffBoard))?;
        stones.push((point, request.stone));
        (self.known, self.answered) = (Some(Known { size, rules, stones }), Instant::now());
        Ok(Action::Place(point))
    }

    fn analyse(
        &mut self,
        line: &mut Exchange,
        position: &Position,
        breadth: usize,
        restriction: &Restriction,
    ) -> Result<Analysis, Cause> {
        thread::sleep(BREATH.saturating_sub(self.answered.elapsed()));
        if self.started != Some((position.size(), position.rules())) {
            self.greet(line, position)?;
        }
        // The protocol has no restriction, so the excluded moves are asked for as well.
        let (time, breadth) = (line.search_limits.time, breadth + restriction.excluded.len());
        let question = [
            vec!["INFO show_detail 2".into()],
            time_limits(time),
            listing("YXBOARD", &in_order(position), position.turn()),
            vec![format!("YXNBEST {breadth}")],
        ];
        line.process.send(&question.concat());
        let mut reports = Reports::default();
        let reply = line.await_reply([time + PATIENCE; 2], |text| {
            reports.read(text, position.size());
            numbers::<2>(text)
        });
        self.answered = Instant::now();
        let analysis = reports.into_analysis();
        self.has_reported |= analysis.is_some();
        match reply {
            Err(Cause::Refused(_) | Cause::Silent(_))
                if !self.has_reported && !line.signal.is_hurried() =>
            {
                Err(Cause::NoAnalysis)
            }
            reply => reply.map(|_| analysis.unwrap_or(Analysis::bare(Evaluation::EVEN))),
        }
    }

    fn farewell(&self) -> &'static str {
        "END"
    }
}

impl Exchange<'_> {
    fn start(&mut self, size: Size, rules: Rules) -> Result<(), Cause> {
        self.process.send(&[match (size.width(), size.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        }]);
        self.await_reply(START_TIMES, |line| line.eq_ignore_ascii_case("OK").then_some(()))?;
        let mut info = vec!["INFO timeout_match 0".to_owned()];
        if let Rules::Gomoku(rules) = rules {
            info.push(format!("INFO rule {}", rule_code(rules.rule)));
        }
        info.extend(self.search_limits.nodes.map(|nodes| format!("INFO max_node {nodes}")));
        info.push(format!("INFO thread_num {}", self.search_limits.threads));
        self.process.send(&info);
        Ok(())
    }

    /// Skips lines until one parses as the reply. An error is not final, since engines also send
    /// one for an unknown `INFO`, but it is reported as the cause if no reply follows.
    fn await_reply<T>(
        &mut self,
        [time, after_error]: [Duration; 2],
        mut parse: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Cause> {
        let mut deadline = (Instant::now() + time, Cause::Silent(time.as_secs()));
        let mut is_stopping = false;
        while Instant::now() < deadline.0 {
            if self.signal.is_hurried() && !std::mem::replace(&mut is_stopping, true) {
                self.process.send(&["YXSTOP".into()]);
            }
            let Some(line) = self.quick_search(&mut deadline.0)? else { continue };
            if let Some(reply) = parse(&line) {
                return Ok(reply);
            }
            if matches!(split_command(&line).0.as_str(), "ERROR" | "UNKNOWN") && !is_stopping {
                deadline =
                    (deadline.0.min(Instant::now() + after_error), Cause::Refused(excerpt(&line)));
            }
        }
        Err(deadline.1)
    }
}

/// The stones by turns, Black first, as engines expect even of a position that was set up.
fn in_order(position: &Position) -> Vec<(Point, Stone)> {
    let played = position.numbered_stones();
    let mut stones: Vec<_> = position.grid().stones().collect();
    stones.sort_by_key(|&(point, _)| played.iter().position(|&(at, _)| at == point));
    let mut counts = ByStone::<usize>::default();
    stones.sort_by_cached_key(|&(_, stone)| {
        counts[stone] += 1;
        (counts[stone], stone == Stone::White)
    });
    stones
}

fn time_limits(time: Duration) -> Vec<String> {
    vec![format!("INFO timeout_turn {}", time.as_millis()), format!("INFO time_left {}", i32::MAX)]
}

fn listing(command: &str, stones: &[(Point, Stone)], own: Stone) -> Vec<String> {
    let line = |&(point, stone): &(Point, Stone)| {
        format!("{},{}", point_text(point), if stone == own { 1 } else { 2 })
    };
    [command.into()].into_iter().chain(stones.iter().map(line)).chain(["DONE".into()]).collect()
}
