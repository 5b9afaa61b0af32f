//! The game in words, for the panel, the title and screen readers.

use tr::tr;

use super::labels::Listed;
use crate::board::{Point, Stone};
use crate::coach::{Demonstration, move_name};
use crate::engine::analysis::Evaluation;
use crate::engine::go::Estimate;
use crate::game::{
    Ban, Clock, Event, GameSetup, GoRules, GomokuRules, Illegal, Mark, Move, NodeId, Objection,
    Outcome, Played, Position, Reason, Rules, Scoring, Shape, Study, Table, TimeControl,
};
use crate::go::{RuleSet, Score};
use crate::gomoku::Rule;
use crate::gomoku::opening::{Choice, OpeningRule, RenjuOpening};
use crate::language::io_cause;
use crate::net::{Code, NetRequest, NetSnapshot};
use crate::players::Roster;
use crate::store::library::{Entry, Summary};
use crate::store::{Failure, file_name};

pub fn player(setup: &GameSetup, stone: Stone) -> String {
    match &setup.players[stone].name {
        name if !name.is_empty() => shortened(name),
        _ if setup.opponent() == Some(stone.other()) => tr!("You"),
        _ => stone.label(),
    }
}

/// All that can be said of a point, besides its name.
#[derive(Clone, PartialEq)]
pub struct Sight {
    pub stone: Option<Stone>,
    pub ban: Option<Ban>,
    pub mark: Option<Mark>,
    pub is_dead: bool,
    /// Whether the point is offered as a fifth move.
    pub is_offered: bool,
    pub owner: Option<Stone>,
}

impl Sight {
    pub fn of(position: &Position, scoring: Option<&Scoring>, point: Point) -> Self {
        let follows_pass = position.moves().last().is_some_and(|last| last.at == Move::Pass);
        Self {
            stone: position.grid()[point],
            // After a pass only superko can still bar the point, which a click then explains.
            ban: position.ban(point).filter(|&ban| ban != Ban::Ko || !follows_pass),
            mark: None,
            is_offered: false,
            is_dead: scoring.is_some_and(|scoring| scoring.dead.contains(&point)),
            owner: scoring.and_then(|scoring| scoring.count.territory[point]),
        }
    }
}

pub fn point(name: &str, sight: &Sight) -> String {
    let point = match (sight.stone, sight.owner, sight.ban) {
        (Some(Stone::Black), ..) if sight.is_dead => tr!("{}, black, dead", name),
        (Some(Stone::White), ..) if sight.is_dead => tr!("{}, white, dead", name),
        (Some(Stone::Black), ..) => tr!("{}, black", name),
        (Some(Stone::White), ..) => tr!("{}, white", name),
        (None, ..) if sight.is_offered => tr!("{}, on offer", name),
        (None, Some(Stone::Black), _) => tr!("{}, Black’s territory", name),
        (None, Some(Stone::White), _) => tr!("{}, White’s territory", name),
        (None, None, Some(Ban::Forbidden)) => tr!("{}, forbidden", name),
        (None, None, Some(Ban::Ko)) => tr!("{}, ko", name),
        (None, None, None) => tr!("{}, empty", name),
    };
    joined([point].into_iter().chain(sight.mark.as_ref().map(mark)))
}

pub fn rules(rules: Rules) -> String {
    match rules {
        Rules::Gomoku(GomokuRules { rule, opening: OpeningRule::Free, .. }) => rule.label(),
        // In Chinese, the full name of Renju would leave no room for the rest.
        Rules::Gomoku(rules) if rules.rule == Rule::Renju => {
            tr!("Renju · {}", rules.opening.label())
        }
        Rules::Gomoku(rules) => joined([rules.rule.label(), rules.opening.label()]),
        Rules::Go(GoRules { rule_set, komi, handicap: handicap @ 2.., .. }) => {
            tr!("{} · Handicap {} · Komi {}", rule_set.label(), handicap, komi)
        }
        Rules::Go(rules) => tr!("{} · Komi {}", rules.rule_set.label(), rules.komi),
    }
}

pub fn setup(setup: &GameSetup) -> String {
    format!("{} · {}", rules(setup.rules), setup.size)
}

pub fn game_and_setup(agreed: &GameSetup) -> String {
    joined([agreed.rules.kind().label(), setup(agreed)])
}

