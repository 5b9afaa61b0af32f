//! One player's rating, accuracy and results.

use std::cmp::Reverse;

use tr::tr;

use super::avatar::face;
use super::chart::plot;
use crate::app::labels::Listed;
use crate::app::players::labels;
use crate::app::{App, wording};
use crate::board::Stone;
use crate::game::Level;
use crate::players::{Appearance, Breakdown, Career, Profile, Results, Rival};
use crate::rating::Pool;
use crate::window::ui::{Chart, PlayerProgress, PlayersAdapter, ResultsGroup, ResultsRow};
use crate::window::view::rows::model;

/// Of the openings and of the guests, only so many of the most frequent are listed.
const MAX_LISTED: usize = 8;

pub fn show(adapter: &PlayersAdapter, app: &App, profile: &Profile, pool: Pool) {
    let (history, none) = (app.ledger().history(), Career::default());
    let career = history.career(profile.id, pool).unwrap_or(&none);
    let (breakdown, rating) = (Breakdown::of(career, history), career.rating(app.today()));
    let summary = match rating {
        Some(it) => [labels::rating(pool, it.points()), labels::provisional(it)],
        None => [tr!("No rating yet"), String::new()],
    };
    let has_met_computer = breakdown.by_opponent.keys().any(|it| matches!(it, Rival::Level(_)));
    let note = match rating {
        Some(_) => labels::scale_note(pool),
        None => tr!(
            "Finish a game against the computer or another player, with no undo and no hint, to get a rating."
        ),
    };
    adapter.set_progress(PlayerProgress {
        face: face(profile),
        summary: wording::joined(summary.into_iter().chain([labels::results(career.results)]))
            .into(),
        beaten: if has_met_computer {
            career.best_level.map_or(0, Level::number).into()
        } else {
            -1
        },
        note: note.into(),
    });
    adapter.set_charts(model(charts(app, career, &breakdown, pool)));
    adapter.set_groups(model(groups(app, &breakdown)));
}

fn charts(
    app: &App,
    career: &Career,
    breakdown: &Breakdown,
    pool: Pool,
) -> impl Iterator<Item = Chart> {
    let games = app.ledger().history().games();
    let dated = |chart: Chart, is_plotted: &dyn Fn(&&Appearance) -> bool| {
        let date = |it: &Appearance| games[it.game].result.date.to_string().into();
        let first = date(career.games.iter().find(is_plotted)?);
        Some(Chart { first, last: date(career.games.iter().rfind(is_plotted)?), ..chart })
    };
    let rating = breakdown.ratings.last().and_then(|&latest| {
        let chart = plot(&breakdown.ratings, 100.0, |it| labels::strength(pool, it));
        let chart =
            Chart { title: tr!("Rating").into(), value: format!("{latest:.0}").into(), ..chart };
        dated(chart, &|it| it.rating.is_some())
    });
    let accuracy = breakdown.accuracies.last().and_then(|latest| {
        let chart = plot(&breakdown.accuracies, 10.0, |it| format!("{:.0}%", it.max(0.0)));
        let chart =
            Chart { title: tr!("Accuracy").into(), value: format!("{latest:.0}%").into(), ..chart };
        dated(chart, &|it| games[it.game].accuracy[it.stone].is_some())
    });
    rating.into_iter().chain(accuracy)
}

fn groups(app: &App, breakdown: &Breakdown) -> impl Iterator<Item = ResultsGroup> {
    let name = |(rival, &results)| (labels::rival(rival, app.ledger().roster()), results);
    let (guests, known): (Vec<_>, Vec<_>) =
        breakdown.by_opponent.iter().partition(|(it, _)| matches!(it, Rival::Other(_)));
    let opponents = known.into_iter().chain(most_frequent(guests)).map(name).collect();
    let colours = Stone::BOTH.map(|stone| (stone.label(), breakdown.by_colour[stone]));
    let openings = most_frequent(breakdown.by_opening.iter().collect());
    let openings = openings.map(|(code, &results)| (labels::opening(code), results)).collect();
    let groups: [(String, Vec<_>); 3] = [
        (tr!("By opponent"), opponents),
        (tr!("By colour"), colours.into()),
        (tr!("By opening"), openings),
    ];
    groups.into_iter().filter_map(|(title, mut rows)| {
        rows.retain(|(_, results)| results.games() > 0);
        let has_rows = !rows.is_empty();
        has_rows
            .then(|| ResultsGroup { title: title.into(), rows: model(rows.into_iter().map(row)) })
    })
}

fn most_frequent<K>(mut rows: Vec<(K, &Results)>) -> impl Iterator<Item = (K, &Results)> {
    rows.sort_by_key(|(_, results)| Reverse(results.games()));
    rows.into_iter().take(MAX_LISTED)
}

fn row((label, results): (String, Results)) -> ResultsRow {
    ResultsRow {
        label: label.into(),
        results: labels::results(results).into(),
        share: (results.points() / results.games() as f64) as f32,
    }
}
