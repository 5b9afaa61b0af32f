//! Opening rules at the table, between people and against the computer.

use std::collections::HashSet;
use std::time::Duration;

use tengen::board::Stone::{Black, White};
use tengen::board::{ByStone, Orientation, Size};
use tengen::engine::{Builtin, Opponent, SearchLimits, StopSignal};
use tengen::game::Seat::{First, Second};
use tengen::game::{
    Action, GameSetup, GomokuRules, Illegal, Level, Player, Rules, Seat, Study, Table,
};
use tengen::game::{Outcome, Phase, Reason, TimeControl};
use tengen::gomoku::opening::{Breach, Choice, OpeningRule, RenjuOpening};
use tengen::gomoku::{DEFAULT_SIZE, Rule};

use crate::support::{load, point, points, saved};

fn setup(opening: OpeningRule) -> GameSetup {
    let rules = Rules::Gomoku(GomokuRules { rule: Rule::Renju, opening, foul_loses: false });
    let players = ByStone { black: Player::person("Ann"), white: Player::person("Bo") };
    GameSetup { rules, players, ..GameSetup::default() }
}

fn action(word: &str) -> Action {
    match word {
        "black" => Action::Choose(Choice::Take(Black)),
        "white" => Action::Choose(Choice::Take(White)),
        "add" => Action::Choose(Choice::AddTwo),
        "ten" => Action::Choose(Choice::OfferTen),
        _ => word
            .parse()
            .map_or_else(|_| Action::Place(point(word)), |n| Action::Choose(Choice::Declare(n))),
    }
}

/// The seats take turns, which `/` parts. After each step the game is saved and loaded again.
fn after(rule: OpeningRule, turns: &str) -> Table {
    let mut table = Table::new(setup(rule));
    for (turn, seat) in turns.split('/').zip([First, Second].into_iter().cycle()) {
        for word in turn.split_whitespace() {
            assert_eq!(
                table.apply(seat.other(), action(word)),
                Err(Illegal::NotYourTurn),
                "{word}"
            );
            table.apply(seat, action(word)).unwrap_or_else(|illegal| panic!("{word}: {illegal}"));
            let loaded = load(&saved(&table));
            assert_eq!((loaded.opening(), loaded.setup()), (table.opening(), table.setup()));
            table = loaded;
        }
    }
    table
}

fn refusal(table: &Table, word: &str) -> Illegal {
    table.clone().apply(table.to_move(), action(word)).unwrap_err()
}

/// Who has Black, who moves, and how many stones stand.
fn standing(table: &Table) -> (&str, Seat, usize) {
    assert_eq!((table.opening(), table.position().turn()), (None, White));
    (&table.setup().players.black.name, table.to_move(), table.position().move_count())
}

#[test]
fn each_rule_runs_its_course_by_every_branch() {
    use OpeningRule::*;
    let ten = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10";
    for (rule, turns, expected) in [
        (Swap, "a1 b2 c5 / white", ("Ann", Second, 3)),
        (Swap, "a1 b2 c5 / black", ("Bo", First, 3)),
        (Swap2, "a1 b2 c5 / black", ("Bo", First, 3)),
        (Swap2, "a1 b2 c5 / add d4 e6 / black", ("Ann", Second, 5)),
        (Swap2, "a1 b2 c5 / add d4 e6 / white", ("Bo", First, 5)),
        (Rif, "h8 h9 j10 / white a1 / g7 g9 / g9", ("Ann", Second, 5)),
        (Rif, "h8 h9 j10 / black / a1 / g7 g9 / g7", ("Bo", First, 5)),
        (Soosyrv, "h8 i9 f6 / white g8 3 / black a1 a2 a3 / a2", ("Ann", Second, 5)),
        (Soosyrv, "h8 i9 f6 / black / g8 1 / white / a1 / a1", ("Ann", Second, 5)),
        (Taraguchi, "h8 / black / i9 / white / j8 / white k5 / black l4 / black", ("Bo", First, 5)),
        (
            Taraguchi,
            &format!("h8 / white i9 / black j8 / white k5 / ten {ten} / a7"),
            ("Ann", Second, 5),
        ),
    ] {
        assert_eq!(standing(&after(rule, turns)), expected, "{turns}");
    }
}