/// All that a guest is asked to agree to, a line for each part.
pub fn invitation(setup: &GameSetup) -> Vec<String> {
    let host = setup.opponent().unwrap_or(Stone::Black);
    let title = match setup.players[host].name.as_str() {
        "" => tr!("Your friend invites you"),
        name => tr!("{} invites you", name),
    };
    let colour = match host {
        _ if setup.rules.opening() == OpeningRule::Free => tr!("You play {}", host.other().label()),
        Stone::Black => tr!("Your friend opens"),
        Stone::White => tr!("You open"),
    };
    let special = match setup.rules {
        Rules::Gomoku(rules) => {
            rules.foul_loses.then(|| tr!("Tournament: forbidden points are unmarked, and lose"))
        }
        Rules::Go(rules) => rules.free_handicap.then(|| tr!("Black places the stones")),
    };
    [title, game_and_setup(setup), colour, time_control(setup.time)]
        .into_iter()
        .chain(special)
        .collect()
}

fn time_control(control: TimeControl) -> String {
    let face = |duration: std::time::Duration| time(duration.as_secs());
    match control {
        TimeControl::None => tr!("No time limit"),
        TimeControl::SuddenDeath { main } => tr!("{} each", face(main)),
        TimeControl::Fischer { main, increment } => {
            tr!("{} each, and {} more for a move", face(main), face(increment))
        }
        TimeControl::PerMove { each } => tr!("{} for a move", face(each)),
        TimeControl::ByoYomi { main, periods, period } => {
            tr!("{} each, then {} periods of {}", face(main), periods, face(period))
        }
        TimeControl::Canadian { main, stones, period } => {
            tr!("{} each, then {} stones in {}", face(main), stones, face(period))
        }
    }
}

pub fn code(code: Code) -> String {
    tr!("The code is {}", code)
}

pub fn net_request(net_request: NetRequest) -> String {
    match net_request {
        NetRequest::Undo => tr!("Take back a move?"),
        NetRequest::Help => tr!("Allow hints for both?"),
        NetRequest::Rematch => tr!("Play a rematch?"),
    }
}

/// What the other side has asked for.
pub fn request(snapshot: &NetSnapshot) -> Option<String> {
    snapshot
        .net_game
        .request
        .filter(|(by, _)| *by != snapshot.own)
        .map(|(_, asked)| net_request(asked))
}

/// Like [`setup`], but a recognised Renju opening's name replaces the board size.
pub fn setup_at(agreed: &GameSetup, position: &Position) -> String {
    position
        .renju_opening()
        .map_or_else(|| setup(agreed), |it| joined([rules(agreed.rules), opening(it)]))
}

pub fn opening(opening: RenjuOpening) -> String {
    format!("{} {}", opening.code(), opening.name())
}

pub fn time(seconds: u64) -> String {
    let (minutes, seconds) = (seconds / 60, seconds % 60);
    if minutes < 60 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60)
    }
}

/// The overtime that a player has beyond the displayed time.
pub fn overtime(control: TimeControl, clock: Clock) -> String {
    match (control, clock.overtime()) {
        (TimeControl::ByoYomi { periods, period, .. }, None) => {
            format!("+ {periods} × {}", time(period.as_secs()))
        }
        (TimeControl::Canadian { stones, period, .. }, None) => {
            format!("+ {} / {stones}", time(period.as_secs()))
        }
        (TimeControl::ByoYomi { .. }, Some(1)) => tr!("Last period"),
        (TimeControl::ByoYomi { .. }, Some(left)) => tr!("{} periods", left),
        (_, Some(1)) => tr!("Last stone"),
        (_, Some(left)) => tr!("{} stones", left),
        (_, None) => String::new(),
    }
}

/// The leader's chances and lead, or the forced win. `evaluation` is from Black's side.
pub fn standing(evaluation: Evaluation) -> String {
    let leader = if evaluation.chances >= 0.5 { Stone::Black } else { Stone::White };
    let chances = (100.0 * evaluation.for_black(leader).chances).round();
    match evaluation.five {
        Some(0) => tr!("{} wins", leader.label()),
        Some(moves) => tr!("{} wins in {}", leader.label(), moves),
        None => joined([format!("{} {chances}%", leader.label()), lead_mark(evaluation)]),
    }
}

