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
/// A point is territory if its ownership is above this.
const OWNED: f32 = 0.4;
const LEAST_TERRITORY: usize = 3;
/// A move this many lines from some points, or fewer, has to do with them.
const NEAR: u8 = 2;

pub fn explain(stakes: &Stakes, plain: &Explanation) -> Option<Explanation> {
    let found = cut(stakes).or_else(|| weak_group(stakes)).or_else(|| open_border(stakes));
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
    (was_urgent && stakes.hoped(&group) > 0.0).then_some((Fault::Played(Theme::SmallMove), group))
}

/// Territory that the opponent enters where the better move would have closed it, or the reverse.
fn open_border(stakes: &Stakes) -> Option<(Fault, Vec<Point>)> {
    let (grid, mover) = (stakes.after.grid(), stakes.mover());
    let territory = |is_owned: &dyn Fn(&[Point]) -> bool| -> Vec<Point> {
        let empty = stakes.area.iter().copied().filter(|&it| grid[it].is_none());
        empty.filter(|&it| is_owned(&[it])).collect()
    };
    let own = territory(&|it| stakes.hoped(it) > OWNED);
    let others = territory(&|it| stakes.got(it) < -OWNED);
    let (better, reply) = (stakes.better?, stakes.reply?);
    let is_at_wall = |point: Point, wall: Stone| {
        grid.stones().any(|(it, stone)| stone == wall && it.distance(point) == 1)
    };
    let is_gap = better.distance(reply) <= NEAR
        && is_at_wall(better, mover)
        && is_at_wall(better, mover.other());
    let (fault, inside) = match own.len() >= others.len() {
        true => (Fault::Allowed(Theme::OpenBorder), own),
        false => (Fault::Missed(Theme::OpenBorder), others),
    };
    let is_border = is_gap && inside.len() >= LEAST_TERRITORY && is_near(Some(better), &inside);
    is_border.then_some((fault, Vec::new()))
}

fn is_near(point: Option<Point>, others: &[Point]) -> bool {
    point.is_some_and(|point| others.iter().any(|it| it.distance(point) <= NEAR))
}
