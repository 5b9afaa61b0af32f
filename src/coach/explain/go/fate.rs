//! Errors that decide whether stones are captured.

use super::capture::Capture;
use super::stakes::Stakes;
use crate::board::{Point, Stone};
use crate::coach::explain::{Explanation, Fault};
use crate::coach::theme::Theme;
use crate::game::{Move, Position};
use crate::go::reading::Chase;
use crate::go::{chains, liberties, regions, surroundings};

/// A chain's fate has turned if its ownership went from above this to below its negative.
const SURE_FATE: f32 = 0.2;
/// A chain is at stake if its ownership falls by this much.
const AT_STAKE: f32 = 0.5;
/// Fewer stones are no group.
const LEAST_GROUP: usize = 3;
/// Chains with more liberties than this are not yet in a race.
const RACE_LIBERTIES: usize = 5;
/// A capture that can be shown move by move is the better lesson, unless a group this many times
/// its size is at stake.
const CAPTURE_WEIGHT: usize = 4;

pub fn explain(stakes: &Stakes, plain: &Explanation) -> Option<Explanation> {
    let captures = allowed_captures(stakes, plain).chain(missed_captures(stakes, plain));
    let weighed = captures.map(|it| match stakes.swing(&it.stones) > AT_STAKE {
        true => (CAPTURE_WEIGHT * it.stones.len(), it),
        false => (0, it),
    });
    let group = group(stakes, plain).map(|it| (it.stones.len(), it));
    // Of two that weigh the same, the first is taken.
    weighed.chain(group).min_by_key(|(weight, _)| std::cmp::Reverse(*weight)).map(|(_, it)| it)
}

fn allowed_captures(stakes: &Stakes, plain: &Explanation) -> impl Iterator<Item = Explanation> {
    chains_of(&stakes.after, stakes.mover()).filter_map(|stones| {
        let has_played = stakes.played.is_some_and(|it| stones.contains(&it));
        let is_at_stake = stakes.swing(&stones) > AT_STAKE && stakes.is_in_area(&stones);
        if !has_played && (!is_at_stake || stakes.got(&stones) > 0.0) {
            return None;
        }
        // A stone by itself in a corner can be caught, but what it loses is the move.
        let grid = stakes.after.grid();
        if stones.len() == 1 && surroundings(grid.size(), &stones).all(|it| grid[it].is_none()) {
            return None;
        }
        let game = stakes.after.go_scoring()?.game();
        let chase = Chase::find(game, stones[0], stakes.reply)?;
        let Capture { theme, line: refutation, .. } =
            Capture::by(&stakes.after, stones[0], &chase)?;
        // Running with stones that cannot escape is wrong whatever the network thinks of them.
        let has_run = stones.len() > 1 && (refutation.len() == 1 || theme == Theme::Ladder);
        if !has_run
            && (stakes.got(&stones) > 0.0
                || !(is_at_stake || refutation[0].point() == stakes.reply))
        {
            return None;
        }
        let fault = match refutation[..] {
            [capture] if has_played => own_atari(stakes, &stones, capture),
            _ => Fault::Allowed(theme),
        };
        Some(Explanation { fault: Some(fault), stones, refutation, ..plain.clone() })
    })
}

/// The fault of a move whose own chain can be captured at once.
fn own_atari(stakes: &Stakes, stones: &[Point], capture: Move) -> Fault {
    let has_captured = capture.point().is_some_and(|it| stakes.before.grid()[it].is_some());
    match has_captured {
        true if stones.len() > 1 => Fault::Allowed(Theme::Snapback),
        true => Fault::Allowed(Theme::Atari),
        false => Fault::Played(Theme::SelfAtari),
    }
}

fn missed_captures(stakes: &Stakes, plain: &Explanation) -> impl Iterator<Item = Explanation> {
    chains_of(stakes.before, stakes.mover().other()).filter_map(|stones| {
        let still_stands = stakes.after.grid()[stones[0]].is_some();
        if !still_stands || stakes.hoped(&stones) < 0.0 || stakes.swing(&stones) < AT_STAKE {
            return None;
        }
        let game = stakes.before.go_scoring()?.game();
        let chase = Chase::beginning(game, stones[0], stakes.better?)?;
        let Capture { theme, line: better, .. } = Capture::by(stakes.before, stones[0], &chase)?;
        let fault = Some(Fault::Missed(theme));
        Some(Explanation { fault, stones, better, ..plain.clone() })
    })
}

/// The group in the lost area that lives after one move and dies after the other.
fn group(stakes: &Stakes, plain: &Explanation) -> Option<Explanation> {
    let (grid, mover) = (stakes.after.grid(), stakes.mover());
    let has_turned = |stones: &Vec<Point>| {
        stakes.hoped(stones) > SURE_FATE
            && stakes.got(stones) < -SURE_FATE
            && stakes.is_in_area(stones)
    };
    let turned = |stone| chains_of(&stakes.after, stone).filter(has_turned).collect::<Vec<_>>();
    let (own, others) = (turned(mover), turned(mover.other()));

    let is_short =
        |stones: &&Vec<Point>| stones.len() > 1 && liberties(grid, stones).len() <= RACE_LIBERTIES;
    let pairs = own.iter().filter(is_short).flat_map(|own| {
        let touches =
            move |other: &&Vec<Point>| surroundings(grid.size(), own).any(|it| other.contains(&it));
        others.iter().filter(is_short).filter(touches).map(move |other| [&own[..], other].concat())
    });
    let race = pairs.max_by_key(Vec::len).map(|it| (Fault::Allowed(Theme::CapturingRace), it));
    let dead = (Fault::Allowed(Theme::LifeAndDeath), largest_group(&stakes.after, &own.concat()));
    let spared =
        (Fault::Missed(Theme::LifeAndDeath), largest_group(&stakes.after, &others.concat()));
    let (fault, stones) = race.unwrap_or(if spared.1.len() > dead.1.len() { spared } else { dead });
    (stones.len() >= LEAST_GROUP).then(|| Explanation {
        fault: Some(fault),
        stones,
        ..plain.clone()
    })
}

/// The most of these stones that hang together, through their liberties too.
pub fn largest_group(position: &Position, stones: &[Point]) -> Vec<Point> {
    let room = liberties(position.grid(), stones);
    let groups = regions(position.size(), |it| stones.contains(&it) || room.contains(&it));
    let own = |group: Vec<Point>| group.into_iter().filter(|it| stones.contains(it)).collect();
    groups.into_iter().map(own).max_by_key(Vec::len).unwrap_or_default()
}

pub fn chains_of(position: &Position, stone: Stone) -> impl Iterator<Item = Vec<Point>> {
    chains(position.grid()).into_iter().filter(move |it| position.grid()[it[0]] == Some(stone))
}
