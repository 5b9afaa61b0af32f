//! An external engine as an opponent or analyst, whichever protocol it speaks.

use std::time::{Duration, Instant};

use super::process::Process;
use super::{gomocup, gtp};
use crate::board::{Point, Size};
use crate::engine::analysis::{Analysis, Analyst, BuiltinAnalyst, Effort};
use crate::engine::{
    Cause, EngineError, Fallback, Opponent, Program, Restriction, SearchLimits, StopSignal,
};
use crate::game::{Action, GameKind, GameSetup, Move, Player, Position, Request, Rules, Table};

/// How long an engine has to end a cancelled search before it is killed.
const LAST_CHANCE: Duration = Duration::from_millis(150);
const TEST_TIME: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Tengen's side of a protocol, with what the engine has been told so far.
pub(super) trait ProtocolClient: Send {
    /// Waits until an engine that has just been started is ready for this game.
    fn greet(&mut self, line: &mut Exchange, position: &Position) -> Result<(), Cause>;

    fn ask(&mut self, line: &mut Exchange, request: &Request) -> Result<Action, Cause>;

    /// The candidates may still hold moves that the restriction excludes.
    fn analyse(
        &mut self,
        line: &mut Exchange,
        position: &Position,
        breadth: usize,
        restriction: &Restriction,
    ) -> Result<Analysis, Cause>;

    /// The command that ends the engine.
    fn farewell(&self) -> &'static str;
}

/// The engine's process, limits and stop signal, for the length of one request.
pub(super) struct Exchange<'a> {
    pub process: &'a mut Process,
    pub search_limits: SearchLimits,
    pub signal: &'a StopSignal,
}

impl Exchange<'_> {
    /// Waits briefly for a line, so that the caller can check the stop signal. Cancellation brings
    /// `deadline` forward.
    pub fn quick_search(&mut self, deadline: &mut Instant) -> Result<Option<String>, Cause> {
        if self.signal.is_cancelled() {
            *deadline = (*deadline).min(Instant::now() + LAST_CHANCE);
        }
        self.process.receive(Instant::now() + POLL_INTERVAL)
    }
}

/// An engine's process, started on first use and again after an error.
pub struct ExternalEngine {
    program: Program,
    search_limits: SearchLimits,
    running: Option<(Process, Box<dyn ProtocolClient>)>,
}

impl ExternalEngine {
    pub const fn new(program: Program, search_limits: SearchLimits) -> Self {
        Self { program, search_limits, running: None }
    }

    pub const fn program(&self) -> &Program {
        &self.program
    }

    /// Checks that the engine answers a first move with this size and these rules.
    pub fn test(program: Program, size: Size, rules: Rules) -> Result<(), EngineError> {
        let mut setup = GameSetup { size, rules, ..GameSetup::default() };
        setup.players.white = Player::program(&program.name);
        let mut table = Table::new(setup);
        let mut points = std::iter::once(size.centre()).chain(size.points());
        while table.request().is_none()
            && let Some(point) = points.next()
        {
            _ = table.lay(&[point]);
        }
        let search_limits = SearchLimits { time: TEST_TIME, threads: 1, ..SearchLimits::usual() };
        let mut external = Self::new(program, search_limits);
        table
            .request()
            .map_or(Ok(()), |request| external.answer(&request, &StopSignal::default()).map(drop))
    }

    /// Whether the engine starts, and then turns out to offer no analysis.
    pub fn lacks_analysis(program: Program, size: Size, rules: Rules, signal: &StopSignal) -> bool {
        let centre = size.centre();
        let stones = [centre, Point::new(centre.x - 1, centre.y - 1)].map(Move::Place);
        let position = stones.into_iter().fold(Position::new(size, rules), |it, at| it.after(at));
        let limits = SearchLimits { time: TEST_TIME, ..SearchLimits::usual() };
        let found = Self::new(program, limits).consult(rules, signal, |client, line| {
            client.analyse(line, &position, 2, Restriction::NONE)
        });
        found
            .map_or_else(|error| matches!(error.cause, Cause::NoAnalysis), |it| it.best().is_none())
    }

    fn start(&self, rules: Rules) -> Result<(Process, Box<dyn ProtocolClient>), Cause> {
        if gtp::is_platform_game(&self.program.path) {
            return Err(Cause::PlatformGame);
        }
        Ok(match rules.kind() {
            GameKind::Gomoku => {
                (Process::start(&self.program)?, Box::new(gomocup::GomocupClient::new()))
            }
            GameKind::Go => {
                let program = gtp::told_the_rules(&self.program, rules);
                (Process::start(&program)?, Box::new(gtp::GtpClient::default()))
            }
        })
    }

    fn consult<T>(
        &mut self,
        rules: Rules,
        signal: &StopSignal,
        ask: impl FnOnce(&mut dyn ProtocolClient, &mut Exchange) -> Result<T, Cause>,
    ) -> Result<T, EngineError> {
        let (mut process, mut client) =
            self.running.take().map_or_else(|| self.start(rules), Ok)?;
        match ask(
            &mut *client,
            &mut Exchange { process: &mut process, search_limits: self.search_limits, signal },
        ) {
            Ok(answer) => {
                self.running = Some((process, client));
                Ok(answer)
            }
            Err(cause) => Err(process.break_down(cause)),
        }
    }
}

impl Opponent for ExternalEngine {
    fn prepare(
        &mut self,
        request: &Request,
        signal: &StopSignal,
    ) -> Result<Option<Fallback>, EngineError> {
        let position = &request.position;
        if self.running.is_none() {
            self.consult(position.rules(), signal, |client, line| client.greet(line, position))?;
        }
        Ok(None)
    }

    fn answer(&mut self, request: &Request, signal: &StopSignal) -> Result<Action, EngineError> {
        let position = &request.position;
        self.consult(position.rules(), signal, |client, line| {
            let action = client.ask(line, request)?;
            if let Action::Place(point) = action {
                position
                    .check(Move::Place(point))
                    .map_err(|illegal| Cause::Illegal(position.name(point), illegal))?;
            }
            Ok(action)
        })
    }
}

impl Analyst for ExternalEngine {
    fn analyse(
        &mut self,
        position: &Position,
        effort: Effort,
        restriction: &Restriction,
        signal: &StopSignal,
    ) -> Result<Analysis, EngineError> {
        // Engines report nothing where the game is over or no move is left.
        let has_two_passes =
            matches!(position.moves(), [.., a, b] if [a.at, b.at] == [Move::Pass; 2]);
        let is_open = |at| position.check(at).is_ok() && restriction.allows(at);
        let has_move = position.grid().empty_points().map(Move::Place).any(is_open);
        let by_tengen = || BuiltinAnalyst::default().analyse(position, effort, restriction, signal);
        if position.outcome().is_some() || has_two_passes || !has_move {
            return by_tengen();
        }
        self.search_limits.time = Duration::from_millis(effort.work.into());
        let mut analysis = self.consult(position.rules(), signal, |client, line| {
            client.analyse(line, position, effort.breadth, restriction)
        })?;
        analysis.candidates.retain(|candidate| is_open(candidate.at()));
        analysis.candidates.truncate(effort.breadth);
        // A first or a forced move comes with no search to report.
        if analysis.candidates.is_empty() { by_tengen() } else { Ok(analysis) }
    }
}

impl Drop for ExternalEngine {
    fn drop(&mut self) {
        if let Some((process, client)) = &mut self.running {
            process.send(&[client.farewell().into()]);
        }
    }
}
