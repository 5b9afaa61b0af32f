//! The frames of a large club's Players page.

use std::time::Instant;
use std::{fs, io};

use chrono::{Days, NaiveDate};

use super::{Bench, Timings};
use crate::app::dialog::players::{PlayersInput, PlayersTab};
use crate::app::{App, Command, DialogInput};
use crate::board::{ByStone, Stone};
use crate::game::{Level, ProfileId};
use crate::players::{Accuracy, GameResult, LogEntry, Side};
use crate::rating::{Conditions, Pool};
use crate::store::Home;

const PLAYERS: usize = 50;
const RESULTS: usize = 100_000;
const RUNS: usize = 5;

impl Bench {
    pub(super) fn players(&mut self, home: &Home) -> io::Result<Timings> {
        let others = std::iter::repeat_with(ProfileId::fresh);
        let ids: Vec<_> =
            [self.read(App::player)].into_iter().chain(others).take(PLAYERS).collect();
        let entries = (0..RESULTS).flat_map(|number| entries(number, &ids));
        let lines = entries
            .chain([LogEntry::Imported { version: 1 }])
            .map(|it| Ok(serde_json::to_string(&it)? + "\n"));
        fs::write(home.results(), lines.collect::<io::Result<String>>()?)?;

        let (mut page, mut standings, mut reading) = (Vec::new(), Vec::new(), Vec::new());
        // The first round brings the log in.
        for _ in 0..=RUNS {
            self.send(Command::CloseOverlay);
            let (start, before) = (Instant::now(), self.read(|app| app.ledger().revision()));
            page.push(self.send(Command::Players));
            reading.push(self.wait_since(start, |app| app.ledger().revision() != before));
            standings
                .push(self.send(DialogInput::Players(PlayersInput::Tab(PlayersTab::Standings))));
        }
        Ok(vec![
            ("a player's page, 100,000 results", page.split_off(1)),
            ("the standings of 50 players", standings.split_off(1)),
            ("reading those results", reading.split_off(1)),
        ])
    }
}

/// A game and its accuracy. The first player has every other game, so theirs is the longest page.
fn entries(number: usize, ids: &[ProfileId]) -> [LogEntry; 2] {
    let id = compact_str::format_compact!("2026-01-01-000000-{number:06x}");
    let black = Side::Player(ids[number % 2 * (number / 2 % PLAYERS)]);
    let white = match number % 3 {
        0 => Side::Player(ids[number / 3 % PLAYERS]),
        _ => Side::Level(Level::LADDER[number / 7 % 10]),
    };
    let result = GameResult {
        id: id.clone(),
        date: NaiveDate::default() + Days::new(number as u64 / 100),
        conditions: Conditions { pool: Pool::Gomoku, side: 15, head_start: 1.0 },
        sides: ByStone { black, white },
        winner: Some(Stone::BOTH[number / 11 % 2]),
        moves: 31,
        unrated: None,
        opening: Some(compact_str::format_compact!("D{}", number % 13 + 1)),
        round_robin: None,
    };
    let percent = ByStone::from_fn(|_| Some((number % 101) as u8));
    [LogEntry::Result(result), LogEntry::Accuracy(Accuracy { id, percent })]
}