#[test]
fn what_a_rule_does_not_allow_is_refused_with_the_reason() {
    use OpeningRule::*;
    for (rule, turns, word, breach) in [
        (Rif, "", "h9", Breach::Outside(1)),
        (Rif, "h8", "h10", Breach::Outside(3)),
        (Rif, "h8 h9", "k8", Breach::Outside(5)),
        (Taraguchi, "h8 / white i9 / black j8 / white", "l8", Breach::Outside(7)),
        (Taraguchi, "h8 / white i9 / black j8 / white k5 / black", "m8", Breach::Outside(9)),
        (Swap, "a1 b2 c3", "d4", Breach::ChoiceFirst),
        (Swap, "a1 b2 c3", "add", Breach::NoSuchChoice),
        (Swap, "a1", "black", Breach::NoSuchChoice),
        (Soosyrv, "h8 i9 f6 / white g8", "9", Breach::NoSuchChoice),
        (Rif, "h8 h9 h10 / white h7 / g9", "g9", Breach::SameAs(point("g9"))),
        (Rif, "h8 h9 h10 / white h7 / g9", "i9", Breach::SameAs(point("g9"))),
        (Rif, "h8 h9 h10 / white g7 / g9 i9", "a1", Breach::NotOffered),
    ] {
        assert_eq!(refusal(&after(rule, turns), word), Illegal::Opening(breach), "{turns}");
    }
    assert_eq!(after(Rif, "h8").apply(First, Action::Pass), Err(Illegal::OpeningFirst));
}

#[test]
fn undo_takes_back_a_swap_and_an_offer_and_redo_brings_them_again() {
    let mut table = after(OpeningRule::Rif, "h8 h9 j10 / black / a1 / g7");
    let before = saved(&table);
    for (black, offers) in [("Bo", 0), ("Ann", 0)] {
        table.apply(Second, Action::Undo).unwrap();
        table = load(&saved(&table));
        assert_eq!(
            (&*table.setup().players.black.name, table.opening().unwrap().offers().len()),
            (black, offers)
        );
    }
    assert_eq!((table.to_move(), table.position().move_count()), (Second, 3));
    (0..3).for_each(|_| _ = table.apply(Second, Action::Redo).unwrap());
    assert_eq!(saved(&table).replace("TGUNDO[2]", ""), before);
}

fn timed(rule: OpeningRule, control: &str) -> Table {
    Table::new(GameSetup { time: TimeControl::parse(control).unwrap(), ..setup(rule) })
}

/// Each step takes so many seconds, if a clock is running.
fn take_steps(table: &mut Table, steps: &str, seconds: u64) {
    for word in steps.split(' ') {
        if let Some(seat) = table.on_the_clock() {
            table.apply(seat, Action::Wait(Duration::from_secs(seconds))).unwrap();
        }
        _ = table.apply(table.to_move(), action(word));
    }
}

#[test]
fn clocks_run_in_an_opening_and_follow_the_players_through_a_swap_and_its_undoing() {
    let faces = |table: &Table| [First, Second].map(|it| table.clock(table.stone_of(it)).face());
    let mut table = timed(OpeningRule::Swap2, "sudden-death 100");
    take_steps(&mut table, "h8 h9 j10", 10);
    take_steps(&mut table, "black", 5);
    assert_eq!((table.stone_of(Second), faces(&table)), (Black, [80, 95]));
    take_steps(&mut table, "a1", 1);

    table = load(&saved(&table));
    assert_eq!(faces(&table), [79, 95]);
    table.apply(First, Action::Undo).unwrap();
    assert_eq!(faces(&table), [80, 95]);
    table.apply(Second, Action::Undo).unwrap();
    assert_eq!(faces(&table), [80, 100]);
}

#[test]
fn each_step_of_an_opening_has_the_time_for_a_move_and_can_lose_on_time() {
    let mut table = timed(OpeningRule::Swap2, "per-move 30");
    take_steps(&mut table, "h8 h9 j10", 29);
    assert_eq!(table.phase(), Phase::Play);
    take_steps(&mut table, "black", 30);
    assert_eq!(table.phase(), Phase::Over(Outcome::win(Black, Reason::Time)));
}

