//! The rows of the standings and of the round-robin, each with what a click on it does.

use tr::tr;

use super::avatar::face;
use crate::app::dialog::players::PlayersInput;
use crate::app::labels::Listed;
use crate::app::players::labels;
use crate::app::{App, wording};
use crate::board::{ByStone, Stone};
use crate::game::ProfileId;
use crate::players::{self, Pairing, Profile, RoundRobin, Schedule};
use crate::rating::Pool;
use crate::window::ui::{Face, TableRow};

pub type Table = Vec<(TableRow, Option<PlayersInput>)>;

pub fn standings(app: &App, pool: Pool) -> Table {
    let (roster, history) = (app.ledger().roster(), app.ledger().history());
    let rows = (1..).zip(players::standings(roster, history, pool, app.today()));
    let rows = rows.map(|(place, (profile, rating))| {
        let results = history.career(profile.id, pool).map(|it| labels::results(it.results));
        let detail = wording::joined(rating.map(labels::provisional).into_iter().chain(results));
        let value = rating.map_or_else(|| "–".into(), |it| labels::strength(pool, it.points()));
        player_row(app, rating.map(|_| place), profile, detail, value)
    });
    let former = roster.former().map(|profile| {
        let (face, value) = (face(profile), tr!("Restore").into());
        let row = TableRow { face, value, enabled: true, ..TableRow::default() };
        (row, Some(PlayersInput::Restore(profile.id)))
    });
    rows.chain(section((tr!("Removed or merged"), former.collect()))).collect()
}

/// Who plays next, the score so far, and then the other games.
pub fn round_robin(app: &App, event: &RoundRobin) -> Table {
    let roster = app.ledger().roster();
    let schedule = Schedule::new(event, roster, app.ledger().history());
    let names = |players: ByStone<ProfileId>| {
        let name = |stone| roster.get(players[stone]).map(Profile::label).unwrap_or_default();
        Face { name: Stone::BOTH.map(name).join(" – ").into(), ..Face::default() }
    };
    let open = |Pairing { round, players }: Pairing| {
        let (lead, value) = (round.to_string().into(), tr!("Start").into());
        let row =
            TableRow { lead, face: names(players), value, enabled: true, ..TableRow::default() };
        (row, Some(PlayersInput::Play(players)))
    };
    let played = schedule.played().map(|(pairing, game)| {
        let players =
            ByStone::from_fn(|stone| game.owners[stone].unwrap_or(pairing.players[stone]));
        let value = match game.result.winner {
            Some(Stone::Black) => "1 – 0",
            Some(Stone::White) => "0 – 1",
            None => "½ – ½",
        };
        let lead = pairing.round.to_string().into();
        (TableRow { lead, face: names(players), value: value.into(), ..TableRow::default() }, None)
    });
    let score = schedule.score().into_iter().filter_map(|(place, id, results)| {
        let points = results.points().to_string();
        Some(player_row(app, Some(place), roster.get(id)?, labels::results(results), points))
    });
    let round = schedule.open().next().map(|it| it.round);
    let (next, later): (Vec<_>, Vec<_>) = schedule.open().partition(|it| Some(it.round) == round);
    let score_title = if round.is_some() { tr!("Points") } else { tr!("Final score") };
    let sections: [(String, Table); 4] = [
        (tr!("Next to play, Black first"), next.into_iter().map(open).collect()),
        (wording::joined([score_title, event.pool.label()]), score.collect()),
        (tr!("Later rounds"), later.into_iter().map(open).collect()),
        (tr!("Played"), played.collect()),
    ];
    sections.into_iter().flat_map(section).collect()
}

/// The rows under a heading, if there are any.
fn section((title, mut rows): (String, Table)) -> Table {
    if !rows.is_empty() {
        let face = Face { name: title.into(), ..Face::default() };
        rows.insert(0, (TableRow { face, ..TableRow::default() }, None));
    }
    rows
}

fn player_row(
    app: &App,
    place: Option<usize>,
    profile: &Profile,
    detail: String,
    value: String,
) -> (TableRow, Option<PlayersInput>) {
    let row = TableRow {
        lead: place.map(|it| it.to_string()).unwrap_or_default().into(),
        face: Face { selected: profile.id == app.player(), ..face(profile) },
        detail: detail.into(),
        value: value.into(),
        enabled: true,
    };
    (row, Some(PlayersInput::Show(profile.id)))
}