/// The lead as SGF writes a result, such as `B+2.5`.
pub fn lead_mark(evaluation: Evaluation) -> String {
    let mark = |lead: f32| format!("{}+{:.1}", if lead < 0.0 { 'W' } else { 'B' }, lead.abs());
    evaluation.lead.map(mark).unwrap_or_default()
}

/// A number in at most four characters, such as `950`, `1.2k` or `35M`.
pub fn count(number: f64) -> String {
    let (number, unit) = match number {
        ..999.5 => return format!("{number:.0}"),
        999.5..999_500.0 => (number / 1e3, 'k'),
        _ => (number / 1e6, 'M'),
    };
    format!("{number:.*}{unit}", usize::from(number < 9.95))
}

pub fn turn(stone: Stone) -> String {
    match stone {
        Stone::Black => tr!("Black to move"),
        Stone::White => tr!("White to move"),
    }
}

pub fn prisoners(position: &Position, captor: Stone) -> String {
    position.go_scoring().map(|it| tr!("Captures: {}", it.prisoners(captor))).unwrap_or_default()
}

pub fn result(outcome: Outcome, setup: &GameSetup) -> String {
    match outcome.winner {
        None if outcome == Outcome::VOID => tr!("No result"),
        None => tr!("Draw"),
        Some(winner) if setup.opponent() == Some(winner.other()) => tr!("You win"),
        Some(winner) if player(setup, winner) == "Tengen" => tr!("Tengen wins"),
        Some(winner) => tr!("{} wins", player(setup, winner)),
    }
}

/// The result with its cause, where the record tells one.
pub fn brief_result(outcome: Outcome, setup: &GameSetup) -> String {
    joined([result(outcome, setup), recorded_cause(outcome, setup.rules)])
}

/// Like [`brief_result`], but "You" is only a player with no name, since the library is everyone's.
pub fn entry_result(entry: &Entry, roster: &Roster) -> Option<String> {
    let game = entry.summary.as_ref().ok()?;
    let outcome = game.outcome?;
    let owner = outcome.winner.and_then(|winner| roster.get(entry.owners[winner]?));
    let result = match owner.filter(|it| !it.name.is_empty()) {
        Some(owner) => tr!("{} wins", owner.label()),
        None => result(outcome, &game.setup),
    };
    Some(joined([result, recorded_cause(outcome, game.setup.rules)]))
}

fn recorded_cause(outcome: Outcome, rules: Rules) -> String {
    match outcome.reason {
        // A record writes every draw alike, and every game without a result.
        Reason::Agreement | Reason::Void => String::new(),
        Reason::Count(margin) if margin != Score::ZERO => by_points(margin),
        _ => reason(outcome, rules),
    }
}

/// A whole number with its sign.
pub fn signed(number: f64) -> String {
    format!("{:+}", number.round() as i64).replace('-', "−")
}

pub fn reason(outcome: Outcome, rules: Rules) -> String {
    let loser = outcome.winner.map(|winner| winner.other().label()).unwrap_or_default();
    match outcome.reason {
        Reason::Five => tr!("Five in a row"),
        Reason::Foul => tr!("Black played a forbidden point"),
        Reason::Capture => tr!("First capture"),
        Reason::FullBoard => tr!("The board is full"),
        Reason::Passes => tr!("Both players passed"),
        Reason::Count(Score::ZERO) => tr!("The count is level"),
        Reason::Count(margin) => match (outcome.winner, rules) {
            (Some(winner), Rules::Go(GoRules { rule_set: RuleSet::Chinese, .. })) => {
                format!("{} · {}", by_points(margin), in_stones(winner, margin))
            }
            _ => by_points(margin),
        },
        Reason::Resignation => tr!("{} resigned", loser),
        Reason::Time => tr!("{} ran out of time", loser),
        Reason::Agreement => tr!("By agreement"),
        Reason::Void => tr!("The position kept repeating"),
        Reason::Unstated => String::new(),
    }
}

