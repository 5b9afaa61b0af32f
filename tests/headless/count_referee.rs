//! What the computer accepts at a count, and what friends are shown.

use tengen::board::{Point, Stone};
use tengen::game::{Action, Event, Objection, Phase, Reach, Seat, Table};
use tengen::go::notation;

use crate::support::{load, saved};

const PLAYER: Seat = Seat::First;
/// Black has the left of a 7×7 board, and each side has a dead stone.
const WALLS: &str = "AB[ca:cg][fd]AW[da:dg][ad]";

/// The player has Black, and the move.
fn against_computer(rules: &str, stones: &str) -> Table {
    load(&format!("(;SZ[7]RU[{rules}]KM[0.5]TGV[1]TGLEVELW[3]{stones}PL[B])"))
}

fn point(table: &Table, name: &str) -> Point {
    notation::parse(name, table.position().size()).unwrap()
}

fn act(table: &mut Table, action: Action) -> Vec<Event> {
    table.apply(PLAYER, action).unwrap()
}

fn pass_out(table: &mut Table) {
    for _ in 0..2 {
        table.apply(table.to_move(), Action::Pass).unwrap();
    }
}

fn propose(table: &mut Table, dead: &str) -> Vec<Event> {
    let dead = dead.split_whitespace().map(|name| point(table, name)).collect();
    table.propose(table.generation(), dead)
}

fn toggle(table: &mut Table, name: &str) {
    act(table, Action::Toggle(point(table, name), Reach::Chain));
}

fn winner(table: &Table) -> Option<Stone> {
    if let Phase::Over(outcome) = table.phase() { outcome.winner } else { None }
}

#[test]
fn the_computer_disputes_marks_that_cost_it_points_even_after_a_restart() {
    for (rules, stone) in [("Chinese", "D4"), ("Chinese", "F4"), ("Japanese", "D4")] {
        let mut table = against_computer(rules, WALLS);
        pass_out(&mut table);
        propose(&mut table, "A4 F4");
        toggle(&mut table, stone);
        table = load(&saved(&table));
        let events = act(&mut table, Action::AcceptCount);
        assert!(matches!(events[..], [Event::CountDisputed(Objection::Marks(_))]), "{stone}");
        assert_eq!(load(&saved(&table)).phase(), Phase::Play);

        act(&mut table, Action::Pass);
        assert_eq!(table.request().unwrap().must_capture, rules == "Chinese");
        table.apply(PLAYER.other(), Action::Pass).unwrap();
        propose(&mut table, "A4 F4");
        act(&mut table, Action::AcceptCount);
        assert_eq!(winner(&table), Some(Stone::White));
    }
}

#[test]
fn the_computer_accepts_marks_that_cost_it_nothing() {
    let mut table = against_computer("Chinese", WALLS);
    pass_out(&mut table);
    propose(&mut table, "A4 F4");
    toggle(&mut table, "A4");
    act(&mut table, Action::AcceptCount);
    assert_eq!(winner(&table), Some(Stone::White));
}

#[test]
fn resetting_brings_back_the_proposal_also_in_a_later_count() {
    let mut table = against_computer("Chinese", WALLS);
    pass_out(&mut table);
    propose(&mut table, "A4 F4");
    let proposed = table.scoring().cloned();
    toggle(&mut table, "D4");
    act(&mut table, Action::ResumePlay);
    pass_out(&mut table);
    assert!(table.scoring().unwrap().changed_mark().is_some());
    act(&mut table, Action::ResetMarks);
    assert_eq!(table.scoring().cloned(), proposed);
}

#[test]
fn an_open_position_is_not_counted_against_the_computer() {
    let mut table = against_computer("Chinese", "AB[dd]AW[aa]");
    act(&mut table, Action::StartCount);
    assert_eq!(propose(&mut table, "A7"), [Event::CountDisputed(Objection::TooEarly)]);
    assert_eq!(table.phase(), Phase::Play);

    pass_out(&mut table);
    assert_eq!(propose(&mut table, "A7"), [Event::Proposed], "the computer itself has passed");
}

#[test]
fn a_gap_stops_an_early_count_against_the_computer_and_is_shown_to_friends() {
    let stones = "AB[da:dg]AW[eb:eg]";
    let mut table = against_computer("Chinese", stones);
    let gap = point(&table, "E7");
    act(&mut table, Action::StartCount);
    assert_eq!(propose(&mut table, ""), [Event::CountDisputed(Objection::OpenBorder(gap))]);

    let mut table = load(&format!("(;SZ[7]RU[Chinese]TGV[1]{stones}PL[B])"));
    act(&mut table, Action::StartCount);
    propose(&mut table, "");
    assert_eq!(table.scoring().unwrap().borders.gaps, [gap].into());
}
