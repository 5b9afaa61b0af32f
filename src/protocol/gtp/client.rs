//! Tengen as the host of a GTP engine.

use std::time::{Duration, Instant};

use super::dialect::Dialect;
use super::script::Script;
use super::words::{colour_text, move_text, parse_move, points_text};
use crate::engine::analysis::{Analysis, Evaluation};
use crate::engine::{Cause, Restriction, StopSignal};
use crate::game::{Action, Illegal, Move, Played, Position, Request, excerpt};
use crate::go::RuleSet;
use crate::protocol::external::{self, Exchange};

/// KataGo may tune itself for a graphics card before its first word.
const START_TIME: Duration = Duration::from_secs(60);
/// How late an engine's answer may be before the engine counts as hung. It is long, since GTP's
/// time limits are only advisory.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct GtpClient {
    /// The game as the engine knows it, with its own last move.
    known: Option<Script>,
}

impl GtpClient {
    /// Tells the engine what it lacks of the game.
    fn catch_up(&mut self, line: &mut Exchange, position: &Position) -> Result<Script, Cause> {
        let script = Script::of(position).ok_or(Cause::Unknown)?;
        let known = self.known.take();
        if known.is_none() {
            line.exchange("protocol_version", START_TIME)?.map_err(Cause::Refused)?;
        }
        let told = match known.as_ref().and_then(|known| script.since(known)) {
            Some(moves) => line.play(&script, moves),
            None => {
                line.clear(&script)?;
                line.lay_out(&script)
            }
        };
        match told {
            // The engine's rules may forbid one of the moves. Then set up the stones alone.
            Err(Cause::Refused(_)) if !script.moves.is_empty() => {
                let start = position.grid().clone();
                line.clear(&script)?;
                line.lay_out(&Script { start, moves: Vec::new(), ..script })?;
            }
            told => told?,
        }
        Ok(script)
    }
}

impl external::ProtocolClient for GtpClient {
    fn greet(&mut self, line: &mut Exchange, position: &Position) -> Result<(), Cause> {
        self.known = Some(self.catch_up(line, position)?);
        Ok(())
    }

    fn ask(&mut self, line: &mut Exchange, request: &Request) -> Result<Action, Cause> {
        let position = &request.position;
        let mut script = self.catch_up(line, position)?;
        // One period of byo-yomi for each move, in the whole seconds that the protocol has.
        let (time, colour) = (line.search_limits.time_for(request), colour_text(request.stone));
        let seconds = time.as_secs().max(1);
        line.suggest(&format!("time_settings 0 {seconds} 1"))?;
        line.suggest(&format!("time_left {colour} {seconds} 1"))?;
        let answer = line.exchange(&format!("genmove {colour}"), time + PATIENCE)?;
        let answer = answer.map_err(Cause::Refused)?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Action::Resign);
        }
        let at = parse_move(&answer, script.size())
            .ok_or_else(|| Cause::Illegal(excerpt(&answer), Illegal::OffBoard))?;
        script.moves.push(Played { stone: request.stone, at });
        self.known = Some(script);
        Ok(at.point().map_or(Action::Pass, Action::Place))
    }

    fn analyse(
        &mut self,
        line: &mut Exchange,
        position: &Position,
        breadth: usize,
        restriction: &Restriction,
    ) -> Result<Analysis, Cause> {
        // Ignore cancellation in commands: it would kill the engine, which may take a minute to
        // restart.
        let (signal, unhurried) = (line.signal, StopSignal::default());
        let line = &mut Exchange {
            process: line.process,
            search_limits: line.search_limits,
            signal: &unhurried,
        };
        let script = self.catch_up(line, position)?;
        let mut dialects = Dialect::ALL.into_iter();
        let dialect = loop {
            let dialect = dialects.next().ok_or(Cause::NoAnalysis)?;
            let command = dialect.command(position, line.search_limits.time, breadth, restriction);
            if line.suggest(&command)? {
                break dialect;
            }
        };
        let (started, mut latest, mut first_visits) = (Instant::now(), None::<Analysis>, None);
        while !signal.is_cancelled()
            && (latest.is_none() || started.elapsed() < line.search_limits.time)
        {
            if started.elapsed() > line.search_limits.time + PATIENCE {
                return Err(Cause::Silent(PATIENCE.as_secs()));
            }
            let text = line.quick_search(&mut Instant::now())?;
            latest = text.and_then(|text| dialect.read(&text, position.size())).or(latest);
            first_visits = first_visits.or(latest.as_ref().map(|it| it.nodes));
        }
        // Any command ends the analysis.
        line.demand("protocol_version")?;
        self.known = Some(script);
        let latest = latest.unwrap_or(Analysis::bare(Evaluation::EVEN));
        // An engine counts on from its earlier searches.
        Ok(Analysis { nodes: latest.nodes.saturating_sub(first_visits.unwrap_or(0)), ..latest })
    }

    fn farewell(&self) -> &'static str {
        "quit"
    }
}

