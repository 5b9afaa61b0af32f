//! Rulings by the prover.

use tr::tr;

use super::{Question, Ruling};
use crate::board::Point;
use crate::coach::colour_name;
use crate::coach::explain::{Explanation, Win, threat_to};
use crate::coach::hint::{Danger, Idea, Tip};
use crate::coach::puzzle::Goal;
use crate::engine::StopSignal;
use crate::engine::analysis::{BuiltinAnalyst, Effort};
use crate::engine::gomoku::{SearchInput, best_defence};
use crate::game::{Move, Position, Rules};

const PROOF_NODES: u64 = 1_500_000;
/// The prover's budget for a win of the opponent's, after an attack has gone wrong.
const COUNTER_NODES: u64 = 20_000;
/// The fallback search for wins that need quiet moves, which the prover does not try.
const SEARCH: Effort = Effort { work: 900, breadth: 1, threads: 1 };
const REPLY_SEARCH: Effort = Effort { work: 200, ..SEARCH };

pub fn five(question: &Question, next: &Position, moves: u8, signal: &StopSignal) -> Ruling {
    let (Rules::Gomoku(rules), None) = (next.rules(), next.outcome()) else {
        return match next.outcome().and_then(|it| it.winner) == Some(question.position.turn()) {
            true => Ruling::solved(tr!("Five in a row.")),
            false => Ruling::failed(None, tr!("That lets the win slip.")),
        };
    };
    let input = SearchInput::new(next.grid(), rules.rule, next.turn());
    let (reply, left) = match best_defence(&input, PROOF_NODES, signal.flag()) {
        Some(line) if !line.is_empty() => (Move::Place(line[0]), (line.len() / 2) as u8),
        _ => match BuiltinAnalyst::default().look(next, SEARCH, signal).best() {
            Some(best) if best.evaluation.is_forced_loss() => {
                (best.at(), best.evaluation.five.unwrap_or(1))
            }
            best => return lost_win(next, best.map(|it| it.at()), signal),
        },
    };
    let remark = if left < moves {
        String::new()
    } else {
        tr!("That still wins, but there was a quicker way.")
    };
    Ruling::going_on(reply, Goal::Five(left.max(1)), question.node, remark)
}

fn lost_win(next: &Position, reply: Option<Move>, signal: &StopSignal) -> Ruling {
    if let Some(win) = Win::prove(next, COUNTER_NODES, signal) {
        return Ruling::refuted(&Explanation::of_win(next, win), next);
    }
    let opponent = colour_name(next.turn());
    let remark = match Danger::of(next) {
        Some(_) => tr!("{} blocks here, and no forced win is left.", opponent),
        None => tr!("That is no four and no open three, so {} has time to defend.", opponent),
    };
    Ruling::failed(reply, remark)
}

pub fn defence(at: Move, next: &Position, answers: &[Point], signal: &StopSignal) -> Ruling {
    let solved = Ruling::solved(tr!("That stops the attack."));
    if at.point().is_some_and(|point| answers.contains(&point)) || next.outcome().is_some() {
        return solved;
    } else if let Some(win) = Win::prove(next, PROOF_NODES, signal) {
        return Ruling::refuted(&Explanation::of_win(next, win), next);
    }
    // What is left is a counter-attack, which is right if the threat is gone once it is answered.
    let analysis = BuiltinAnalyst::default().look(next, REPLY_SEARCH, signal);
    let Some(best) = analysis.best() else { return solved };
    if best.evaluation.is_forced_win() {
        Ruling::failed(Some(best.at()), tr!("That does not stop the attack."))
    } else if !best.evaluation.is_forced_loss()
        && threat_to(&next.after(best.at()), signal).is_some()
    {
        Ruling::failed(
            Some(best.at()),
            tr!("That only puts the attack off. Find a move that stops it."),
        )
    } else {
        Ruling { reply: Some(best.at()), ..solved }
    }
}

pub fn win(position: &Position, signal: &StopSignal) -> Option<Tip> {
    let win = Win::prove(position, PROOF_NODES, signal)?;
    Some(Tip { at: win.line[0], idea: Some(Idea::Win(win.theme, win.length())) })
}

pub fn block(position: &Position, answer: Point, signal: &StopSignal) -> Option<Tip> {
    let idea = threat_to(position, signal).map(|it| Idea::Danger(it.theme, it.rows.concat()));
    position.check(Move::Place(answer)).ok().map(|()| Tip { at: Move::Place(answer), idea })
}
