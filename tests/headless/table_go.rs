//! Whole games of Go at the table.

use tengen::board::{Point, Size, Stone};
use tengen::game::{
    Action, Ban, Event, GameSetup, GoRules, Illegal, Outcome, Phase, Reach, Reason, Rules, Seat,
    Table,
};
use tengen::go::{Refusal, RuleSet, Score, notation};

use crate::support::{load, saved};

/// White has just taken a ko at E5.
const KO: &str = "D5 F6 E6 F4 E4 G5 F5 E5";
/// Black has the left of a 5×5 board, with a white stone at A3 inside it.
const TWO_WALLS: &str = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 pass A3 pass pass";

fn table(side: u8, rules: impl Into<GoRules>, moves: &str) -> Table {
    let mut table = Table::new(GameSetup {
        size: Size::square(side).unwrap(),
        rules: Rules::Go(rules.into()),
        ..GameSetup::default()
    });
    play(&mut table, moves);
    table
}

fn point(table: &Table, name: &str) -> Point {
    notation::parse(name, table.position().size()).unwrap()
}

fn act(table: &mut Table, action: Action) -> Result<Vec<Event>, Illegal> {
    table.apply(table.to_move(), action)
}

fn play(table: &mut Table, moves: &str) {
    for name in moves.split_whitespace() {
        let action = if name == "pass" { Action::Pass } else { Action::Place(point(table, name)) };
        act(table, action).unwrap();
    }
}

fn toggle(table: &mut Table, name: &str) -> Result<Vec<Event>, Illegal> {
    act(table, Action::Toggle(point(table, name), Reach::Group))
}

fn accept(table: &mut Table) {
    for seat in [Seat::First, Seat::Second] {
        table.apply(seat, Action::AcceptCount).unwrap();
    }
}

fn white_by(margin: &str) -> Phase {
    Phase::Over(Outcome::win(Stone::White, Reason::Count(Score::parse(margin).unwrap())))
}

#[test]
fn undo_restores_the_stones_the_prisoners_and_the_ko() {
    let mut table = table(9, RuleSet::Japanese, KO);
    let (retake, taker) = (point(&table, "F5"), point(&table, "E5"));
    let before = table.position().clone();
    assert_eq!(
        act(&mut table, Action::Place(retake)),
        Err(Illegal::Refused(Refusal::Ko { stone: taker }))
    );

    play(&mut table, "A1 A9");
    assert!(act(&mut table, Action::Place(retake)).unwrap().contains(&Event::Captured(1)));
    for seat in [Seat::First, Seat::First] {
        table.apply(seat, Action::Undo).unwrap();
    }
    assert_eq!((table.position(), table.position().ban(retake)), (&before, Some(Ban::Ko)));
}

#[test]
fn the_result_follows_the_rule_set_and_is_saved_with_its_marks() {
    for (rule_set, margin) in
        [(RuleSet::Chinese, "2.5"), (RuleSet::Japanese, "0.5"), (RuleSet::NewZealand, "2")]
    {
        let mut table = table(5, rule_set, TWO_WALLS);
        assert_eq!((table.phase(), table.on_the_clock()), (Phase::Scoring, None));
        toggle(&mut table, "A3").unwrap();
        accept(&mut table);
        assert_eq!(table.phase(), white_by(margin));

        let text = saved(&table);
        assert!(
            text.contains(&format!("RE[W+{margin}]")) && text.contains("TW[ea][eb][ec][ed][ee]"),
            "{text}"
        );
        assert_eq!(load(&text).scoring().unwrap().dead, [point(&table, "A3")].into());
    }
}

#[test]
fn tromp_taylor_marks_no_dead_stones() {
    let mut table = table(5, RuleSet::TrompTaylor, TWO_WALLS);
    assert_eq!(toggle(&mut table, "A3"), Err(Illegal::NoDeadStones));
    accept(&mut table);
    assert_eq!(table.phase(), white_by("13.5"));
}

#[test]
fn a_count_needs_both_seats_to_accept_the_same_marks() {
    let mut table = table(5, RuleSet::Chinese, TWO_WALLS);
    table.apply(Seat::First, Action::AcceptCount).unwrap();
    table.apply(Seat::First, Action::AcceptCount).unwrap();
    toggle(&mut table, "A3").unwrap();
    table.apply(Seat::Second, Action::AcceptCount).unwrap();
    assert_eq!(table.phase(), Phase::Scoring);
}

#[test]
fn after_resuming_it_takes_two_new_passes_to_count_again() {
    let mut table = table(5, RuleSet::Chinese, TWO_WALLS);
    toggle(&mut table, "A3").unwrap();
    act(&mut table, Action::ResumePlay).unwrap();
    assert!(!saved(&table).contains("TB[") && load(&saved(&table)).phase() == Phase::Play);
    play(&mut table, "pass");
    assert_eq!(table.phase(), Phase::Play);
    play(&mut table, "pass");
    assert_eq!(table.scoring().unwrap().dead.len(), 1, "the marks hold while no stone is played");

    act(&mut table, Action::ResumePlay).unwrap();
    play(&mut table, "A4 pass pass");
    assert!(table.scoring().unwrap().dead.is_empty());
}

