//! How long a player waits for a move and for a review, on one core. The work is always the same.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::milliseconds;
use crate::board::{ByStone, Size};
use crate::coach::review::Review;
use crate::engine::analysis::Analysts;
use crate::engine::{Builtin, Opponent, SearchLimits, StopSignal};
use crate::game::{GameSetup, Level, Player, Request, Rules, Table};
use crate::go::RuleSet;

const MOVES: usize = 12;
const UNHURRIED: SearchLimits =
    SearchLimits { time: Duration::from_secs(3600), nodes: None, threads: 1, is_awaited: false };

pub fn run(output: &mut impl Write) -> io::Result<()> {
    let go = |side| GameSetup {
        size: Size::square(side).unwrap_or(crate::go::DEFAULT_SIZE),
        rules: Rules::Go(RuleSet::default().into()),
        ..GameSetup::default()
    };
    for (name, setup) in [("Gomoku", GameSetup::default()), ("Go 9x9", go(9)), ("Go 19x19", go(19))]
    {
        let (table, requests) = opening(setup);
        writeln!(output, "{name}, {} moves, one core", requests.len())?;
        // The top level takes its time on any machine.
        for level in Level::all().filter(|&it| it != Level::STRONGEST) {
            let case = format!("a move at level {level}");
            writeln!(output, "  {case:<36} {}", milliseconds(slowest_move(&requests, level)))?;
        }
        let (first, whole) = review(&table);
        writeln!(output, "  {:<36} {}", "a review's first verdict", milliseconds(first))?;
        writeln!(output, "  {:<36} {}", "the whole review", milliseconds(whole))?;
    }
    Ok(())
}

/// The start of a game between two middling computers, and what they were asked.
fn opening(setup: GameSetup) -> (Table, Vec<Request>) {
    let players = ByStone::from_fn(|_| Player::computer(Level::LADDER[5]));
    let (mut table, mut requests) = (Table::new(GameSetup { players, ..setup }), Vec::new());
    let mut engine = Builtin::new(1, UNHURRIED);
    while let Some(request) = table.request().filter(|_| requests.len() < MOVES)
        && let Ok(action) = engine.answer(&request, &StopSignal::default())
        && table.answer(request.generation, action).is_ok()
    {
        requests.push(request);
    }
    (table, requests)
}

/// Of the two moves in the middle of the game.
fn slowest_move(requests: &[Request], level: Level) -> Duration {
    let (mut engine, signal) = (Builtin::new(1, UNHURRIED), StopSignal::default());
    let times = requests.iter().skip(requests.len() / 2).take(2).map(|request| {
        let request = Request { player: Player::computer(level), ..request.clone() };
        _ = engine.prepare(&request, &signal);
        let start = Instant::now();
        _ = engine.answer(&request, &signal);
        start.elapsed()
    });
    times.max().unwrap_or_default()
}

/// The time to the first verdict, and to the end.
fn review(table: &Table) -> (Duration, Duration) {
    let (start, mut first) = (Instant::now(), None);
    _ = Review::new(&table.to_record(), table.setup()).run(
        &Analysts::Builtin,
        1,
        &StopSignal::default(),
        |review| {
            if first.is_none() && review.judgements().iter().any(Option::is_some) {
                first = Some(start.elapsed());
            }
        },
    );
    (first.unwrap_or_default(), start.elapsed())
}
