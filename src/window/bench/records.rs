//! The frames of huge records and of a huge library.

use std::time::{Duration, Instant};
use std::{fs, io};

use slint::SharedString;
use slint::platform::Key;

use super::{Bench, SAMPLES, Timings};
use crate::app::{App, Command, Dialog, Input};
use crate::board::Stone;
use crate::game::Record;
use crate::game::property;
use crate::store::Home;

const LIBRARY_GAMES: usize = 10_000;
const RUNS: usize = 5;

impl Bench {
    pub(super) fn records(&mut self, home: &Home) -> io::Result<Timings> {
        let line = format!("(;RU[Chinese]{})", moves(0, Record::MAX_NODES - 1));
        let branches = (0..Record::MAX_NODES / 100 - 1).map(|it| format!("({})", moves(it, 100)));
        let tree = format!("(;{})", branches.collect::<String>());
        Ok(vec![
            ("opening a line of a million moves", self.openings(home, &line)?),
            ("a step back along it", self.steps(Command::PreviousMove)),
            ("opening 10,000 variations of 100", self.openings(home, &tree)?),
            ("a step across them", self.steps(Command::VariationBelow)),
        ])
    }

    pub(super) fn library(&mut self, home: &Home) -> io::Result<Timings> {
        fs::create_dir_all(home.games())?;
        for game in 0..LIBRARY_GAMES {
            let text = format!("(;PB[Player {game}]RE[B+R]{})", moves(game, 200));
            fs::write(home.games().join(format!("{game}.sgf")), text)?;
        }
        let unread = |app: &App| match app.dialogs().top() {
            Some(Dialog::Library(library)) => library.unread(),
            _ => None,
        };
        let (mut first_page, mut all) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            self.send(Command::CloseOverlay);
            let start = Instant::now();
            self.tengen.send(Command::Library);
            first_page.push(self.wait_since(start, |app| unread(app).is_some()));
            all.push(self.wait_since(start, |app| unread(app) == Some(0)));
        }
        let keys = ["7".into(), Key::Backspace.into()];
        let typed = keys.iter().cycle().take(SAMPLES);
        let search = typed.map(|key: &SharedString| self.frame(|it| it.press(key.clone())));
        Ok(vec![
            ("a letter of a search in 10,000 games", search.collect()),
            ("the first page of those games", first_page),
            ("reading all of them", all),
        ])
    }

    fn openings(&mut self, home: &Home, record: &str) -> io::Result<Vec<Duration>> {
        let path = home.current().with_file_name("huge.sgf");
        fs::write(&path, record)?;
        let mut open = || {
            let (start, before) = (Instant::now(), self.read(App::board_revision));
            self.tengen.send(Input::Open(path.clone(), None));
            let time = self.wait_since(start, |app| app.board_revision() != before);
            // The record is being saved as the current game, which the next run must not wait for.
            let written = self.read(|app| app.store().until_written());
            written();
            time
        };
        Ok((0..RUNS).map(|_| open()).collect())
    }

    fn steps(&mut self, step: Command) -> Vec<Duration> {
        self.send(Command::DismissNotice);
        (0..SAMPLES).map(|_| self.send(step)).collect()
    }

    /// The time until the frame that shows what another thread has done.
    pub(super) fn wait_since(
        &mut self,
        start: Instant,
        is_done: impl Fn(&App) -> bool,
    ) -> Duration {
        while !self.read(&is_done) {
            std::thread::sleep(Duration::from_millis(1));
            self.tengen.send(Input::Wake);
        }
        start.elapsed() + self.frame(|_| ())
    }
}

/// Moves scattered over a 19×19 board.
fn moves(seed: usize, count: usize) -> String {
    let one = |turn: usize| {
        let place = (seed * 7 + turn * 97) % 361;
        let [x, y] = [place % 19, place / 19].map(|line| char::from(b'a' + line as u8));
        format!(";{}[{x}{y}]", property::of(Stone::BOTH[turn % 2]).play)
    };
    (0..count).map(one).collect()
}
