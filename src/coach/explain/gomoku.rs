//! The theme of an error in Gomoku, from the rules and the prover.

use super::{Error, Explanation, Fault};
use crate::board::Point;
use crate::coach::theme::Theme;
use crate::engine::StopSignal;
use crate::engine::analysis::Analysis;
use crate::engine::gomoku::{SearchInput, shortest_win};
use crate::game::{Move, Position, Reason, Rules};
use crate::gomoku::{Rule, Threats, fours, open_threes};

/// The prover's budget for a win that the review's own search did not prove.
const WIN_NODES: u64 = 100_000;
/// A threat that takes more to prove is too deep to be worth telling.
const THREAT_NODES: u64 = 10_000;
/// The prover is not asked about a side with worse chances than these.
const HOPEFUL: f32 = 0.6;
/// With chances above these there must be a win, and the prover gets more time.
const SURE: f32 = 0.97;
/// A win this short is a better lesson than how the move went wrong.
const SHORT_WIN: usize = 3;
/// A stone further than this from all others makes no shape with them.
const REACH: u8 = 2;

/// A win that the prover has checked against every defence.
#[derive(Clone, Debug, PartialEq)]
pub struct Win {
    pub theme: Theme,
    /// From the winner's first move to the five.
    pub line: Vec<Move>,
    /// The winner's rows that the first move builds on, if that move decides the win.
    pub rows: Vec<Vec<Point>>,
}

impl Win {
    /// Names the win by its first move if that decides it, and else by the threats that it uses.
    pub fn new(position: &Position, line: Vec<Move>) -> Option<Self> {
        let Rules::Gomoku(rules) = position.rules() else { return None };
        let (winner, start, mut position) = (position.turn(), position.grid(), position.clone());
        // The winner's threats, without the moves that only block a four.
        let (mut attacks, mut is_trap) = (Vec::new(), false);
        for &at in &line {
            let (is_winners, is_forced) = (position.turn() == winner, faces_four(&position));
            is_trap |= !is_winners && position.forbidden_block().is_some();
            position = position.after(at);
            if is_winners && position.outcome().is_none() {
                let threats = Threats::through(position.grid(), at.point()?, rules.rule);
                let is_attack = !is_forced || !threats.fours.is_empty() || attacks.is_empty();
                attacks.extend(is_attack.then_some(threats));
            }
        }
        let theme = match &attacks[..] {
            [] => Theme::Four,
            [only] if only.has_open_four => Theme::OpenThree,
            _ if is_trap => Theme::ForbiddenPoint,
            [only] if only.fours.len() > 1 => Theme::DoubleFour,
            [first, _] if !first.fours.is_empty() && !first.threes.is_empty() => Theme::FourThree,
            [first, _] if first.threes.len() > 1 => Theme::DoubleThree,
            all if all.iter().all(|it| !it.fours.is_empty()) => Theme::Vcf,
            _ => Theme::Vct,
        };
        let mut rows = match theme {
            Theme::Four => fours(start, winner, rules.rule),
            Theme::Vcf | Theme::Vct | Theme::ForbiddenPoint => Vec::new(),
            _ => [&attacks[0].fours[..], &attacks[0].threes].concat(),
        };
        rows.iter_mut().for_each(|row| row.retain(|&it| start[it].is_some()));
        Some(Self { theme, line, rows })
    }

