//! Whole games at the table, with no window, thread or clock.

use std::time::Duration;

use tengen::board::{Point, Size, Stone};
use tengen::game::{
    Action, Ban, Event, GameSetup, GomokuRules, Illegal, Level, Outcome, Phase, Player, Reason,
    Record, Rules, Seat, Table, TimeControl,
};
use tengen::gomoku::{FoulKind, Rule};

use crate::support::{load, point, points, saved};

const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";
const DOUBLE_THREE_AT_H8: &str = "f8 a1 g8 a3 h9 a5 h10 a7";

fn renju(foul_loses: bool) -> GameSetup {
    GameSetup {
        rules: Rules::Gomoku(GomokuRules {
            rule: Rule::Renju,
            foul_loses,
            ..GomokuRules::default()
        }),
        ..GameSetup::default()
    }
}

fn against_computer(computer: Stone) -> GameSetup {
    let mut setup = GameSetup::default();
    setup.players[computer] = Player::computer(Level::default());
    setup
}

fn timed(time: TimeControl) -> GameSetup {
    GameSetup { time, ..GameSetup::default() }
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn act(table: &mut Table, action: Action) -> Result<Vec<Event>, Illegal> {
    table.apply(table.to_move(), action)
}

fn play(table: &mut Table, moves: &str) {
    for point in points(moves) {
        act(table, Action::Place(point)).unwrap();
    }
}

fn after(setup: GameSetup, moves: &str) -> Table {
    let mut table = Table::new(setup);
    play(&mut table, moves);
    table
}

fn line(table: &Table) -> Vec<Point> {
    table.position().moves().iter().filter_map(|played| played.at.point()).collect()
}

fn won(winner: Stone, reason: Reason) -> Phase {
    Phase::Over(Outcome::win(winner, reason))
}

#[test]
fn five_ends_the_game_and_nothing_more_is_played() {
    let mut table = after(GameSetup::default(), BLACK_WINS);
    assert_eq!(table.phase(), won(Stone::Black, Reason::Five));
    assert_eq!(table.position().deciding_lines(), [points("h8 i8 j8 k8 l8")]);
    assert_eq!(act(&mut table, Action::Place(point("a5"))), Err(Illegal::GameOver));
    assert!(saved(&table).contains("RE[B+]"));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut table = after(GameSetup::default(), "h8");
    let before = saved(&table);
    assert_eq!(act(&mut table, Action::Place(point("h8"))), Err(Illegal::Occupied(point("h8"))));
    assert_eq!(act(&mut table, Action::Place(Point::new(15, 0))), Err(Illegal::OffBoard));
    assert_eq!(act(&mut table, Action::Pass), Err(Illegal::NoPassing));
    assert_eq!(table.apply(Seat::First, Action::Place(point("a1"))), Err(Illegal::NotYourTurn));
    assert_eq!(saved(&table), before);
}

#[test]
fn a_full_board_is_a_draw_and_the_computer_is_not_asked() {
    let size = Size::square(5).unwrap();
    let mut table = Table::new(GameSetup { size, ..against_computer(Stone::White) });
    let (black, white): (Vec<_>, Vec<_>) = size.points().partition(|at| (at.x / 2 + at.y) % 2 == 0);
    for index in 0..size.area() {
        act(&mut table, Action::Place([&black, &white][index % 2][index / 2])).unwrap();
    }
    assert_eq!(table.phase(), Phase::Over(Outcome::draw(Reason::FullBoard)));
    assert!(table.request().is_none());
}

#[test]
fn two_passes_in_a_row_draw_at_renju() {
    let mut table = after(renju(false), "h8");
    act(&mut table, Action::Pass).unwrap();
    play(&mut table, "i8");
    act(&mut table, Action::Pass).unwrap();
    assert_eq!(table.phase(), Phase::Play);
    act(&mut table, Action::Pass).unwrap();
    assert_eq!(table.phase(), Phase::Over(Outcome::draw(Reason::Passes)));
}

#[test]
fn a_forbidden_point_is_refused_or_in_a_tournament_loses() {
    let mut casual = after(renju(false), DOUBLE_THREE_AT_H8);
    assert_eq!(casual.position().ban(point("h8")), Some(Ban::Forbidden));
    let refusal = act(&mut casual, Action::Place(point("h8")));
    assert!(matches!(refusal, Err(Illegal::Forbidden(foul)) if foul.kind == FoulKind::DoubleThree));

    let mut tournament = after(renju(true), DOUBLE_THREE_AT_H8);
    assert_eq!(tournament.position().ban(point("h8")), None);
    play(&mut tournament, "h8");
    assert_eq!(tournament.phase(), won(Stone::White, Reason::Foul));
    assert_eq!(load(&saved(&tournament)).phase(), tournament.phase());
}

#[test]
fn the_only_block_may_be_forbidden() {
    let moves = "f8 i7 g8 j6 h9 k5 h10 a1 m3 l4";
    assert_eq!(after(renju(false), moves).position().forbidden_block(), Some(point("h8")));
    assert_eq!(after(GameSetup::default(), moves).position().forbidden_block(), None);
}

#[test]
fn a_stone_taken_back_no_longer_counts_towards_five() {
    let mut table = after(GameSetup::default(), "h8 a1 i8 a2 j8 a3 k8");
    table.apply(Seat::First, Action::Undo).unwrap();
    play(&mut table, "l8 c1 g8");
    assert_eq!(table.phase(), Phase::Play);
}

#[test]
fn undo_returns_to_the_players_turn_and_redo_brings_the_reply() {
    let mut table = after(against_computer(Stone::Black), "h8 i9 j10");
    table.apply(Seat::Second, Action::Undo).unwrap();
    assert_eq!(line(&table), points("h8"));
    assert_eq!(table.apply(Seat::Second, Action::Undo), Err(Illegal::NothingToUndo));
    table.apply(Seat::Second, Action::Redo).unwrap();
    assert_eq!(line(&table), points("h8 i9 j10"));
    assert_eq!(table.apply(Seat::Second, Action::Redo), Err(Illegal::NothingToRedo));
}

#[test]
fn a_reply_to_a_position_that_has_changed_is_dropped() {
    let mut table = after(against_computer(Stone::White), "h8");
    let request = table.request().unwrap();
    table.apply(Seat::First, Action::Undo).unwrap();
    play(&mut table, "a1");
    assert_eq!(table.answer(request.generation, Action::Place(point("i9"))), Ok(vec![]));
    assert_eq!(line(&table), points("a1"));
}

#[test]
fn undo_takes_back_a_resignation_before_any_move() {
    let mut table = after(GameSetup::default(), "h8 i9");
    act(&mut table, Action::Resign).unwrap();
    assert!(saved(&table).contains("RE[W+R]"));
    table.apply(Seat::First, Action::Undo).unwrap();
    assert_eq!((table.phase(), line(&table)), (Phase::Play, points("h8 i9")));
    assert!(!saved(&table).contains("RE["));
    table.apply(Seat::First, Action::Redo).unwrap();
    assert_eq!(table.phase(), won(Stone::White, Reason::Resignation));
}

#[test]
fn the_undo_limit_outlasts_a_restart() {
    let mut table = after(GameSetup::default(), "h8 i9 j10");
    table.set_undo_limit(Some(0));
    assert_eq!(table.apply(Seat::First, Action::Undo), Err(Illegal::UndoLimit(0)));
    table.set_undo_limit(Some(1));
    table.apply(Seat::First, Action::Undo).unwrap();

    let mut resumed = load(&saved(&table));
    resumed.set_undo_limit(Some(1));
    assert_eq!(resumed.apply(Seat::Second, Action::Undo), Err(Illegal::UndoLimit(1)));
}

#[test]
fn undone_moves_are_saved_off_the_main_line_and_can_be_redone() {
    let mut table = after(GameSetup::default(), "h8 i9 j10");
    table.apply(Seat::Second, Action::Undo).unwrap();
    let record = table.to_record();
    let main_line: Vec<_> = record.line_from(Record::ROOT).collect();
    assert!(main_line.iter().all(|&node| record.get(node, "W").is_none()));

    let mut resumed = load(&saved(&table));
    assert_eq!(line(&resumed), points("h8"));
    act(&mut resumed, Action::Redo).unwrap();
    assert_eq!(line(&resumed), points("h8 i9"));

    play(&mut table, "a1");
    assert_eq!(line(&load(&saved(&table))), points("h8 a1"));
    assert!(saved(&table).contains("(;W[ig]"));
}

#[test]
fn only_the_other_seat_answers_a_draw_offer_and_a_move_withdraws_it() {
    let mut table = after(GameSetup::default(), "h8 i9");
    assert_eq!(table.apply(Seat::Second, Action::AcceptDraw), Err(Illegal::NoOffer));
    table.apply(Seat::First, Action::OfferDraw).unwrap();
    assert_eq!(table.apply(Seat::First, Action::AcceptDraw), Err(Illegal::NoOffer));
    play(&mut table, "j10");
    assert_eq!(table.draw_offer(), None);

    table.apply(Seat::Second, Action::OfferDraw).unwrap();
    table.apply(Seat::First, Action::AcceptDraw).unwrap();
    assert_eq!(table.phase(), Phase::Over(Outcome::draw(Reason::Agreement)));
}

#[test]
fn each_time_control_refills_the_clock_in_its_own_way() {
    let controls = [
        (TimeControl::None, 20),
        (TimeControl::SuddenDeath { main: seconds(60) }, 40),
        (TimeControl::Fischer { main: seconds(60), increment: seconds(5) }, 45),
        (TimeControl::PerMove { each: seconds(30) }, 30),
    ];
    for (control, reading) in controls {
        let mut table = after(timed(control), "h8");
        act(&mut table, Action::Wait(seconds(20))).unwrap();
        play(&mut table, "i9");
        assert_eq!(table.clock(Stone::White).reading(), seconds(reading), "{control}");
    }
}

#[test]
fn running_out_loses_and_undo_restores_the_turns_time() {
    let mut table = after(timed(TimeControl::SuddenDeath { main: seconds(60) }), "h8");
    assert_eq!(act(&mut table, Action::Wait(seconds(55))), Ok(vec![Event::LowOnTime]));
    act(&mut table, Action::Wait(seconds(5))).unwrap();
    assert_eq!(table.phase(), won(Stone::Black, Reason::Time));

    act(&mut table, Action::Undo).unwrap();
    assert_eq!((table.phase(), table.clock(Stone::White).reading()), (Phase::Play, seconds(60)));
}

#[test]
fn a_pause_stops_the_clock_the_moves_and_the_computer() {
    let mut table = after(against_computer(Stone::White), "h8");
    table.apply(Seat::First, Action::Pause).unwrap();
    assert_eq!(table.on_the_clock(), None);
    assert!(table.request().is_none());
    assert_eq!(act(&mut table, Action::Place(point("a1"))), Err(Illegal::Paused));
    assert_eq!(load(&saved(&table)).phase(), Phase::Paused);
}

#[test]
fn another_programs_record_keeps_its_result_and_starts_no_countdown() {
    let table = load("(;GM[4]TM[60]RE[W+Resign]XX[kept];B[hh]BL[3];W[ii];C[end])");
    assert_eq!(table.phase(), won(Stone::White, Reason::Resignation));
    assert_eq!(table.setup().time, TimeControl::None);
    assert!(saved(&table).contains("RE[W+Resign]XX[kept]") && saved(&table).contains(";C[end]"));
}
