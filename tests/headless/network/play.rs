//! Whole games, with all that takes two to agree.

use std::time::Duration;

use tengen::board::Stone;
use tengen::game::{GameSetup, GoRules, GomokuRules, Phase, Rules, TimeControl};
use tengen::go::RuleSet;
use tengen::gomoku::opening::OpeningRule;
use tengen::net::{NetAction, NetRequest};

use super::chaos::settle;
use super::proxy::Proxy;
use super::rig::{LOOPBACK, Side, go, place, seated, seated_via};

fn result(side: &Side) -> String {
    if let Phase::Over(outcome) = side.table().phase() {
        outcome.to_string()
    } else {
        String::new()
    }
}

fn timed(control: &str) -> GameSetup {
    GameSetup { time: TimeControl::parse(control).unwrap(), ..go(9) }
}

#[test]
fn a_swap_a_five_and_a_rematch_with_the_colours_exchanged() {
    let rules = Rules::Gomoku(GomokuRules { opening: OpeningRule::Swap2, ..Default::default() });
    let (mut host, mut guest) = seated(&GameSetup { rules, ..GameSetup::default() });
    ["hh", "aa", "ih"].into_iter().for_each(|at| host.act(&mut guest, place(at)));
    guest.act(&mut host, NetAction::Choose("B".into()));
    for (white, black) in [("ca", "jh"), ("ea", "kh"), ("ga", "lh")] {
        host.act(&mut guest, place(white));
        guest.act(&mut host, place(black));
    }
    assert!(host.record().contains("PB[Guest]") && result(&host) == "B+");
    assert_eq!(host.record(), guest.record());

    host.act(&mut guest, NetAction::Ask(NetRequest::Rematch));
    guest.act(&mut host, NetAction::Grant);
    guest.act(&mut host, place("hh"));
    assert_eq!((host.snapshot().net_game.id(), host.record()), ("game-1-2".into(), guest.record()));
    assert_eq!(host.table().setup().opponent(), Some(Stone::Black));
}

#[test]
fn an_undo_takes_consent_and_takes_back_the_reply_too() {
    let (mut host, mut guest) = seated(&go(9));
    host.act(&mut guest, place("ee"));
    guest.act(&mut host, place("cc"));
    for (answer, moves) in [(NetAction::Decline, 2), (NetAction::Grant, 0)] {
        host.act(&mut guest, NetAction::Ask(NetRequest::Undo));
        host.submit(NetAction::Grant);
        assert_eq!(host.await_trouble(), "Nothing has been asked for");
        guest.act(&mut host, answer);
        assert_eq!(guest.table().position().move_count(), moves);
    }
    guest.submit(place("cc"));
    assert_eq!(guest.await_trouble(), "It is not your turn");

    guest.act(&mut host, NetAction::Ask(NetRequest::Help));
    assert!(!guest.table().was_helped());
    host.act(&mut guest, NetAction::Grant);
    guest.act(&mut host, NetAction::OfferDraw);
    host.act(&mut guest, NetAction::AcceptDraw);
    assert!(guest.table().was_helped() && result(&guest) == "0");
    assert_eq!(host.record(), guest.record());
}

#[test]
fn a_count_is_disputed_resumed_and_agreed() {
    let rules = GoRules { handicap: 2, free_handicap: true, ..RuleSet::Japanese.into() };
    let (mut host, mut guest) = seated(&GameSetup { rules: Rules::Go(rules), ..go(7) });
    ["cc", "ee"].into_iter().for_each(|at| host.act(&mut guest, place(at)));
    guest.act(&mut host, place("aa"));
    for round in 0..2 {
        host.act(&mut guest, NetAction::Pass);
        guest.act(&mut host, NetAction::Pass);
        if round == 0 {
            guest.submit(NetAction::AcceptCount);
            assert_eq!(guest.await_trouble(), "Looking for dead stones…");
            host.act(&mut guest, NetAction::Propose(vec!["aa".into()]));
            host.act(&mut guest, NetAction::AcceptCount);
            guest.act(&mut host, NetAction::ToggleGroup("aa".into()));
            guest.act(&mut host, NetAction::AcceptCount);
            assert_eq!(host.table().phase(), Phase::Scoring);
            host.act(&mut guest, NetAction::ResumePlay);
        }
    }
    host.act(&mut guest, NetAction::ToggleChain("aa".into()));
    host.act(&mut guest, NetAction::AcceptCount);
    guest.act(&mut host, NetAction::AcceptCount);
    assert_eq!((result(&host), host.record()), ("B+41.5".into(), guest.record()));
}

#[test]
fn the_host_calls_either_side_out_of_time() {
    for (moves, winner) in [(1, "B+T"), (2, "W+T")] {
        let (mut host, mut guest) =
            seated(&timed(if moves == 1 { "per-move 0.2" } else { "per-move 2" }));
        host.act(&mut guest, place("ee"));
        if moves == 2 {
            guest.act(&mut host, place("cc"));
        }
        host.wait_until(|it| result(it) == winner);
        guest.wait_until(|it| result(it) == winner);
        assert_eq!(host.record(), guest.record());
    }
}

#[test]
fn a_slow_link_costs_the_guest_no_time() {
    let proxy = Proxy::new();
    let (mut host, mut guest) = seated_via(&timed("sudden-death 60"), |it| proxy.lead_to(it));
    proxy.with(|it| it.delay = Duration::from_millis(200));
    let asked = std::time::Instant::now();
    host.submit(place("ee"));
    guest.wait_until(|it| it.snapshot().entries == 1);
    guest.submit(place("cc"));
    host.wait_until(|it| it.snapshot().entries == 2);
    let charged = Duration::from_secs(60) - host.table().clock(Stone::White).reading();
    // However slow the machine is, both delays lie within the time taken, and outside the charge.
    assert!(charged + Duration::from_millis(390) < asked.elapsed(), "{charged:?}");
}

#[test]
fn the_clocks_wait_through_a_dead_link_and_agree_after_it() {
    let proxy = Proxy::new();
    let (mut host, mut guest) = seated_via(&timed("byo-yomi 0.1 3 1.2"), |it| proxy.lead_to(it));
    host.act(&mut guest, place("ee"));
    proxy.with(|it| it.is_dead = true);
    host.wait_until(|it| !it.is_linked());
    host.submit(NetAction::Resign);
    assert_eq!(host.await_trouble(), "The game waits until the connection is back");
    proxy.with(|it| it.is_dead = false);
    proxy.cut();
    settle(&mut host, &mut guest);
    assert_eq!((host.table().phase(), host.record()), (Phase::Play, guest.record()));
}

#[test]
fn a_host_that_quits_before_the_result_has_arrived_delivers_it_later() {
    let proxy = Proxy::new();
    let (mut host, mut guest) = seated_via(&go(9), |it| proxy.lead_to(it));
    proxy.with(|it| it.is_dead = true);
    host.submit(NetAction::Resign);
    host.wait_until(|it| result(it) == "W+R");
    host.restart();
    proxy.with(|it| it.is_dead = false);
    proxy.cut();
    settle(&mut host, &mut guest);
    assert_eq!(result(&guest), "W+R");
}

#[test]
fn a_journal_of_the_first_version_resumes() {
    let mut host = Side::at(LOOPBACK);
    std::fs::write(host.journal(), include_str!("../../fixtures/network-1.jsonl")).unwrap();
    host.restart();
    let record = host.record();
    assert!(record.contains("B[ee]") && record.contains("W[cc]") && record.contains("WL[57.5]"));
    assert_eq!(host.snapshot().net_game.request.map(|it| it.1), Some(NetRequest::Undo));
}