    /// In the winner's moves.
    pub const fn length(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    pub fn prove(position: &Position, nodes: u64, signal: &StopSignal) -> Option<Self> {
        let Rules::Gomoku(rules) = position.rules() else { return None };
        let input = SearchInput::new(position.grid(), rules.rule, position.turn());
        let line = shortest_win(&input, nodes, signal.flag())?;
        Self::new(position, line.into_iter().map(Move::Place).collect())
    }

    fn of(position: &Position, analysis: &Analysis, signal: &StopSignal) -> Option<Self> {
        match analysis.proved_win() {
            Some(win) => Self::new(position, win.line.clone()),
            None if analysis.evaluation.chances < HOPEFUL => None,
            None if analysis.evaluation.chances > SURE => {
                Self::prove(position, 4 * WIN_NODES, signal)
            }
            None => Self::prove(position, WIN_NODES, signal),
        }
    }
}

/// The win that the opponent would have if the side to move did nothing.
pub fn threat_to(position: &Position, signal: &StopSignal) -> Option<Win> {
    let mut idle = position.clone();
    idle.set_turn(position.turn().other());
    Win::prove(&idle, THREAT_NODES, signal)
}

pub(super) fn explain(
    error: Error,
    rule: Rule,
    plain: Explanation,
    signal: &StopSignal,
) -> Explanation {
    let Error { position, at, .. } = error;
    let next = position.after(at);
    if next.outcome().is_some_and(|it| it.reason == Reason::Foul) {
        return Explanation { fault: Some(Fault::Played(Theme::ForbiddenPoint)), ..plain };
    }
    let missed = Win::of(position, error.before, signal).filter(|win| win.line[0] != at);
    let allowed = Win::of(&next, error.after, signal);
    // After a missed win, only the move that ends it tells anything.
    let reply =
        plain.refutation.iter().copied().take(if missed.is_some() { 1 } else { usize::MAX });
    let plain = Explanation {
        better: missed.as_ref().map_or(plain.better, |win| win.line.clone()),
        refutation: allowed.as_ref().map_or_else(|| reply.collect(), |win| win.line.clone()),
        ..plain
    };
    let by_win = |fault: fn(Theme) -> Fault, win: &Win| Explanation {
        fault: Some(fault(win.theme)),
        depth: Some(win.length()),
        rows: win.rows.clone(),
        ..plain.clone()
    };
    let by_missed = missed.as_ref().map(|win| by_win(Fault::Missed, win));
    let by_allowed = allowed.as_ref().map(|win| by_win(Fault::Allowed, win));
    let by_win = by_missed.into_iter().chain(by_allowed).min_by_key(|it| it.depth);

    let by_move = wrong_end(error, rule).or_else(|| wasted_four(&next, at, rule));
    let by_move = by_move.map(|(theme, rows)| Explanation {
        fault: Some(Fault::Played(theme)),
        depth: allowed.as_ref().map(Win::length),
        rows,
        ..plain.clone()
    });
    // A wrong block explains even a short win, since the player did see the three.
    let is_wrong_end = by_move.as_ref().is_some_and(|it| it.theme() == Some(Theme::WrongEnd));
    let comes_first =
        |it: &Explanation| it.depth <= Some(SHORT_WIN) && (it.is_missed() || !is_wrong_end);
    match (by_win, by_move) {
        (Some(by_win), _) if comes_first(&by_win) => by_win,
        (_, Some(found)) | (Some(found), None) => found,
        (None, None) => by_threat(error, &next, plain, signal),
    }
}

/// Where nothing is forced yet: a threat to win that one of the two moves leads to, and not the other.
fn by_threat(
    error: Error,
    next: &Position,
    plain: Explanation,
    signal: &StopSignal,
) -> Explanation {
    let any_threat = |position: &Position, at: Move| {
        position.check(at).ok()?;
        threat_to(&position.after(at), signal)
    };
    // A lone three or four threatens to win too, but is simply blocked.
    let threat = |position: &Position, at: Move| {
        any_threat(position, at).filter(|win| win.length() >= SHORT_WIN)
    };
    let line = |at: Move, win: &Win| [&[at, Move::Pass][..], &win.line].concat();
    let allowed = || {
        let (reply, instead) = (error.after.best()?.at(), error.position.after(error.better.at()));
        let win = threat(next, reply).filter(|_| threat(&instead, reply).is_none())?;
        let (fault, depth) = (Some(Fault::AllowedThreat(win.theme)), Some(win.length() + 1));
        Some(Explanation { fault, depth, refutation: line(reply, &win), ..plain.clone() })
    };
    let missed = || {
        let (position, better) = (error.position, error.better.at());
        let win = threat(position, better).filter(|_| threat(position, error.at).is_none())?;
        let (fault, depth) = (Some(Fault::MissedThreat(win.theme)), Some(win.length() + 1));
        Some(Explanation { fault, depth, better: line(better, &win), ..plain.clone() })
    };
    let [better, played] = plain.evaluations.map(|it| it.chances);
    // An error that only gives a lead away is a missed chance, and not a danger.
    let found =
        if better + played > 1.0 { missed().or_else(allowed) } else { allowed().or_else(missed) };
    let three = |position: &Position, at: Move| {
        any_threat(position, at).filter(|win| win.theme == Theme::OpenThree)
    };
    let wasted_three = || {
        let rows = three(error.position, error.at).filter(|_| !faces_four(error.position))?.rows;
        let rows =
            rows.into_iter().filter(|row| error.at.point().is_some_and(|it| row.contains(&it)));
        let rows = Some(Vec::from_iter(rows)).filter(|rows| !rows.is_empty())?;
        Some(Explanation { fault: Some(Fault::Played(Theme::OpenThree)), rows, ..plain.clone() })
    };
    let allowed_three = || {
        let (reply, instead) = (error.after.best()?.at(), error.position.after(error.better.at()));
        let win = three(next, reply).filter(|_| three(&instead, reply).is_none())?;
        let fault = Some(Fault::AllowedThreat(win.theme));
        Some(Explanation { fault, refutation: line(reply, &win), ..plain.clone() })
    };
    let found = found.or_else(wasted_three).or_else(allowed_three);
    let distance = |at: Move| {
        error.position.grid().stones().filter_map(|it| Some(it.0.distance(at.point()?))).min()
    };
    let is_stray = distance(error.at) > Some(REACH) && distance(error.better.at()) <= Some(REACH);
    found.unwrap_or(Explanation { fault: is_stray.then_some(Fault::Stray), ..plain })
}

/// The open three that both the played move and the better one block.
fn wrong_end(error: Error, rule: Rule) -> Option<(Theme, Vec<Vec<Point>>)> {
    let Error { position, at, better, .. } = error;
    let opponent = position.turn().other();
    let threes = open_threes(position.grid(), opponent, rule);
    let blocks = |at: Move| open_threes(position.after(at).grid(), opponent, rule).is_empty();
    let is_choice =
        !threes.is_empty() && !faces_four(position) && blocks(at) && blocks(better.at());
    is_choice.then_some((Theme::WrongEnd, threes))
}

fn wasted_four(next: &Position, at: Move, rule: Rule) -> Option<(Theme, Vec<Vec<Point>>)> {
    let Threats { fours, .. } = Threats::through(next.grid(), at.point()?, rule);
    (fours.len() == 1).then_some((Theme::WastedFour, fours))
}

fn faces_four(position: &Position) -> bool {
    let Rules::Gomoku(rules) = position.rules() else { return false };
    !fours(position.grid(), position.turn().other(), rules.rule).is_empty()
}