#[test]
fn undo_steps_back_through_the_result_the_count_and_the_passes() {
    let mut table = table(5, RuleSet::Chinese, TWO_WALLS);
    toggle(&mut table, "A3").unwrap();
    accept(&mut table);
    table.apply(Seat::Second, Action::Undo).unwrap();
    assert_eq!((table.phase(), table.scoring().unwrap().dead.len()), (Phase::Scoring, 1));
    table.apply(Seat::Second, Action::Undo).unwrap();
    assert_eq!((table.phase(), table.position().moves().len()), (Phase::Play, 13));
    for _ in 0..2 {
        act(&mut table, Action::Redo).unwrap();
    }
    assert_eq!(table.phase(), white_by("2.5"));
}

#[test]
fn undoing_count_now_takes_back_no_move() {
    let mut table = table(9, RuleSet::Chinese, KO);
    act(&mut table, Action::StartCount).unwrap();
    assert_eq!(act(&mut table, Action::Pass), Err(Illegal::Counting));
    act(&mut table, Action::Undo).unwrap();
    assert_eq!((table.phase(), table.position().moves().len()), (Phase::Play, 8));
    assert_eq!(act(&mut Table::default(), Action::StartCount), Err(Illegal::NoCount));
}

#[test]
fn stones_inside_unconditionally_alive_territory_start_out_dead() {
    let table = load("(;SZ[5]AB[ba:be][ac]AW[aa];B[];W[])");
    assert_eq!(table.scoring().unwrap().dead, [point(&table, "A5")].into());
}

#[test]
fn white_starts_after_a_fixed_handicap_which_is_no_game_worth_keeping() {
    let table = table(19, GoRules { handicap: 4, ..RuleSet::Chinese.into() }, "");
    assert_eq!(
        (table.position().grid().count(Stone::Black), table.position().turn()),
        (4, Stone::White)
    );
    assert!(table.is_blank() && load(&saved(&table)).setup() == table.setup());
}

#[test]
fn black_places_a_free_handicap_and_white_is_compensated() {
    let mut table =
        table(9, GoRules { handicap: 3, free_handicap: true, ..RuleSet::Chinese.into() }, "A1 B2");
    for early in [Action::Pass, Action::StartCount] {
        assert_eq!(act(&mut table, early), Err(Illegal::HandicapFirst));
    }
    assert_eq!(load(&saved(&table)).position().handicap_left(), 1);
    play(&mut table, "C3");
    assert_eq!(table.position().turn(), Stone::White);
    play(&mut table, "pass pass");
    assert_eq!(table.scoring().unwrap().count.tally.white.handicap, 3);
}

#[test]
fn small_and_rectangular_records_open_and_play() {
    for (size, corner) in [("2", "B2"), ("13:9", "N9"), ("25", "Z25")] {
        let mut table = load(&format!("(;SZ[{size}];B[aa])"));
        play(&mut table, corner);
        assert_eq!(load(&saved(&table)).position().grid().count(Stone::White), 1);
    }
}

#[test]
fn another_programs_territory_marks_give_the_count() {
    let table = load("(;SZ[5]KM[0.5]RE[B+11.5]AB[ca:ce]AW[da:de][ac];B[];W[]TB[aa:be]TW[ea:ee])");
    assert!(table.scoring().is_none(), "a count that contradicts the result is not shown");
    let table = load("(;SZ[5]KM[0.5]RE[B+5.50]AB[ca:ce]AW[da:de][ac];B[];W[]TB[aa:be]TW[ea:ee])");
    assert_eq!(table.scoring().unwrap().count.tally.black.prisoners, 1);
}

#[test]
fn redo_brings_back_an_early_count_with_its_result() {
    let mut table = table(5, RuleSet::Chinese, TWO_WALLS.trim_end_matches(" pass pass"));
    act(&mut table, Action::StartCount).unwrap();
    toggle(&mut table, "A3").unwrap();
    accept(&mut table);
    for action in [Action::Undo, Action::Undo, Action::Redo] {
        act(&mut table, action).unwrap();
    }
    let loaded = load(&saved(&table));
    assert_eq!((loaded.phase(), loaded.scoring().unwrap().dead.len()), (white_by("2.5"), 1));
}

#[test]
fn undo_leaves_a_count_that_followed_a_resumption() {
    let mut table = table(5, RuleSet::Chinese, TWO_WALLS);
    for action in [Action::ResumePlay, Action::StartCount, Action::Undo] {
        act(&mut table, action).unwrap();
    }
    assert_eq!(table.phase(), Phase::Play);
}

#[test]
fn a_count_wants_its_proposal_until_it_has_had_one() {
    let mut table = table(5, RuleSet::Chinese, TWO_WALLS);
    assert_eq!(table.check_judged(Action::AcceptCount), Err(Illegal::Judging));
    assert!(load(&saved(&table)).wants_proposal());
    for action in [Action::ResumePlay, Action::StartCount] {
        act(&mut table, action).unwrap();
    }
    assert!(table.wants_proposal());
    table.propose(table.generation(), [point(&table, "A3")].into());
    assert_eq!(table.check_judged(Action::AcceptCount), Ok(()));
    assert!(!load(&saved(&table)).wants_proposal());
}
