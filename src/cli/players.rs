use std::io::Write;

use chrono::NaiveDate;
use serde_json::{Map, Value, json};

use super::Failure;
use crate::players::{History, Profile, Results, Roster, RosterEdit, standings, standings_csv};
use crate::rating::{Pool, Rank};
use crate::store::{Home, Log, read_roster, settings};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a table for a spreadsheet
    #[arg(long)]
    csv: bool,
}

/// Changes no file, so it may run beside the window.
pub fn run(
    arguments: &Arguments,
    output: &mut impl Write,
    warnings: &mut impl Write,
) -> Result<(), Failure> {
    let (home, today) = (Home::find(), chrono::Local::now().date_naive());
    let mut roster = read_roster(&home.players())
        .map_err(|error| Failure::Read(home.players(), error.into()))?;
    if roster.first().is_none() {
        let (settings, _) = settings::File::read(&home.settings()).unwrap_or_default().settings();
        let first = Profile::new(&settings.players.own().name, roster.spare_colour());
        roster.apply(RosterEdit::Add(first));
    }
    let log =
        Log::read(&home, &roster).map_err(|error| Failure::Read(home.results(), error.into()))?;
    log.unlisted_players(&roster).into_iter().for_each(|it| roster.apply(RosterEdit::Add(it)));
    if log.bad_lines > 0 {
        let path = home.results();
        writeln!(
            warnings,
            "tengen: {}: lines that cannot be read: {}",
            path.display(),
            log.bad_lines
        )?;
    }

    let history = &log.history;
    let games_of =
        |pool| history.games().iter().filter(|it| it.result.conditions.pool == pool).count();
    let most_played =
        Pool::ALL.into_iter().rev().max_by_key(|&it| games_of(it)).unwrap_or(Pool::Gomoku);
    if arguments.csv {
        output.write_all(&standings_csv(&roster, history, most_played, today)?)?;
    } else if arguments.json {
        let players = standings(&roster, history, most_played, today).into_iter();
        let players: Vec<_> = players.map(|(it, _)| to_json(it, history, today)).collect();
        writeln!(output, "{}", json!({ "players": players }))?;
    } else if history.games().is_empty() {
        roster.active().try_for_each(|it| writeln!(output, "{} has no games yet", it.label()))?;
    } else {
        for pool in Pool::ALL.into_iter().filter(|&it| games_of(it) > 0) {
            write_table(&roster, history, pool, today, output)?;
        }
    }
    Ok(())
}

fn to_json(profile: &Profile, history: &History, today: NaiveDate) -> Value {
    let career = |pool| history.career(profile.id, pool);
    let results: Results = Pool::ALL.into_iter().filter_map(career).map(|it| it.results).sum();
    let rated =
        || Pool::ALL.into_iter().filter_map(|pool| Some((pool, career(pool)?.rating(today)?)));
    let ratings: Map<_, _> =
        rated().map(|(pool, it)| (pool.key().into(), json!(it.points().round() as i64))).collect();
    let provisional: Vec<_> =
        rated().filter(|(_, it)| it.is_provisional()).map(|it| it.0).collect();
    json!({
        "name": profile.label(),
        "games": results.games(),
        "won": results.won,
        "drawn": results.drawn,
        "lost": results.lost,
        "ratings": ratings,
        "provisional": provisional,
        "go_rank": rated().find_map(|(pool, it)| Rank::of(pool, it.points())).map(|it| it.to_string()),
    })
}

fn write_table(
    roster: &Roster,
    history: &History,
    pool: Pool,
    today: NaiveDate,
    output: &mut impl Write,
) -> std::io::Result<()> {
    writeln!(
        output,
        "{:8}{:>10}{:>7}{:>7}{:>7}  name",
        pool.key(),
        "rating",
        "won",
        "drawn",
        "lost"
    )?;
    for (place, (profile, rating)) in (1..).zip(standings(roster, history, pool, today)) {
        let Results { won, drawn, lost } =
            history.career(profile.id, pool).map(|it| it.results).unwrap_or_default();
        let place = rating.map_or_else(|| "-".into(), |_| place.to_string());
        let rating = rating.map_or_else(
            || "-".into(),
            |rating| {
                let rank =
                    Rank::of(pool, rating.points()).map(|it| format!("{it} ")).unwrap_or_default();
                format!(
                    "{rank}{:.0}{}",
                    rating.points(),
                    if rating.is_provisional() { "?" } else { "" }
                )
            },
        );
        writeln!(output, "{place:<8}{rating:>10}{won:7}{drawn:7}{lost:7}  {}", profile.label())?;
    }
    Ok(())
}
