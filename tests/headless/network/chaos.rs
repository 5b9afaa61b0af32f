//! Games in which the link is cut or delayed, and either side stopped, at random moments.

use std::fs::OpenOptions;
use std::io::Write;
use std::thread;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use tengen::game::{Action, GameSetup, Played, TimeControl};
use tengen::net::{NetAction, NetEvent, NetRequest};

use super::proxy::Proxy;
use super::rig::{Side, go, seated_via};

const STEPS: usize = 40;

/// Waits until both have been linked, with the same entries, for a moment.
pub fn settle(host: &mut Side, guest: &mut Side) {
    let (patience, mut calm) = (Instant::now() + Duration::from_secs(30), 0);
    while calm < 50 {
        assert!(Instant::now() < patience, "{:?}, {:?}", host.event, guest.event);
        thread::sleep(Duration::from_millis(2));
        host.poll();
        guest.poll();
        let agree = host.snapshot().entries == guest.snapshot().entries;
        calm = if agree && host.is_linked() && guest.is_linked() { calm + 1 } else { 0 };
    }
}

fn moves(side: &Side) -> Vec<Played> {
    side.table().position().moves().to_vec()
}

/// It takes nothing back, so that the moves only ever grow.
fn some_action(side: &Side, rng: &mut StdRng) -> Option<NetAction> {
    let (table, snapshot) = (side.table(), side.snapshot());
    if rng.random_bool(0.1) {
        return Some(
            snapshot
                .net_game
                .request
                .map_or(NetAction::Ask(NetRequest::Help), |_| NetAction::Decline),
        );
    }
    let open = table.position().grid().empty_points().filter(|&it| table.check(it).is_ok());
    NetAction::of(Action::Place(open.choose(rng)?))
}

/// Returns how many moves were made.
fn run(seed: u64) -> usize {
    let (mut rng, proxy) = (StdRng::seed_from_u64(seed), Proxy::new());
    let board = if seed.is_multiple_of(2) { go(9) } else { GameSetup::default() };
    let setup = GameSetup { time: TimeControl::parse("fischer 600 5").unwrap(), ..board };
    let mut sides = <[Side; 2]>::from(seated_via(&setup, |it| proxy.lead_to(it)));
    // The longest game that either player has been shown.
    let mut shown = Vec::new();
    for _ in 0..STEPS {
        for side in &mut sides {
            side.poll();
            let seen = moves(side);
            assert!(seen.starts_with(&shown) || shown.starts_with(&seen), "seed {seed}");
            shown = std::cmp::max_by_key(shown, seen, Vec::len);
            some_action(side, &mut rng).into_iter().for_each(|net_action| side.submit(net_action));
        }
        thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        match rng.random_range(0..24) {
            0 => proxy.cut(),
            1 | 2 => proxy.with(|it| it.delay = Duration::from_millis(rng.random_range(0..8))),
            3 => proxy.with(|it| it.garbles = true),
            4 | 5 if !sides.iter().any(|side| side.snapshot().net_game.is_over()) => {
                let side = &mut sides[rng.random_range(0..2)];
                side.peer = None;
                let mut journal = OpenOptions::new().append(true).open(side.journal()).unwrap();
                journal.write_all(&b"{\"by\":\"ho"[..rng.random_range(0..9)]).unwrap();
                side.restart();
            }
            _ => {}
        }
    }
    let [host, guest] = &mut sides;
    proxy.with(|it| it.garbles = false);
    settle(host, guest);
    assert_eq!(host.record(), guest.record(), "seed {seed}");
    assert!(moves(host).starts_with(&shown), "seed {seed}");
    let has_ended = |side: &Side| side.event.iter().any(|it| matches!(it, NetEvent::Ended(_)));
    assert!(!has_ended(host) && !has_ended(guest), "seed {seed}");
    moves(host).len()
}

#[test]
fn both_records_agree_and_no_move_that_was_shown_is_lost() {
    const RUNS: usize = 200;
    // They mostly wait, so many can run at once.
    const LANES: usize = 8;
    let lane = |first| (first..RUNS).step_by(LANES).map(|seed| run(seed as u64)).sum::<usize>();
    let lanes: Vec<_> = (0..LANES).map(|first| thread::spawn(move || lane(first))).collect();
    let made: usize = lanes.into_iter().map(|lane| lane.join().unwrap()).sum();
    println!("{made} moves");
    assert!(made > 2 * RUNS);
}
