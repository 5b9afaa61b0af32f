//! Rulings by the lines that a problem's author has given.

use tr::tr;

use super::{Question, Ruling};
use crate::coach::puzzle::Goal;
use crate::coach::puzzle::answers::{Answers, next_moves};
use crate::game::{Move, NodeId, property};

pub fn rule(question: &Question, at: Move) -> Ruling {
    let record = question.puzzle.record();
    let known_moves = |from| with_moves(question, next_moves(record, from));
    let find = |moves: Vec<(NodeId, Move)>| moves.into_iter().find(|it| it.1 == at);
    let right = find(right_moves(question, question.node));
    let Some((own, _)) = right.or_else(|| find(known_moves(question.node))) else {
        return Ruling::failed(None, tr!("That is not among the problem’s answers."));
    };
    let replies = if right.is_some() { right_moves(question, own) } else { known_moves(own) };
    let last = replies.first().map_or(own, |&(node, _)| node);
    let reply = replies.first().map(|&(_, at)| at);
    let comment = |node| record.comment(node).map(|it| it.trim().to_owned());
    let remark = comment(last).or_else(|| comment(own)).unwrap_or_default();
    match reply {
        _ if right.is_none() => Ruling::failed(reply, remark),
        Some(reply) if !right_moves(question, last).is_empty() => {
            Ruling::going_on(reply, Goal::Answers, last, remark)
        }
        _ => Ruling { reply, ..Ruling::solved(remark) },
    }
}

pub fn right_moves(question: &Question, from: NodeId) -> Vec<(NodeId, Move)> {
    let puzzle = &question.puzzle;
    with_moves(question, Answers::new(puzzle.record(), puzzle.node).right_moves(from))
}

fn with_moves(question: &Question, nodes: Vec<NodeId>) -> Vec<(NodeId, Move)> {
    let (record, size) = (question.puzzle.record(), question.position.size());
    let played = |node| Some((node, property::played(record, node, size)?.at));
    nodes.into_iter().filter_map(played).collect()
}