pub fn event(event: Event, table: &Table) -> String {
    match event {
        Event::Moved(played) => played_move(table.position(), played),
        Event::Offered(point) => {
            tr!("{} is offered as the fifth move.", table.position().name(point))
        }
        Event::Chose(_, choice) => chosen(table, choice),
        Event::Ended(outcome) => {
            tr!("{}. {}", result(outcome, table.setup()), reason(outcome, table.setup().rules))
        }
        Event::Undone => format!("{} {}", tr!("Undone."), shown_move(table.position())),
        Event::Redone => format!("{} {}", tr!("Redone."), shown_move(table.position())),
        Event::Captured(stones) => tr!("Stones captured: {}.", stones),
        Event::CountStarted => tr!("{}. {}", counting(table), lead(table)),
        Event::Proposed => {
            let stones = table.scoring().map_or(0, |scoring| scoring.dead.len());
            let marked = format!("{} {}", tr!("Stones marked dead: {}.", stones), lead(table));
            joined([marked].into_iter().chain(open_borders(table).map(|(title, _)| title)))
        }
        Event::Marked { stones, is_dead: true } => {
            format!("{} {}", tr!("Stones marked dead: {}.", stones), lead(table))
        }
        Event::Marked { stones, is_dead: false } => {
            format!("{} {}", tr!("Stones marked alive: {}.", stones), lead(table))
        }
        Event::CountAccepted => tr!("The count is accepted."),
        Event::CountDisputed(objection) => disputed(table, objection),
        Event::Overtime => {
            let stone = table.position().turn();
            tr!(
                "{} is in overtime: {}",
                stone.label(),
                overtime(table.setup().time, table.clock(stone))
            )
        }
        Event::Countdown(seconds) => seconds.to_string(),
        Event::DrawOffered => tr!("A draw is offered."),
        Event::DrawDeclined => tr!("The draw is declined."),
        Event::Paused => tr!("Paused"),
        Event::Resumed => tr!("The game goes on."),
        Event::LowOnTime => tr!("{} is low on time.", table.position().turn().label()),
    }
}

/// How the running count stands.
pub fn lead(table: &Table) -> String {
    match table.scoring().and_then(|scoring| scoring.count.lead()) {
        Some((leader, margin)) => tr!("{} leads by {}", leader.label(), margin),
        None => tr!("The count is level"),
    }
}

/// Why the running count may not mean much, as a heading and a line of advice.
pub fn open_borders(table: &Table) -> Option<(String, String)> {
    let borders = &table.scoring()?.borders;
    if borders.is_wide_open {
        return Some((tr!("The game is not finished"), tr!("Much of the board is undecided.")));
    }
    let gap = table.position().name(*borders.gaps.first()?);
    Some((tr!("The border is open at {}", gap), tr!("An open area counts for nobody.")))
}

pub fn unsaved(failure: &Failure) -> String {
    tr!("Not saved: {}", io_cause(&failure.error))
}

pub fn lead_guess(estimate: &Estimate) -> String {
    let leader = if estimate.lead > 0.0 { Stone::White } else { Stone::Black };
    match estimate.lead.abs().round() {
        _ if estimate.is_count && estimate.lead == 0.0 => tr!("The count is level"),
        _ if estimate.is_count => tr!("{} leads by {}", leader.label(), estimate.lead.abs()),
        0.0 => tr!("The game is about level"),
        margin => tr!("{} leads by about {}", leader.label(), margin),
    }
}

pub fn estimate(estimate: &Estimate) -> String {
    tr!("Estimate: {}", lead_guess(estimate))
}

/// What a screen reader says of a step of a line.
pub fn step(demonstration: &Demonstration) -> String {
    format!("{} {}", shown_move(demonstration.position()), demonstration.advice().text)
}

pub fn shown_move(position: &Position) -> String {
    match position.moves() {
        [] => tr!("No move has been played."),
        [.., last] => tr!("Move {}: {}", position.move_count(), played_move(position, *last)),
    }
}

/// `number` is that of the node's move, if it has one.
pub fn node_name(study: &Study, node: NodeId, number: usize) -> String {
    match study.played(node) {
        Some(Played { stone, at }) => {
            format!("{number} · {} {}", stone.label(), move_name(study.position(), at))
        }
        None if number == 0 => tr!("Start of the game"),
        None => tr!("After move {}", number),
    }
}

/// All that a screen reader should say on reaching a node.
pub fn node(study: &Study) -> String {
    let fault = study.fault(study.node()).map(ToString::to_string).unwrap_or_default();
    [shown_move(study.position()), fault, shortened(&study.comment())].join(" ").trim_end().into()
}