impl Exchange<'_> {
    /// Begins a game with the script's size, rules and komi.
    fn clear(&mut self, script: &Script) -> Result<(), Cause> {
        let (size, rules) = (script.size(), script.rules);
        self.demand(&match (size.width(), size.height()) {
            (width, height) if width == height => format!("boardsize {width}"),
            (width, height) => format!("rectangular_boardsize {width} {height}"),
        })?;
        self.demand("clear_board")?;
        let [for_kgs, for_katago] = rule_names(rules.rule_set);
        self.suggest(&format!("kgs-rules {for_kgs}"))?;
        self.suggest(&format!("kata-set-rules {for_katago}"))?;
        // KataGo takes only half points. The half between the same integers gives the same winner.
        let komi = rules.komi.points();
        if !self.suggest(&format!("komi {komi}"))? {
            self.demand(&format!("komi {}", komi.floor().midpoint(komi.ceil())))?;
        }
        Ok(())
    }

    /// Sends the whole game to an empty board, so that the engine needs no `undo`.
    fn lay_out(&mut self, script: &Script) -> Result<(), Cause> {
        let points = points_text(script.start.stones().map(|(point, _)| point), script.size());
        let is_placed = script.starts_with_handicap()
            && self.suggest(&format!("set_free_handicap {points}"))?;
        let stones = script.start.stones().filter(|_| !is_placed);
        let moves = stones.map(|(point, stone)| Played { stone, at: Move::Place(point) });
        self.play(script, &moves.chain(script.moves.iter().copied()).collect::<Vec<_>>())
    }

    fn play(&mut self, script: &Script, moves: &[Played]) -> Result<(), Cause> {
        moves.iter().try_for_each(|&Played { stone, at }| {
            self.demand(&format!("play {} {}", colour_text(stone), move_text(at, script.size())))
        })
    }

    fn demand(&mut self, command: &str) -> Result<(), Cause> {
        self.exchange(command, PATIENCE)?.map(drop).map_err(Cause::Refused)
    }

    /// Sends a command that not every engine knows, and returns whether it was accepted.
    fn suggest(&mut self, command: &str) -> Result<bool, Cause> {
        Ok(self.exchange(command, PATIENCE)?.is_ok())
    }

    /// The first line of the answer, or of the refusal. Whatever else an engine prints is skipped.
    fn exchange(&mut self, command: &str, time: Duration) -> Result<Result<String, String>, Cause> {
        if self.signal.is_cancelled() {
            return Err(Cause::Silent(0));
        }
        self.process.send(&[command.into()]);
        let mut deadline = Instant::now() + time;
        while Instant::now() < deadline {
            let Some(text) = self.quick_search(&mut deadline)? else { continue };
            match text.split_once(char::is_whitespace).unwrap_or((&text, "")) {
                ("=", answer) => return Ok(Ok(answer.trim().into())),
                ("?", cause) => return Ok(Err(excerpt(&format!("{command}: {cause}")))),
                _ => {}
            }
        }
        Err(Cause::Silent(time.as_secs()))
    }
}

/// The rule set's names: the nearest that KGS has, and KataGo's exact one.
const fn rule_names(rules: RuleSet) -> [&'static str; 2] {
    match rules {
        RuleSet::Chinese | RuleSet::Capture => ["chinese", "chinese-kgs"],
        RuleSet::Japanese => ["japanese", "japanese"],
        RuleSet::Korean => ["japanese", "korean"],
        RuleSet::Aga => ["aga", "aga"],
        RuleSet::NewZealand => ["new_zealand", "new-zealand"],
        RuleSet::TrompTaylor => ["new_zealand", "tromp-taylor"],
    }
}
