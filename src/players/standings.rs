//! The players in order of strength, and that table as CSV.

use std::io;

use chrono::NaiveDate;

use super::career::Results;
use super::history::History;
use super::roster::{Profile, Roster};
use crate::game::property::narrow;
use crate::rating::{Pool, Rank, Rating};

/// The active players, the strongest first. A provisional rating comes after every settled one.
pub fn standings<'a>(
    roster: &'a Roster,
    history: &History,
    pool: Pool,
    today: NaiveDate,
) -> Vec<(&'a Profile, Option<Rating>)> {
    let rating = |profile: &Profile| history.career(profile.id, pool)?.rating(today);
    let mut rows: Vec<_> = roster.active().map(|it| (it, rating(it))).collect();
    rows.sort_by_key(|(_, rating)| {
        std::cmp::Reverse(rating.map(|it| (!it.is_provisional(), it.points().round() as i64)))
    });
    rows
}

/// One row for each player, with every rating, in the order of the standings in `pool`.
pub fn standings_csv(
    roster: &Roster,
    history: &History,
    pool: Pool,
    today: NaiveDate,
) -> io::Result<Vec<u8>> {
    // Quotes keep a name whole for a spreadsheet that splits at semicolons.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let of_pools = Pool::ALL.map(|it| [it.key().to_owned(), format!("{}_provisional", it.key())]);
    let first = ["name", "games", "won", "drawn", "lost"].map(String::from);
    writer.write_record([&first, of_pools.as_flattened(), &["go_rank".into()]].concat())?;

    for (profile, _) in standings(roster, history, pool, today) {
        let career = |pool| history.career(profile.id, pool);
        let rating = |pool| career(pool)?.rating(today);
        let results: Results = Pool::ALL.into_iter().filter_map(career).map(|it| it.results).sum();
        let mut row = vec![as_text(profile.label())];
        row.extend(
            [results.games(), results.won, results.drawn, results.lost].map(|it| it.to_string()),
        );
        for rating in Pool::ALL.map(rating) {
            row.push(rating.map(|it| format!("{:.0}", it.points())).unwrap_or_default());
            row.push(rating.map(|it| it.is_provisional().to_string()).unwrap_or_default());
        }
        let rank = rating(Pool::Go).and_then(|it| Rank::of(Pool::Go, it.points()));
        row.push(rank.map(|it| it.to_string()).unwrap_or_default());
        writer.write_record(row)?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date.
fn as_text(name: String) -> String {
    let is_special = |it: char| matches!(narrow(it), '=' | '+' | '-' | '@' | '0'..='9');
    if name.starts_with(is_special) { format!("'{name}") } else { name }
}
