//! What the players have agreed to, and what they ask of each other.

use tr::tr;

use super::text::{joined, shortened, time};
use crate::app::labels::Listed;
use crate::board::Stone;
use crate::game::{GameSetup, GoRules, GomokuRules, Position, Rules, TimeControl};
use crate::gomoku::Rule;
use crate::gomoku::opening::{OpeningRule, RenjuOpening};
use crate::net::{Code, NetRequest, NetSnapshot};

pub fn player(setup: &GameSetup, stone: Stone) -> String {
    match &setup.players[stone].name {
        name if !name.is_empty() => shortened(name),
        _ if setup.opponent() == Some(stone.other()) => tr!("You"),
        _ => stone.label(),
    }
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

/// Like [`setup`], but a recognised Renju opening's name replaces the board size.
pub fn setup_at(agreed: &GameSetup, position: &Position) -> String {
    position
        .renju_opening()
        .map_or_else(|| setup(agreed), |it| joined([rules(agreed.rules), opening(it)]))
}

pub fn opening(opening: RenjuOpening) -> String {
    format!("{} {}", opening.code(), opening.name())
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
