//! Errors that capture nothing yet: cuts, open borders and weak groups left alone.

use super::fate::{chains_of, largest_group};
use super::stakes::Stakes;
use crate::board::{Grid, Point, Stone};
use crate::coach::explain::{Explanation, Fault};
use crate::coach::theme::Theme;
use crate::game::{Move, Position};
use crate::go::reading::Chase;
use crate::go::{chain, liberties, neighbours};

/// Stones are weakened if their ownership falls by this much.
const WEAKENED: f32 = 0.35;
/// A group is in danger if its ownership is below this.
const IN_DANGER: f32 = 0.5;
/// A move this many lines from some points, or fewer, has to do with them.
const NEAR: u8 = 2;

pub fn explain(stakes: &Stakes, plain: &Explanation) -> Option<Explanation> {
    let found = open_border(stakes).or_else(|| cut(stakes)).or_else(|| weak_group(stakes));
    found.map(|(fault, stones)| Explanation { fault: Some(fault), stones, ..plain.clone() })
}

fn cut(stakes: &Stakes) -> Option<(Fault, Vec<Point>)> {
    let Stakes { before, after, .. } = stakes;
    let matters = |chains: &Vec<Vec<Point>>| {
        chains.iter().any(|it| stakes.swing(it) > WEAKENED && stakes.is_in_area(it))
    };
    let allowed = || Some((Fault::Allowed(Theme::Cut), cut_by(after, stakes.reply?)?));
    let missed = || Some((Fault::Missed(Theme::Cut), cut_by(before, stakes.better?)?));
    let unconnected = || Some((Fault::Missed(Theme::Connection), cut_by(after, stakes.better?)?));
    let mut found = [allowed(), unconnected(), missed()].into_iter().flatten();
    let (fault, chains) = found.find(|(_, chains)| matters(chains))?;
    let stones = chains.concat().into_iter().filter(|&it| after.grid()[it].is_some());
    Some((fault, stones.collect()))
}

/// The two chains that the side to move separates on `point`, with a stone that cannot be caught.
fn cut_by(position: &Position, point: Point) -> Option<Vec<Vec<Point>>> {
    position.check(Move::Place(point)).ok()?;
    let next = position.after(Move::Place(point));
    let chains = chains_beside(next.grid(), point, position.turn().other());
    let are_apart = |one: &Vec<Point>, other: &Vec<Point>| {
        one != other && liberties(next.grid(), one).is_disjoint(&liberties(next.grid(), other))
    };
    let pair = chains.iter().find_map(|one| {
        Some(vec![one.clone(), chains.iter().find(|other| are_apart(one, other))?.clone()])
    });
    let game = next.go_scoring()?.game();
    pair.filter(|_| Chase::find(game, point, None).is_none())
}

fn chains_beside(grid: &Grid, point: Point, stone: Stone) -> Vec<Vec<Point>> {
    let beside = neighbours(grid.size(), point).filter(|&it| grid[it] == Some(stone));
    let sorted = |mut stones: Vec<Point>| {
        stones.sort_unstable();
        stones
    };
    beside.map(|it| sorted(chain(grid, it))).collect()
}

/// A group that the better move would have helped, while the played one is elsewhere.
fn weak_group(stakes: &Stakes) -> Option<(Fault, Vec<Point>)> {
    let is_weak = |it: &Vec<Point>| {
        stakes.swing(it) > WEAKENED && stakes.got(it) < IN_DANGER && stakes.is_in_area(it)
    };
    let weak: Vec<_> = chains_of(stakes.before, stakes.mover()).filter(is_weak).flatten().collect();
    let group = largest_group(stakes.before, &weak);
    let was_urgent = is_near(stakes.better, &group) && !is_near(stakes.played, &group);
    (was_urgent && group.len() > 1 && stakes.hoped(&group) > 0.0)
        .then_some((Fault::Played(Theme::SmallMove), group))
}

/// A gap in a wall, beside the lost area, at which both sides' best moves are.
fn open_border(stakes: &Stakes) -> Option<(Fault, Vec<Point>)> {
    let (before, moves) = (stakes.before, [stakes.better?, stakes.reply?]);
    let borders = before.go_scoring()?.game().borders(&stakes.dead());
    let is_contested = |gap: &Point| {
        moves.iter().all(|it| it.distance(*gap) <= 1)
            && stakes.area.iter().any(|it| it.distance(*gap) <= 1)
    };
    let gap = borders.gaps.into_iter().find(is_contested)?;
    let behind: Vec<_> = liberties(before.grid(), &[gap]).into_iter().collect();
    let is_own = stakes.hoped(&behind) + stakes.got(&behind) > 0.0;
    let fault = if is_own { Fault::Allowed } else { Fault::Missed };
    Some((fault(Theme::OpenBorder), Vec::new()))
}

fn is_near(point: Option<Point>, others: &[Point]) -> bool {
    point.is_some_and(|point| others.iter().any(|it| it.distance(point) <= NEAR))
}
