//! Ratings and results in words.

use tr::tr;

use crate::app::wording;
use crate::game::{GameSetup, GoRules, Level, Rules};
use crate::go::Score;
use crate::gomoku::opening::RenjuOpening;
use crate::players::{Profile, Results, Rival, Roster};
use crate::rating::{Pool, Rank, Rating, Scale, Unrated};

pub fn rank(rank: Rank) -> String {
    match rank {
        Rank::Kyu(kyu) => tr!("{} kyu", kyu),
        Rank::Dan(dan) => tr!("{} dan", dan),
    }
}

/// The rank in Go, and else the number.
pub fn strength(pool: Pool, points: f64) -> String {
    Rank::of(pool, points).map_or_else(|| format!("{points:.0}"), rank)
}

/// Like [`strength`], where nothing else says what the figure is.
pub fn rating(pool: Pool, points: f64) -> String {
    match Rank::of(pool, points) {
        Some(it) => tr!("About {}", rank(it)),
        None => tr!("Rating {}", format!("{points:.0}")),
    }
}

pub fn level_rating(pool: Pool, level: Level) -> String {
    rating(pool, Scale::of(pool).rating_of(level))
}

pub fn provisional(rating: Rating) -> String {
    if rating.is_provisional() { tr!("Provisional") } else { String::new() }
}

pub fn scale_note(pool: Pool) -> String {
    match pool {
        Pool::Go => tr!(
            "Ranks are estimated from games against other programs, and may be several stones off."
        ),
        Pool::Gomoku | Pool::Renju => {
            tr!("This scale is Tengen’s own, and matches no federation’s.")
        }
    }
}

pub fn results(Results { won, drawn, lost }: Results) -> String {
    match drawn {
        0 => tr!("{} won, {} lost", won, lost),
        _ => tr!("{} won, {} lost, {} drawn", won, lost, drawn),
    }
}

pub fn unrated(cause: Unrated) -> String {
    match cause {
        Unrated::Undo => tr!("Unrated: a move was taken back"),
        Unrated::Help => tr!("Unrated: played with help"),
        Unrated::LevelChanged => tr!("Unrated: the level was changed"),
        Unrated::FromPosition => tr!("Unrated: played from a position"),
        Unrated::Copy => tr!("Unrated: played on in a copy"),
        Unrated::CountedEarly => tr!("Unrated: counted early"),
        Unrated::CaptureGo => tr!("Unrated: Capture Go"),
        Unrated::SmallBoard => tr!("Unrated: the board is too small"),
        Unrated::UnknownOpponent => tr!("Unrated: the opponent has no rating"),
    }
}

pub fn rival(rival: &Rival, roster: &Roster) -> String {
    match rival {
        Rival::Player(id) => roster.get(*id).map(Profile::label).unwrap_or_default(),
        Rival::Level(level) => tr!("Level {}", level),
        Rival::Other(name) if name.is_empty() => tr!("Guest"),
        Rival::Other(name) => name.to_string(),
    }
}

/// The name of an opening, from the code that the log has.
pub fn opening(code: &str) -> String {
    match RenjuOpening::all().find(|it| it.code() == code) {
        Some(opening) => wording::opening(opening),
        None => tr!("{} point", code),
    }
}

/// What a game between two players gives the one who has Black.
pub fn head_start(setup: &GameSetup, name: &str) -> String {
    match setup.rules {
        Rules::Go(GoRules { handicap: stones @ 2.., .. }) => {
            tr!("{} takes {} stones", name, stones)
        }
        Rules::Go(rules) if rules.komi <= Score::HALF => tr!("{} takes Black, with no komi", name),
        _ => tr!("{} plays Black", name),
    }
}
