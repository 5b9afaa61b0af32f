//! The Book tab: the next moves, the games that have the position, and the search of comments.

use std::path::Path;

use slint::ComponentHandle;
use tr::tr;

use crate::app::book::{BookInput, BookRow};
use crate::app::labels::Listed;
use crate::app::{App, Input, wording};
use crate::coach::move_name;
use crate::game::{BookMove, Study, property};
use crate::store::file_name;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{BookAdapter, MainWindow, MoveTableRow, Tone};
use crate::window::view::rows::{Edition, Rows, changed, connected, edition, index, sync};

pub struct BookView {
    rows: Rows<MoveTableRow>,
    shown: Option<(Edition, u64)>,
}

impl BookView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<BookAdapter>();
        adapter.on_choose(sending!(sender, |row| Input::Book(BookInput::Choose(index(row)))));
        adapter.on_remove(sending!(sender, |row| Input::Book(BookInput::Remove(index(row)))));
        adapter.on_search_typed(sending!(sender, |it| Input::Book(BookInput::Search(it.into()))));
        Self { rows: connected(|rows| adapter.set_rows(rows)), shown: None }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let (adapter, book) = (window.global::<BookAdapter>(), app.book());
        let Some(study) = app.mode().study().map(|it| it.study()) else { return };
        if !changed(&mut self.shown, (edition(app), book.revision())) {
            return;
        }
        let headline = match app.situation().can_coach() {
            Err(reason) => reason.to_string(),
            _ if !book.search().trim().is_empty() => tr!("Comments: {}", book.rows().len()),
            _ if book.is_reading() => tr!("Reading the book…"),
            _ if book.records() == 0 => tr!("No record plays on from here"),
            _ => tr!("Records: {}", book.records()),
        };
        adapter.set_headline(headline.into());
        adapter.set_value_title(tr!("for {}", study.position().turn().label()).into());
        adapter.set_search(book.search().into());
        sync(&self.rows, book.rows().iter().map(|it| row(it, study)).collect());
    }
}

fn row(row: &BookRow, study: &Study) -> MoveTableRow {
    let plain = |detail: String| MoveTableRow { detail: detail.into(), ..MoveTableRow::default() };
    match row {
        BookRow::Move(found) => move_row(found, study),
        BookRow::Game(path, game) => {
            let players =
                [&game.players.black, &game.players.white].map(|it| wording::shortened(it));
            let has_players = players.iter().any(|it| !it.is_empty());
            let name = match file_name(path) {
                _ if has_players => players.join(" – "),
                _ if path.as_os_str().is_empty() => format!("#{}", game.index + 1),
                name => name,
            };
            plain(wording::joined([name, wording::shortened(game.result.as_deref().unwrap_or(""))]))
        }
        BookRow::Folder(folder) => MoveTableRow {
            is_removable: true,
            ..plain(tr!("Folder: {}", file_name(Path::new(folder))))
        },
        BookRow::Comment(hit) => MoveTableRow {
            name: hit.move_number.to_string().into(),
            is_marked: hit.node == study.node(),
            ..plain(hit.excerpt.clone())
        },
    }
}

fn move_row(found: &BookMove, study: &Study) -> MoveTableRow {
    let BookMove { at, lines, wins, draws, note } = found;
    let turn = study.position().turn();
    let (won, lost) = (wins[turn], wins[turn.other()]);
    let (value, tone) = match note.winner {
        Some(winner) => {
            (tr!("{} wins", winner.label()), if winner == turn { Tone::Best } else { Tone::Worst })
        }
        None if won + draws + lost == 0 => (String::new(), Tone::Plain),
        None if won + draws + lost < 100 => (format!("{won}–{draws}–{lost}"), Tone::Plain),
        None => (format!("{}%", (100 * won + 50 * draws) / (won + draws + lost)), Tone::Plain),
    };
    let remarks = [&note.label, &note.comment].into_iter().flatten();
    MoveTableRow {
        name: move_name(study.position(), *at).into(),
        value: value.into(),
        tone,
        count: wording::count(*lines as f64).into(),
        detail: wording::joined(remarks.map(|it| property::one_line(it))).into(),
        is_marked: study.next_move().is_some_and(|it| it.at == *at),
        is_removable: false,
    }
}
