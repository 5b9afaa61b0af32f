//! The Engine tab: the table of candidates, the graph and the queries.

use slint::{ComponentHandle, SharedString};
use tr::tr;

use crate::app::coach::{AnalysisScope, CandidateInput, LiveAnalysis, Suggestions};
use crate::app::labels::Listed;
use crate::app::study::StudyTab;
use crate::app::{App, Command, Input, wording};
use crate::coach::move_name;
use crate::engine::analysis::{Candidate, Evaluation, SearchExtent};
use crate::engine::gomoku::Threats;
use crate::engine::query::Query;
use crate::game::Study;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{CandidatesAdapter, MainWindow, MoveTableRow, Offer, Tone};
use crate::window::view::board::candidates::{caption, percent};
use crate::window::view::commands::labelled;
use crate::window::view::pictures::polyline;
use crate::window::view::rows::{Rows, connected, index, sync};

/// Up to so many stones, the questions of an opening rule are offered in place of the proofs.
const OPENING_STONES: usize = 4;

pub struct CandidatesView {
    rows: Rows<MoveTableRow>,
    buttons: Rows<Offer>,
}

impl CandidatesView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let (adapter, input) = (window.global::<CandidatesAdapter>(), Input::Candidate);
        adapter.on_point_at(sending!(sender, |row, is_on| input(CandidateInput::PointAt(
            index(row),
            is_on
        ))));
        adapter.on_add_line(sending!(sender, |row| input(CandidateInput::AddLine(index(row)))));
        adapter.on_exclude(sending!(sender, |row| input(CandidateInput::Exclude(index(row)))));
        Self {
            rows: connected(|rows| adapter.set_rows(rows)),
            buttons: connected(|rows| adapter.set_buttons(rows)),
        }
    }

    pub fn render(&self, window: &MainWindow, app: &App) {
        let Some(mode) = app.mode().study().filter(|it| it.tab() == Some(StudyTab::Engine)) else {
            return;
        };
        let (adapter, coach, study) =
            (window.global::<CandidatesAdapter>(), app.coach(), mode.study());
        let (live, scope) = (coach.live(), coach.scope());
        adapter.set_headline(live.map(|it| headline(it, scope, study)).unwrap_or_default().into());
        adapter.set_engine(live.map(engine).unwrap_or_default().into());
        adapter.set_graph(polyline(coach.trend(study), study.last_depth().max(1)).into());
        adapter.set_value_title(tr!("for {}", study.position().turn().label()).into());
        let extent =
            live.and_then(|it| it.found()?.analysis.candidates.iter().find_map(|it| it.extent));
        adapter.set_count_title(extent.map(extent_title).unwrap_or_default().into());
        let rows = coach.suggestions().map(|it| rows(&it, scope, study));
        sync(&self.rows, rows.unwrap_or_default());

        let commands = commands(app, study);
        let active = scope.query.map(command_of);
        adapter.set_active_button(
            commands.iter().position(|&it| Some(it) == active).map_or(-1, |it| it as i32),
        );
        sync(&self.buttons, commands.into_iter().map(|it| labelled(app, it)).collect());
    }
}

fn commands(app: &App, study: &Study) -> Vec<Command> {
    let scope = app.coach().scope();
    let is_opening = match scope.query {
        Some(query) => !query.is_proof(),
        None => study.position().grid().stones().count() <= OPENING_STONES,
    };
    match app.situation().is_go() {
        _ if !scope.restriction.is_none() || scope.is_choosing_area() => vec![Command::SearchAll],
        true => vec![Command::SearchArea],
        false if is_opening => vec![Command::FifthMoves, Command::BalancedMoves],
        false => vec![Command::FindWin, Command::FindWinByFours, Command::AllDefences],
    }
}

const fn command_of(query: Query) -> Command {
    match query {
        Query::Win(_, Threats::FoursAndThrees) => Command::FindWin,
        Query::Win(_, Threats::Fours) => Command::FindWinByFours,
        Query::Defences => Command::AllDefences,
        Query::FifthMoves => Command::FifthMoves,
        Query::Balance => Command::BalancedMoves,
    }
}