#[test]
fn a_version_1_game_resumes_in_mid_offer_and_is_written_the_same() {
    let text = include_str!("../fixtures/v1/opening.sgf");
    let table = load(text);
    let opening = table.opening().unwrap();
    assert_eq!((opening.offers(), opening.offers_wanted()), (&points("a1")[..], 3));
    assert_eq!(
        (table.to_move(), &table.setup().players.white),
        (Second, &Player::program("Their [engine]"))
    );
    assert_eq!(saved(&table), text);
}

#[test]
fn there_is_no_passing_against_another_engine() {
    let mut setup = setup(OpeningRule::Free);
    setup.players.white = Player::program("Other");
    assert_eq!(Table::new(setup).apply(First, Action::Pass), Err(Illegal::PassUntold));
}

#[test]
fn playing_on_from_a_study_and_a_record_that_breaks_its_rule_both_go_on_freely() {
    let table = after(OpeningRule::Rif, "h8 h9 j10 / black");
    assert_eq!(
        Study::from(&table).play_on(setup(OpeningRule::Free).players).unwrap().opening(),
        None
    );
    assert_eq!(load("(;GM[4]TGOPENING[swap];B[aa];W[bb];B[cc];W[dd])").opening(), None);
}

#[test]
fn the_26_openings_cover_every_standard_start_however_it_is_turned() {
    let names: HashSet<_> = RenjuOpening::all().map(RenjuOpening::name).collect();
    let turned = |opening: RenjuOpening| {
        Orientation::all().map(move |view| {
            opening.moves(DEFAULT_SIZE).unwrap().map(|it| view.point(it, DEFAULT_SIZE))
        })
    };
    let starts: HashSet<_> = RenjuOpening::all().flat_map(turned).collect();
    assert_eq!((names.len(), starts.len()), (26, 8 * 23));
    for (moves, expected) in
        [("h8 h9 i9", "D4 Kagetsu"), ("h8 g7 i7", "I7 Hogetsu"), ("h8 i8 f8", "D11 Zuisei")]
    {
        let opening = after(OpeningRule::Rif, moves).position().renju_opening().unwrap();
        assert_eq!(format!("{} {}", opening.code(), opening.name()), expected);
    }
    assert_eq!(RenjuOpening::of(points("h8 h9 k8").try_into().unwrap(), DEFAULT_SIZE), None);
}

fn computer(seed: u64) -> Builtin {
    Builtin::new(
        seed,
        SearchLimits { time: Duration::MAX, nodes: Some(600), threads: 1, is_awaited: true },
    )
}

#[test]
fn the_computer_takes_both_seats_of_every_rule_on_any_board() {
    for (rule, (side, level)) in OpeningRule::ALL
        .into_iter()
        .flat_map(|rule| [(15, 1), (15, 10), (5, 6), (20, 8)].map(|it| (rule, it)))
    {
        let players = ByStone::from_fn(|_| Player::computer(Level::new(level).unwrap()));
        let mut table =
            Table::new(GameSetup { players, size: Size::square(side).unwrap(), ..setup(rule) });
        let mut computer = computer(side.into());
        while let Some(request) = table.request().filter(|it| it.opening.is_some()) {
            let action = computer.answer(&request, &StopSignal::default()).unwrap();
            table.answer(request.generation, action).unwrap();
        }
        assert!(table.request().is_some(), "{rule:?} on {side}");
    }
}

#[test]
fn the_computer_takes_the_better_colour_and_keeps_the_worst_offer() {
    for (rule, turns, expected) in [
        (OpeningRule::Swap, "h8 a1 i8", "black"),
        (OpeningRule::Swap2, "a1 h8 o15", "white"),
        (OpeningRule::Rif, "h8 h9 i9 / white j10 / i7 a1", "a1"),
    ] {
        let text = saved(&after(rule, turns)).replace("PW[Bo]", "TGLEVELW[7]");
        let request = load(&text).request().unwrap();
        assert_eq!(
            computer(1).answer(&request, &StopSignal::default()).unwrap(),
            action(expected),
            "{turns}"
        );
    }
}

#[test]
fn an_opening_that_only_the_computer_has_laid_is_not_worth_keeping() {
    let mut setup = setup(OpeningRule::Swap);
    setup.players.black = Player::computer(Level::default());
    let mut table = Table::new(setup);
    table.lay(&points("h8 h9 a1")).unwrap();
    assert!(table.is_blank());
    table.apply(Second, action("white")).unwrap();
    assert!(!table.is_blank());
}
