//! Rulings by the readers of small fights.

use tr::tr;

use super::{Question, Ruling};
use crate::board::Point;
use crate::coach::explain::{Capture, Explanation};
use crate::coach::hint::{Idea, Tip};
use crate::coach::puzzle::Goal;
use crate::game::{Move, Position};
use crate::go::reading::{CaptureSearch, Chase, LifeAndDeath};
use crate::go::{chain, liberties};

/// The opponent concedes a lost life-and-death fight after this many of the player's moves.
const MAX_LIFE_AND_DEATH_MOVES: u8 = 4;

pub fn tip(question: &Question) -> Option<Tip> {
    let (position, target) = (&question.position, question.goal.target()?);
    let game = position.go_scoring()?.game();
    let points = match &question.goal {
        Goal::Capture(moves, _) => {
            let mut search = CaptureSearch::new(game, target)?;
            let fewest = search.moves_needed(*moves)?;
            search.winning_moves(fewest)
        }
        Goal::LifeAndDeath(_, area) => {
            read(question, position, target, area)?.winning_moves().into_iter().flatten().collect()
        }
        Goal::Ladder(_) => {
            let mut ataris = target_liberties(position, target);
            ataris.retain(|&it| Chase::beginning(game, target, it).is_some());
            ataris
        }
        _ => Capture::escapes(position, target).take(1).collect(),
    };
    let topic = question.puzzle.topic().filter(|_| question.moves_made == 0);
    let idea = topic.map(|it| match it.is_defensive {
        true => Idea::Danger(it.theme, Vec::new()),
        false => Idea::Chance(it.theme),
    });
    Some(Tip { at: first_legal(position, points)?, idea })
}

pub fn capture(question: &Question, next: &Position, moves: u8, target: Point) -> Ruling {
    let Some(mut search) = next.go_scoring().and_then(|it| CaptureSearch::new(it.game(), target))
    else {
        return Ruling::solved(tr!("The stones are captured."));
    };
    let (reply, needed) =
        search.best_flight(moves - 1, |point| next.check(Move::Place(point)).is_ok());
    let reply = reply.map_or(Move::Pass, Move::Place);
    match needed {
        Some(left) => {
            Ruling::going_on(reply, Goal::Capture(left, target), question.node, String::new())
        }
        None => Ruling::failed(Some(reply), tr!("Now they cannot be captured in time.")),
    }
}

pub fn ladder(question: &Question, at: Move, target: Point) -> Ruling {
    let (position, next) = (&question.position, question.position.after(at));
    if next.grid()[target].is_none() {
        return Ruling::solved(tr!("The stones are captured."));
    }
    let left = target_liberties(&next, target);
    let chase = || Chase::beginning(position.go_scoring()?.game(), target, at.point()?);
    if let ([_], Some(Chase { line, .. })) = (&left[..], chase()) {
        let reply = first_legal(&next, line.get(1).copied().flatten()).unwrap_or(Move::Pass);
        return Ruling::going_on(reply, Goal::Ladder(target), question.node, String::new());
    }
    let remark = match left[..] {
        [_] => tr!("From that side the atari does not work: the stones get away."),
        _ => tr!("That is no atari, so the stones have time to run."),
    };
    let reply = first_legal(&next, Capture::escapes(&next, target).take(1).chain(left));
    Ruling::failed(reply, remark)
}

pub fn save(next: &Position, target: Point) -> Ruling {
    match Capture::of(next, target) {
        Some(capture) => Ruling::refuted(&Explanation::of_capture(next, capture), next),
        None => Ruling::solved(tr!("The stones get away.")),
    }
}

pub fn life_and_death(
    question: &Question,
    next: &Position,
    target: Point,
    area: &[Point],
) -> Ruling {
    let is_defending = question.position.grid()[target] == Some(question.position.turn());
    let [won, lost] = match is_defending {
        true => [tr!("The stones live."), tr!("Now the stones can be killed.")],
        false => [tr!("The stones are dead."), tr!("Now the stones can live.")],
    };
    if next.grid()[target].is_none() && !is_defending {
        return Ruling::solved(won);
    }
    let Some(fight) = read(question, next, target, area) else { return Ruling::failed(None, lost) };
    let refutations = fight.winning_moves();
    if !refutations.is_empty() {
        return Ruling::failed(first_legal(next, refutations.into_iter().flatten()), lost);
    }
    match first_legal(next, fight.resistance()) {
        Some(reply) if question.moves_made + 1 < MAX_LIFE_AND_DEATH_MOVES => {
            Ruling::going_on(reply, question.goal.clone(), question.node, String::new())
        }
        _ => Ruling::solved(won),
    }
}

/// Reads the fight from `position`, with every ko lost for the solver.
fn read(
    question: &Question,
    position: &Position,
    target: Point,
    area: &[Point],
) -> Option<LifeAndDeath> {
    let (target, opponent) = ((target, position.grid()[target]?), question.position.turn().other());
    LifeAndDeath::new(position.go_scoring()?.game(), position.turn(), target, area, opponent).ok()
}

fn target_liberties(position: &Position, target: Point) -> Vec<Point> {
    liberties(position.grid(), &chain(position.grid(), target)).into_iter().collect()
}

fn first_legal(position: &Position, points: impl IntoIterator<Item = Point>) -> Option<Move> {
    points.into_iter().map(Move::Place).find(|&at| position.check(at).is_ok())
}
