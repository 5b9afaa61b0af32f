//! Another engine in a seat: started, watched and refereed alike, whichever protocol it speaks.

use std::time::{Duration, Instant};

use super::process::Process;
use super::{gomocup, gtp};
use crate::board::Size;
use crate::engine::analysis::{Analysis, Analyst, Effort};
use crate::engine::{Allowance, Breakdown, Cause, Fallback, Opponent, Program, Urge};
use crate::game::{Action, Kind, Move, Player, Position, Request, Rules, Table, Terms};

/// What an engine is given to end a thought that is no longer wanted, before it is stopped.
const LAST_CHANCE: Duration = Duration::from_millis(150);
const GLANCE: Duration = Duration::from_millis(20);

/// Tengen's side of a protocol, with what the engine has been told so far.
pub(super) trait Host: Send {
    /// Waits until an engine that has just been started is ready for this game.
    fn greet(&mut self, line: &mut Line, position: &Position) -> Result<(), Cause>;

    fn ask(&mut self, line: &mut Line, request: &Request) -> Result<Action, Cause>;

    fn analyse(&mut self, _line: &mut Line, _position: &Position) -> Result<Analysis, Cause> {
        Err(Cause::NoAnalysis)
    }

    /// The command that ends the engine.
    fn farewell(&self) -> &'static str;
}

/// The way to an engine, for the length of one question.
pub(super) struct Line<'a> {
    pub process: &'a mut Process,
    pub allowance: Allowance,
    pub urge: &'a Urge,
}

impl Line<'_> {
    /// Gives up on a line after a moment, so that the caller can look at the urge. It brings
    /// `deadline` forward once the answer is no longer wanted.
    pub fn glance(&mut self, deadline: &mut Instant) -> Result<Option<String>, Cause> {
        if self.urge.is_cancelled() {
            *deadline = (*deadline).min(Instant::now() + LAST_CHANCE);
        }
        self.process.receive(Instant::now() + GLANCE)
    }
}

/// It is started when first asked, and again after a breakdown.
pub struct Guest {
    program: Program,
    allowance: Allowance,
    running: Option<(Process, Box<dyn Host>)>,
}

impl Guest {
    pub const fn new(program: Program, allowance: Allowance) -> Self {
        Self { program, allowance, running: None }
    }

    pub const fn program(&self) -> &Program {
        &self.program
    }

    /// Has it answer a first move, as in a game on this board.
    pub fn test(program: Program, size: Size, rules: Rules) -> Result<(), Breakdown> {
        let mut terms = Terms { size, rules, ..Terms::default() };
        terms.players.white = Player::program(&program.name);
        let mut table = Table::new(terms);
        let mut points = std::iter::once(size.centre()).chain(size.points());
        while table.request().is_none()
            && let Some(point) = points.next()
        {
            _ = table.lay(&[point]);
        }
        let allowance =
            Allowance { time: Duration::from_millis(300), threads: 1, ..Allowance::usual() };
        let mut guest = Self::new(program, allowance);
        table.request().map_or(Ok(()), |request| guest.answer(&request, &Urge::default()).map(drop))
    }

    fn start(&self, rules: Rules) -> Result<(Process, Box<dyn Host>), Cause> {
        if gtp::is_platform_game(&self.program.path) {
            return Err(Cause::PlatformGame);
        }
        Ok(match rules.kind() {
            Kind::Gomoku => (Process::start(&self.program)?, Box::new(gomocup::Host::new())),
            Kind::Go => {
                let program = gtp::told_the_rules(&self.program, rules);
                (Process::start(&program)?, Box::new(gtp::Host::default()))
            }
        })
    }

    fn consult<T>(
        &mut self,
        rules: Rules,
        urge: &Urge,
        ask: impl FnOnce(&mut dyn Host, &mut Line) -> Result<T, Cause>,
    ) -> Result<T, Breakdown> {
        let (mut process, mut host) = self.running.take().map_or_else(|| self.start(rules), Ok)?;
        match ask(&mut *host, &mut Line { process: &mut process, allowance: self.allowance, urge })
        {
            Ok(answer) => {
                self.running = Some((process, host));
                Ok(answer)
            }
            Err(cause) => Err(process.break_down(cause)),
        }
    }
}

impl Opponent for Guest {
    fn prepare(&mut self, request: &Request, urge: &Urge) -> Result<Option<Fallback>, Breakdown> {
        let position = &request.position;
        if self.running.is_none() {
            self.consult(position.rules(), urge, |host, line| host.greet(line, position))?;
        }
        Ok(None)
    }

    fn answer(&mut self, request: &Request, urge: &Urge) -> Result<Action, Breakdown> {
        let position = &request.position;
        self.consult(position.rules(), urge, |host, line| {
            let action = host.ask(line, request)?;
            if let Action::Place(point) = action {
                position
                    .check(Move::Place(point))
                    .map_err(|illegal| Cause::Illegal(position.name(point), illegal))?;
            }
            Ok(action)
        })
    }
}

impl Analyst for Guest {
    fn analyse(
        &mut self,
        position: &Position,
        effort: Effort,
        urge: &Urge,
    ) -> Result<Analysis, Breakdown> {
        self.allowance.time = Duration::from_millis(effort.work.into());
        let mut analysis =
            self.consult(position.rules(), urge, |host, line| host.analyse(line, position))?;
        analysis.candidates.retain(|candidate| position.check(candidate.at()).is_ok());
        analysis.candidates.truncate(effort.breadth);
        Ok(analysis)
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        if let Some((process, host)) = &mut self.running {
            process.send(&[host.farewell().into()]);
        }
    }
}
