//! The touch screen that leads to every place.

use slint::{ComponentHandle, Image};
use tr::tr;

use crate::app::labels::Listed;
use crate::app::players::labels;
use crate::app::{App, Command, wording};
use crate::board::{Grid, Point, Size, Stone};
use crate::game::GameKind;
use crate::paint::{self, Geometry};
use crate::rating::Pool;
use crate::store::settings::Settings;
use crate::window::ui::{HomeAdapter, HomeCard, MainWindow, Overlay, Theme};
use crate::window::view::commands::{allows, labelled, to_markup};
use crate::window::view::pictures::{from_slint, painted};
use crate::window::view::rows::model;

const EXAMPLE: Size = Size::square(7).unwrap();
/// The moves of each game's picture, Black's first.
const FIVE: &[(u8, u8)] = &[(3, 3), (4, 3), (2, 2), (3, 2), (4, 4), (2, 4), (5, 5), (4, 2), (1, 1)];
const FIGHT: &[(u8, u8)] =
    &[(2, 2), (3, 2), (3, 1), (4, 2), (3, 3), (4, 3), (2, 4), (3, 4), (1, 3), (4, 5)];

pub fn show(window: &MainWindow, app: &App) -> Overlay {
    let card = |title: String, detail: String, grid: &Grid, command| HomeCard {
        title: title.into(),
        detail: detail.into(),
        picture: picture(window, app, grid),
        command: to_markup(command),
    };
    let resume = match app.game_to_resume() {
        Some(position) => {
            let state = app
                .mode()
                .play()
                .map_or_else(|| tr!("Move {}", position.move_count()), |it| it.status());
            let detail = wording::joined([position.rules().kind().label(), state]);
            card(tr!("Continue"), detail, position.grid(), Command::Play)
        }
        None => card(tr!("Play"), tr!("New game"), &Grid::new(EXAMPLE), Command::Play),
    };
    let cards = [
        resume,
        card(
            GameKind::Gomoku.label(),
            rating(app, GameKind::Gomoku).unwrap_or_else(|| tr!("Five in a row")),
            &example(FIVE),
            Command::NewGomoku,
        ),
        card(
            GameKind::Go.label(),
            rating(app, GameKind::Go).unwrap_or_else(|| tr!("Surround the most")),
            &example(FIGHT),
            Command::NewGo,
        ),
    ];
    let system = match app.environment().device {
        Some(_) => Command::PowerOff,
        None => Command::ToggleFullScreen,
    };
    let extras = [Command::About, system].into_iter().filter(|&it| allows(app, it));
    let adapter = window.global::<HomeAdapter>();
    adapter.set_cards(model(cards));
    adapter.set_extras(model(extras.map(|it| labelled(app, it))));
    Overlay::Home
}

/// The player's rating under the rules that New game would offer.
fn rating(app: &App, game: GameKind) -> Option<String> {
    let pool = Pool::of(Settings { game, ..app.settings().clone() }.rules());
    let rating = app.ledger().history().career(app.player(), pool)?.rating(app.today())?;
    Some(wording::joined([labels::rating(pool, rating.points()), labels::provisional(rating)]))
}

fn example(moves: &[(u8, u8)]) -> Grid {
    let mut grid = Grid::new(EXAMPLE);
    for (&(x, y), stone) in moves.iter().zip(Stone::BOTH.into_iter().cycle()) {
        grid[Point::new(x, y)] = Some(stone);
    }
    grid
}

fn picture(window: &MainWindow, app: &App, grid: &Grid) -> Image {
    let canvas = window.get_canvas();
    let geometry =
        Geometry::fit(grid.size(), canvas.home_picture.unsigned_abs(), canvas.scale, false);
    let behind = from_slint(window.global::<Theme>().get_raised());
    painted(geometry.width, geometry.height, |pixels| {
        paint::miniature(
            pixels,
            grid,
            &geometry,
            (&app.surface(), app.settings().board.stones),
            behind,
        );
    })
}
