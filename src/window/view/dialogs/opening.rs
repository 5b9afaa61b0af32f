//! The choices that an opening rule offers, and the sheet of the 26 Renju openings.

use slint::ComponentHandle;
use tr::tr;

use crate::app::labels::Listed;
use crate::app::{DialogInput, Input};
use crate::board::{Grid, Size, Stone};
use crate::gomoku::opening::{Choice, RenjuOpening};
use crate::paint;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{MainWindow, OpeningEntry, OpeningsAdapter, Overlay};
use crate::window::view::pictures::{from_slint, painted};
use crate::window::view::rows::{index, model};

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