fn headline(live: &LiveAnalysis, scope: &AnalysisScope, study: &Study) -> String {
    let Some(round) = live.found() else {
        return if scope.is_choosing_area() {
            tr!("Choose two opposite corners")
        } else {
            tr!("Searching…")
        };
    };
    let count = round.analysis.candidates.len();
    match (live.standing(), scope.query) {
        (Some(standing), _) => wording::standing(standing),
        _ if study.position().outcome().is_some() => tr!("The game is over"),
        (_, None) => tr!("Best of the allowed moves"),
        (_, Some(Query::FifthMoves)) => tr!("Best fifth moves"),
        (_, Some(Query::Balance)) => tr!("Balanced moves"),
        (_, Some(Query::Defences)) if count == 0 => tr!("Every move loses"),
        (_, Some(Query::Defences)) if round.is_final => tr!("Defences: {}", count),
        (_, Some(Query::Defences)) => tr!("Not refuted so far: {}", count),
        _ if !round.is_final && live.is_searching() => tr!("Searching…"),
        _ if !round.is_final => tr!("No win was found in time"),
        (_, Some(Query::Win(..))) if count > 0 => tr!("The attack can be stopped"),
        (_, Some(Query::Win(_, Threats::Fours))) => tr!("No win by fours"),
        (_, Some(Query::Win(_, Threats::FoursAndThrees))) => tr!("No win by fours and threes"),
    }
}

fn engine(live: &LiveAnalysis) -> String {
    let speed = live.found().map(|it| it.nodes_per_second).filter(|&it| it >= 1.0);
    let name = live.analyst().map_or_else(|| "Tengen".into(), |it| wording::label(&it));
    wording::joined([name].into_iter().chain(speed.map(|it| format!("{}/s", wording::count(it)))))
}

fn rows(suggestions: &Suggestions, scope: &AnalysisScope, study: &Study) -> Vec<MoveTableRow> {
    let (position, next) = (study.position(), study.next_move().map(|it| it.at));
    let row = |it: &Candidate| {
        let (value, tone) = match it.evaluation.five {
            None if suggestions.is_proof && suggestions.is_final => (tr!("holds"), Tone::Plain),
            None if suggestions.is_proof => (tr!("undecided"), Tone::Plain),
            _ => (
                value(it.evaluation),
                caption(it.evaluation, suggestions.candidates[0].evaluation).1,
            ),
        };
        let line = it.line[1..].iter().take(12).map(|&at| move_name(position, at));
        MoveTableRow {
            name: move_name(position, it.at()).into(),
            value: value.into(),
            tone,
            count: it.extent.map(extent).unwrap_or_default(),
            detail: line.collect::<Vec<_>>().join(" ").into(),
            is_marked: Some(it.at()) == next,
            is_removable: scope.query.is_none(),
        }
    };
    suggestions.candidates.iter().map(row).collect()
}

/// For the side to move.
fn value(evaluation: Evaluation) -> String {
    let chances = percent(evaluation);
    match (evaluation.five, evaluation.lead) {
        (Some(moves), _) if evaluation.is_forced_win() => tr!("wins in {}", moves),
        (Some(moves), _) => tr!("loses in {}", moves),
        (None, Some(lead)) => format!("{chances:.0}%  {lead:+.1}").replace('-', "−"),
        (None, None) => format!("{chances:.0}%"),
    }
}

fn extent(extent: SearchExtent) -> SharedString {
    match extent {
        SearchExtent::Depth(depth) => depth.to_string().into(),
        SearchExtent::Visits(visits) => wording::count(visits.into()).into(),
    }
}

fn extent_title(extent: SearchExtent) -> String {
    match extent {
        SearchExtent::Depth(_) => tr!("depth"),
        SearchExtent::Visits(_) => tr!("visits"),
    }
}
