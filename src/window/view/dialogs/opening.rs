//! What an opening rule asks of the player, and the sheet of the 26 Renju openings.

use slint::ComponentHandle;
use tr::tr;

use crate::app::labels::Listed;
use crate::app::wording;
use crate::app::{DialogInput, Input};
use crate::board::{Grid, Size, Stone};
use crate::game::Table;
use crate::gomoku::opening::{Choice, Opening, RenjuOpening, Task};
use crate::paint;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Banner, Command, MainWindow, OpeningEntry, OpeningsAdapter, Overlay};
use crate::window::view::pictures::{from_slint, painted};
use crate::window::view::rows::{index, model, offer};

/// The side of an opening's picture, in logical pixels.
const PICTURE: f32 = 60.0;

pub fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<OpeningsAdapter>();
    adapter.on_choose(sending!(sender, window, |app, _, button| {
        app.mode().shown_opening()?.choices().get(index(button)).copied().map(Input::Choose)
    }));
    adapter.on_start(sending!(sender, window, |_, _, tile| {
        RenjuOpening::all().nth(index(tile)).map(DialogInput::ChooseOpening)
    }));
}

pub fn banner(table: &Table, opening: &Opening) -> Option<Banner> {
    let (holder, task) = opening.task()?;
    let (position, wanted) = (table.position(), opening.offers_wanted());
    let (title, detail) = match task {
        Task::Place { within } => {
            let title = match position.turn() {
                Stone::Black => tr!("Place a black stone"),
                Stone::White => tr!("Place a white stone"),
            };
            (title, format!("{} {}", zone(within), sequel(opening, holder)))
        }
        Task::Choose { .. } => (
            tr!("Choose your colour"),
            match opening.later_tasks().next() {
                Some((_, Task::Offer)) => tr!("Fifth moves that Black must offer: {}.", wanted),
                _ if position.turn() == Stone::Black => tr!("Black moves next."),
                _ => tr!("White moves next."),
            },
        ),
        Task::Declare => {
            (tr!("How many fifth moves?"), tr!("Black must offer that many, and may swap first."))
        }
        Task::Offer => (
            tr!("Offer fifth move {} of {}", opening.offers().len() + 1, wanted),
            tr!("White keeps one. Mirror images count as the same."),
        ),
        Task::Pick => (
            tr!("Keep one fifth move"),
            tr!("Choose one of the numbered stones. The others are removed."),
        ),
    };
    let detail = match table.setup().are_friends() {
        true => tr!("{}: {}", wording::player(table.setup(), holder), detail),
        false => detail,
    };
    let may_name = position.moves().is_empty() && position.rules().is_renju();
    Some(Banner {
        title: title.into(),
        detail: detail.into(),
        secondary: if may_name {
            offer(tr!("Openings"), Command::Openings)
        } else {
            Default::default()
        },
        ..Banner::default()
    })
}

pub fn choice(choice: Choice) -> String {
    match choice {
        Choice::Take(Stone::Black) => tr!("Play Black"),
        Choice::Take(Stone::White) => tr!("Play White"),
        Choice::AddTwo => tr!("Add two stones"),
        Choice::OfferTen => tr!("Offer ten moves"),
        Choice::Declare(count) => count.to_string(),
    }
}

pub fn show_all(window: &MainWindow) -> Overlay {
    const CENTRE: Size = Size::square(5).unwrap();
    let canvas = window.get_canvas();
    let (side, behind) = ((PICTURE * canvas.scale) as u32, from_slint(canvas.behind_stones));
    let entry = |opening: RenjuOpening| {
        let mut grid = Grid::new(CENTRE);
        for (point, stone) in
            opening.moves(CENTRE).into_iter().flatten().zip(Stone::ALL.iter().cycle())
        {
            grid[point] = Some(*stone);
        }
        let picture = painted(side, side, |pixels| paint::thumbnail(pixels, &grid, behind));
        OpeningEntry { code: opening.code().into(), name: opening.name().into(), picture }
    };
    window.global::<OpeningsAdapter>().set_entries(model(RenjuOpening::all().map(entry)));
    Overlay::Openings
}

fn zone(within: Option<u8>) -> String {
    match within {
        None => tr!("Anywhere."),
        Some(1) => tr!("On the centre."),
        Some(side) => tr!("Within the central {}×{}.", side, side),
    }
}

/// What happens once `holder` has placed their stones.
fn sequel(opening: &Opening, holder: Stone) -> String {
    let is_own_stone =
        |&(by, task): &(Stone, Task)| by == holder && matches!(task, Task::Place { .. });
    let more = opening.later_tasks().take_while(is_own_stone).count();
    match opening.later_tasks().nth(more) {
        Some((_, Task::Declare)) => tr!("Then you say how many fifth moves Black must offer."),
        Some((_, Task::Offer)) => tr!("Then Black offers two fifth moves."),
        _ if more > 0 => tr!("You place {} more, and your opponent chooses a colour.", more),
        _ => tr!("Then your opponent chooses a colour, so keep it level."),
    }
}
