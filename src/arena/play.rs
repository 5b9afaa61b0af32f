//! One game of a match.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Match;
use crate::board::{ByStone, Point, Stone};
use crate::engine::go::network::Network;
use crate::engine::{StopSignal, go};
use crate::game::{
    Action, GameKind, GameSetup, Outcome, Phase, Record, Table, TimeControl, property,
};

/// How much later than it should a move may come, without losing the game.
const TOLERANCE: Duration = Duration::from_secs(1);

/// How a game went. Arrays and `winner` are indexed by contestant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The game's index. The first contestant has Black in the even ones.
    pub game: usize,
    pub winner: Option<usize>,
    /// Why the loser was disqualified.
    pub forfeit: Option<String>,
    pub moves: [u32; 2],
    pub seconds: [f64; 2],
    /// What the forfeiting program said. The record keeps it as a comment.
    #[serde(skip)]
    pub log: String,
}

pub fn play(event: &Match, game: usize, opening: &[Point]) -> (Report, Record) {
    let contestant = |stone: Stone| (game + stone as usize) % 2;
    let players = ByStone::from_fn(|stone| event.contestants[contestant(stone)].player());
    let setup =
        GameSetup { size: event.size, rules: event.rules, time: TimeControl::None, players };
    let mut table = Table::new(setup);
    // The opening was checked when it was read or generated.
    _ = table.lay(opening);
    let mut opponents = ByStone::from_fn(|stone| {
        let (side, seed) = (contestant(stone), event.seed_for(2 * game + stone as usize));
        event.contestants[side].opponent(seed, event.search_limits[side])
    });

    let mut report = Report { game, ..Report::default() };
    // Without superko, a game of Go can go round in circles.
    let longest = event.longest.unwrap_or(4 * event.size.area());
    while let Some(request) = table.request()
        && request.position.move_count() < longest
    {
        let (seat, side) = (table.to_move(), contestant(request.stone));
        let (opponent, signal) = (&mut opponents[request.stone], StopSignal::default());
        let prepared = opponent.prepare(&request, &signal);
        let asked = Instant::now();
        let answer = prepared.and_then(|_| opponent.answer(&request, &signal));
        let taken = asked.elapsed();
        // Some programs load their files for the first move, and GTP's times are only advice.
        let is_timed = report.moves[side] > 0 && event.rules.kind() == GameKind::Gomoku;
        let is_late = is_timed && taken > event.search_limits[side].time + TOLERANCE;
        report.moves[side] += 1;
        report.seconds[side] += taken.as_secs_f64();
        _ = table.apply(seat, Action::Wait(taken));
        report.forfeit = match answer {
            Err(engine_error) => {
                report.log = event.contestants[side].redact(&engine_error.log);
                Some(event.contestants[side].redact(&engine_error.cause.to_string()))
            }
            Ok(_) if is_late => {
                Some(format!("it took {:.1} seconds for a move", taken.as_secs_f64()))
            }
            Ok(action) => table.apply(seat, action).err().map(|illegal| illegal.to_string()),
        };
        if report.forfeit.is_some() {
            _ = table.apply(seat, Action::Resign);
        }
    }

    if let Some(position) = go::Position::of(table.position()).filter(|_| table.wants_proposal()) {
        table.propose(table.generation(), go::dead_stones(&Network::built_in(), &position));
    }

    let mut record = table.to_record();
    let winner =
        if let Phase::Over(Outcome { winner, .. }) = table.phase() { winner } else { None };
    report.winner = winner.map(contestant);
    match (winner, &report.forfeit) {
        (None, _) if record.get(Record::ROOT, property::RESULT).is_none() => {
            record.set(Record::ROOT, property::RESULT, "0");
        }
        (Some(winner), Some(cause)) => {
            record.set(Record::ROOT, property::RESULT, &format!("{}+F", property::of(winner).play));
            let loser = event.contestants[contestant(winner.other())].name();
            record.set(
                Record::ROOT,
                property::COMMENT,
                format!("{loser} forfeits: {cause}\n{}", report.log).trim(),
            );
        }
        _ => {}
    }
    (report, record)
}