fn mark(mark: &Mark) -> String {
    match mark {
        Mark::Shape(Shape::Triangle) => tr!("Triangle"),
        Mark::Shape(Shape::Square) => tr!("Square"),
        Mark::Shape(Shape::Circle) => tr!("Circle"),
        Mark::Shape(Shape::Cross) => tr!("Cross"),
        Mark::Label(text) => text.clone(),
    }
}

/// The players, under the names that those here now have, or else whatever tells the game apart.
pub fn entry_name(entry: &Entry, roster: &Roster) -> String {
    let is_named = |game: &&Summary| {
        game.is_played || Stone::BOTH.iter().any(|&it| !game.setup.players[it].name.is_empty())
    };
    let name = |game: &Summary, stone| match entry.owners[stone].and_then(|id| roster.get(id)) {
        Some(owner) if !owner.name.is_empty() => owner.label(),
        _ => player(&game.setup, stone),
    };
    match entry.summary.as_ref().ok().filter(is_named) {
        Some(game) => Stone::BOTH.map(|it| name(game, it)).join(" – "),
        None => file_name(&entry.file.path),
    }
}

/// The parts that are not empty, as one line.
pub fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// Truncates text from a file, which may be of any length.
pub fn shortened(text: &str) -> String {
    text.chars().take(200).collect()
}

/// Truncates text to fit a button.
pub fn label(text: &str) -> String {
    const MAX: usize = 14;
    match text.chars().nth(MAX) {
        Some(_) => text.chars().take(MAX - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

pub fn illegal_reply(illegal: &Illegal) -> String {
    tr!("The computer’s move was refused, and the game is paused: {}", illegal)
}

fn chosen(table: &Table, choice: Choice) -> String {
    let person = table.setup().opponent().map(Stone::other);
    match (choice, person) {
        (Choice::Take(_), Some(Stone::Black)) => tr!("You play Black."),
        (Choice::Take(_), Some(Stone::White)) => tr!("You play White."),
        (Choice::Take(Stone::Black), None) => tr!("The chooser plays Black."),
        (Choice::Take(Stone::White), None) => tr!("The chooser plays White."),
        (Choice::AddTwo, _) => tr!("Two more stones will be added."),
        (Choice::OfferTen, _) => tr!("Fifth moves that Black must offer: {}.", 10),
        (Choice::Declare(count), _) => tr!("Fifth moves that Black must offer: {}.", count),
    }
}

fn disputed(table: &Table, objection: Objection) -> String {
    let name = |point| table.position().name(point);
    match objection {
        Objection::TooEarly => tr!("It is too early to count. Play on, or resign."),
        Objection::OpenBorder(gap) => {
            tr!("The border is still open at {}. Close it before you count.", name(gap))
        }
        Objection::Marks(stone) => {
            tr!("The computer disagrees about the group at {}. Play on to settle it.", name(stone))
        }
    }
}

pub fn counting(table: &Table) -> String {
    let has_dead_stones =
        table.position().go_scoring().is_some_and(|it| it.rules().rule_set.removes_dead_stones());
    if has_dead_stones {
        tr!("Check the dead stones")
    } else {
        tr!("The board counts as it stands")
    }
}

fn by_points(margin: Score) -> String {
    if margin == Score::from(1) { tr!("By 1 point") } else { tr!("By {} points", margin) }
}

/// The margin in stones, as Chinese counting gives it: half the points, with fractions.
fn in_stones(winner: Stone, margin: Score) -> String {
    let stones = margin.points() / 2.0;
    let quarters = [(0.25, '¼'), (0.5, '½'), (0.75, '¾')];
    let amount = match quarters.into_iter().find(|&(share, _)| share == stones.fract()) {
        Some((_, fraction)) if stones < 1.0 => fraction.to_string(),
        Some((_, fraction)) => format!("{}{fraction}", stones.trunc()),
        None => stones.to_string(),
    };
    match winner {
        Stone::Black => tr!("in stones, B+{}", amount),
        Stone::White => tr!("in stones, W+{}", amount),
    }
}

fn played_move(position: &Position, played: Played) -> String {
    match played.at {
        Move::Place(point) => tr!("{} plays {}.", played.stone.label(), position.name(point)),
        Move::Pass => tr!("{} passes.", played.stone.label()),
    }
}
