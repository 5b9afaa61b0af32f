//! Tengen as the host of another engine.

use std::thread;
use std::time::{Duration, Instant};

use super::info::rule_code;
use super::{numbers, point_text, split_command};
use crate::board::{ByStone, Point, Size, Stone};
use crate::engine::{Allowance, Breakdown, Cause, Opponent, Program, Urge};
use crate::game::{Action, Illegal, Move, Player, Position, Request, Rules, Table, Terms, excerpt};
use crate::gomoku::Rule;
use crate::protocol::process::Process;

/// Enough to read a network from a slow card, and less once the engine has reported an error.
const START_TIMES: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(2)];
/// How much later than it should an engine may answer, before it is taken to hang.
const PATIENCE: Duration = Duration::from_secs(5);
/// Rapfi loses a command that comes the instant its move appears.
const BREATH: Duration = Duration::from_millis(5);
const LAST_CHANCE: Duration = Duration::from_millis(150);
const GLANCE: Duration = Duration::from_millis(20);

/// It is started when first asked, and again after a breakdown.
pub struct Guest {
    program: Program,
    allowance: Allowance,
    running: Option<Running>,
}

struct Running {
    process: Process,
    known: Option<Known>,
    answered: Instant,
}

/// The game as the engine knows it, with its own last move.
#[derive(PartialEq)]
struct Known {
    size: Size,
    rules: Rules,
    stones: Vec<(Point, Stone)>,
}

impl Guest {
    pub const fn new(program: Program, allowance: Allowance) -> Self {
        Self { program, allowance, running: None }
    }

    pub const fn program(&self) -> &Program {
        &self.program
    }

    /// Has it answer a first move, as in a game on this board.
    pub fn test(program: Program, size: Size, rule: Rule) -> Result<(), Breakdown> {
        let mut terms = Terms { size, rules: rule.into(), ..Terms::default() };
        terms.players.white = Player::program(&program.name);
        let mut table = Table::new(terms);
        _ = table.lay(&[table.terms().size.centre()]);
        let mut guest = Self::new(
            program,
            Allowance { time: Duration::from_millis(300), nodes: None, threads: 1 },
        );
        table.request().map_or(Ok(()), |request| guest.answer(&request, &Urge::default()).map(drop))
    }
}

impl Opponent for Guest {
    fn answer(&mut self, request: &Request, urge: &Urge) -> Result<Action, Breakdown> {
        let mut running = match self.running.take() {
            Some(running) => running,
            None => Running {
                process: Process::start(&self.program)?,
                known: None,
                answered: Instant::now(),
            },
        };
        match running.ask(request, self.allowance, urge) {
            Ok(point) => {
                self.running = Some(running);
                Ok(Action::Place(point))
            }
            Err(cause) => Err(running.process.break_down(cause)),
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        if let Some(running) = &mut self.running {
            running.process.send(&["END".into()]);
        }
    }
}

impl Running {
    fn ask(
        &mut self,
        request: &Request,
        allowance: Allowance,
        urge: &Urge,
    ) -> Result<Point, Cause> {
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
                self.start(size, rules, allowance, urge)?;
                listing(&stones, request.stone)
            }
        };
        let time = allowance.time_for(request);
        let times = [
            format!("INFO timeout_turn {}", time.as_millis()),
            format!("INFO time_left {}", i32::MAX),
        ];
        self.process.send(&[&times[..], &question].concat());

        let [x, y] = self
            .await_reply([time + PATIENCE; 2], urge, |line| match split_command(line) {
                (word, rest) if word == "SUGGEST" => Some((numbers(rest)?, true)),
                _ => Some((numbers(line)?, false)),
            })
            .and_then(|(place, is_suggestion)| self.commit(place, is_suggestion, urge))?;
        let point = size
            .point(x, y)
            .ok_or_else(|| Cause::Illegal(format!("{x},{y}"), Illegal::OffBoard))?;
        position
            .check(Move::Place(point))
            .map_err(|illegal| Cause::Illegal(position.name(point), illegal))?;
        stones.push((point, request.stone));
        (self.known, self.answered) = (Some(Known { size, rules, stones }), Instant::now());
        Ok(point)
    }

    /// A suggested move is made by playing it back.
    fn commit(
        &mut self,
        [x, y]: [i32; 2],
        is_suggestion: bool,
        urge: &Urge,
    ) -> Result<[i32; 2], Cause> {
        if is_suggestion {
            self.process.send(&[format!("PLAY {x},{y}")]);
            self.await_reply([PATIENCE; 2], urge, numbers::<2>)?;
        }
        Ok([x, y])
    }

    fn start(
        &mut self,
        size: Size,
        rules: Rules,
        allowance: Allowance,
        urge: &Urge,
    ) -> Result<(), Cause> {
        self.process.send(&[match (size.width(), size.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        }]);
        self.await_reply(START_TIMES, urge, |line| line.eq_ignore_ascii_case("OK").then_some(()))?;
        let mut info = vec!["INFO timeout_match 0".to_owned()];
        if let Rules::Gomoku(rules) = rules {
            info.push(format!("INFO rule {}", rule_code(rules.rule)));
        }
        info.extend(allowance.nodes.map(|nodes| format!("INFO max_node {nodes}")));
        info.push(format!("INFO thread_num {}", allowance.threads));
        self.process.send(&info);
        Ok(())
    }

    /// Skips lines until one is the reply. An error is none, since engines also send them for an
    /// `INFO` that they do not know, but it is the likely cause if no reply follows.
    fn await_reply<T>(
        &mut self,
        [time, after_error]: [Duration; 2],
        urge: &Urge,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Cause> {
        let mut deadline = (Instant::now() + time, Cause::Silent(time.as_secs()));
        let mut is_stopping = false;
        while Instant::now() < deadline.0 {
            if urge.is_hurried() && !std::mem::replace(&mut is_stopping, true) {
                self.process.send(&["YXSTOP".into()]);
            }
            // An engine that does not know that word is stopped, so that nothing has to wait for it.
            if urge.is_cancelled() && deadline.0 > Instant::now() + LAST_CHANCE {
                deadline.0 = Instant::now() + LAST_CHANCE;
            }
            let Some(line) = self.process.receive(Instant::now() + GLANCE)? else { continue };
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

fn listing(stones: &[(Point, Stone)], own: Stone) -> Vec<String> {
    if stones.is_empty() {
        return vec!["BEGIN".into()];
    }
    let line = |&(point, stone): &(Point, Stone)| {
        format!("{},{}", point_text(point), if stone == own { 1 } else { 2 })
    };
    ["BOARD".into()].into_iter().chain(stones.iter().map(line)).chain(["DONE".into()]).collect()
}
