//! The Gomocup engine, through the real programs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use tengen::board::Point;

use crate::support::{grid, points, shared_table};

struct Host {
    engine: Child,
    output: BufReader<ChildStdout>,
}

impl Host {
    fn of(mut command: Command) -> Self {
        let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(engine.stdout.take().unwrap()), engine }
    }

    /// On 15×15, with a limit on nodes so that its moves do not depend on the machine.
    fn started(rule: u8) -> Self {
        let mut host = Self::of(Command::new(env!("CARGO_BIN_EXE_pbrain-tengen")));
        assert_eq!(host.ask("START 15"), "OK");
        host.say(&format!("INFO rule {rule}|INFO max_node 3000|INFO timeout_turn 60000"));
        host
    }

    /// `|` parts lines.
    fn say(&mut self, lines: &str) {
        write!(self.engine.stdin.as_mut().unwrap(), "{}\r\n", lines.replace('|', "\r\n")).unwrap();
    }

    fn ask(&mut self, lines: &str) -> String {
        self.say(lines);
        self.hear()
    }

    fn hear(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line.trim_end().into()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        _ = self.engine.kill();
        _ = self.engine.wait();
    }
}

fn listing(command: &str, own: &str, opposing: &str) -> String {
    let lines = |names, field| {
        points(names).into_iter().map(move |Point { x, y }| format!("{x},{y},{field}|"))
    };
    format!("{command}|{}DONE", lines(own, 1).chain(lines(opposing, 2)).collect::<String>())
}

fn is_move(reply: &str) -> bool {
    reply
        .split_once(',')
        .is_some_and(|(x, y)| [x, y].iter().all(|it| it.parse::<u8>().is_ok_and(|it| it < 22)))
}

#[test]
fn a_game_is_played_taken_back_and_restarted() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
    command.args(["gomocup", "--level", "5", "--threads", "2"]);
    let mut host = Host::of(command);
    assert!(host.ask("about").starts_with(r#"name="Tengen", version=""#));
    assert_eq!((host.ask("start 20"), host.ask("BEGIN")), ("OK".into(), "10,10".into()));
    let reply = host.ask("TURN 9,9");
    assert_eq!(
        (host.ask(&format!("TAKEBACK {reply}")), host.ask("TAKEBACK 9,9")),
        ("OK".into(), "OK".into())
    );
    assert!(is_move(&host.ask(&format!("TURN {reply}"))));
    assert_eq!((host.ask("RESTART"), host.ask("PLAY 10,10")), ("OK".into(), "10,10".into()));
    assert_eq!((host.ask("RECTSTART 7,21"), host.ask("BEGIN")), ("OK".into(), "3,10".into()));
    assert_eq!(host.ask("END"), "");
    assert!(host.engine.wait().unwrap().success());
}

#[test]
fn each_bad_line_gets_one_error_and_changes_nothing() {
    let mut fresh = Host::of(Command::new(env!("CARGO_BIN_EXE_pbrain-tengen")));
    for early in ["BEGIN", "TURN 1,1", "RESTART", "BOARD|1,1,1|DONE", "YXSHOWFORBID"] {
        assert_eq!(fresh.ask(early), "ERROR START must come first");
    }

    let mut host = Host::started(0);
    host.say(&listing("YXBOARD", "a1 a2 a3 c9", "e8 f8 g8 h8"));
    let long = format!("TURN {}", "1".repeat(2 << 20));
    for (line, cause) in [
        ("START 4", "5 to 22"),
        ("START 23", "5 to 22"),
        ("START", "size"),
        ("TURN 15,0", "no point"),
        ("TURN -1,0", "no point"),
        ("TURN 99999999999,0", "no point"),
        ("TURN 4,7", "taken"),
        ("TAKEBACK 1,1", "no stone"),
        ("BEGIN", "empty board"),
        ("INFO rule x", "number"),
        ("INFO rule 16", "sum of"),
        ("BOARD|1,1,1|oops|2,2,7|DONE", "oops"),
        ("BOARD|1,1,1|1,1,2|DONE", "twice"),
        ("SWAP2BOARD|1,1|DONE", "0, 3 or 5"),
        (&long, "1 MiB"),
    ] {
        let reply = host.ask(line);
        assert!(reply.starts_with("ERROR ") && reply.contains(cause), "{reply}");
    }
    assert!(host.ask("INFO folder /x y||DANCE").starts_with("UNKNOWN "));
    assert!(["3,7", "8,7"].contains(&host.ask("TURN 0,0").as_str()), "it wins with the open four");
    assert_eq!(
        (host.ask("BOARD|1,1,1|START 9"), host.hear()),
        ("ERROR DONE is missing".into(), "OK".into())
    );
}

#[test]
fn a_listing_takes_info_in_its_stride_and_a_broken_one_swallows_no_command() {
    let mut host = Host::started(0);
    let board = listing("BOARD", "b1 c1 d1 e1", "a1 a5 a7 a9").replace("DONE", "INFO rule 1|DONE");
    assert_eq!(host.ask(&board), "5,14");
    assert!(
        host.ask("BOARD|7,7,9|ABOUT").starts_with("ERROR ") && host.hear().starts_with("name=")
    );
    assert!(is_move(&host.ask("YXSHOWINFO|YXHASHCLEAR|YXBOARD|7,7,2|DONE|YXNBEST 1")));
}

#[test]
fn the_rule_decides_whether_six_or_a_shut_five_wins() {
    let (own, must_block) = ("c8 d8 e8 g8 h8", "0,10");
    let six = listing("BOARD", own, "a1 a2 a3 a4 o15");
    let shut = listing("BOARD", "c8 d8 e8 g8", "a1 a2 a3 a4 b8 h8");
    for (rule, wins) in [
        (0, [true, true]),
        (1, [false, true]),
        (4, [false, true]),
        (8, [true, false]),
        (9, [false, false]),
    ] {
        let mut host = Host::started(rule);
        for (board, wins) in [&six, &shut].into_iter().zip(wins) {
            assert_eq!(host.ask(board), if wins { "5,7" } else { must_block }, "rule {rule}");
        }
    }
}

#[test]
fn a_dead_stone_serves_neither_side() {
    let board = listing("BOARD", "e8 f8 g8 h8", "a1 a2 a3 c5").replace("DONE", "3,7,3|DONE");
    assert_eq!(Host::started(3).ask(&board), "8,7");
}

#[test]
fn forbidden_points_are_shown_for_black_in_renju_alone() {
    let board = listing("YXBOARD", "f8 g8 h9 h10", "a1 a3 a5 a7") + "|YXSHOWFORBID";
    assert_eq!(
        [4, 2, 0].map(|rule| Host::started(rule).ask(&board)),
        ["FORBID 0707.", "FORBID .", "FORBID ."]
    );
    assert_eq!(Host::started(2).ask(&format!("YXSHOWINFO|{board}")), "FORBID 0707.");
}

#[test]
fn yixin_board_is_answered_from_its_first_line_on() {
    let mut host = Host::of(Command::new(env!("CARGO_BIN_EXE_pbrain-tengen")));
    assert_eq!(host.ask("info show_detail 1|yxshowinfo|START 15 15"), "OK");
    host.say(
        "INFO max_node 10000|INFO timeout_match 100000000|INFO time_left 100000000|\
         INFO timeout_turn 2000000|INFO max_depth 225|INFO time_increment 0|INFO caution_factor 1|\
         INFO thread_num 1|INFO hash_size 0|INFO pondering 0|INFO vcthread 0|INFO rule 2|\
         yxquerydatabaseall|done|yxquerydatabaseall|7,7|done",
    );
    assert_eq!(host.ask("INFO time_left 99000|start 15 15"), "OK");
    assert!(is_move(&host.ask("board|7,7,2|done")));
    assert_eq!(host.ask("yxshowforbid"), "FORBID .");
    // It gives the columns first here, but the row first in a point.
    assert_eq!((host.ask("start 19 9"), host.ask("begin")), ("OK".into(), "4,9".into()));
    assert!(host.ask("start 15 15 15").starts_with("ERROR "));
}

#[test]
fn with_one_stone_fewer_the_engine_is_white_whichever_is_listed_first() {
    // Black could not win with the six.
    let board = listing("BOARD", "c8 d8 e8 g8 h8", "a1 a3 a5 a7 a9 a11");
    assert_eq!(Host::started(4).ask(&board), "5,7");
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn reference_forbidden_points_are_shown() {
    let rows = shared_table("gomoku/renju-forbidden.tsv");
    let mut host = Host::started(4);
    for row in rows {
        let forbidden = grid(&row[2], "");
        let digits: String =
            forbidden.stones().map(|(Point { x, y }, _)| format!("{x:02}{y:02}")).collect();
        assert_eq!(
            host.ask(&(listing("YXBOARD", &row[0], &row[1]) + "|YXSHOWFORBID")),
            format!("FORBID {digits}.")
        );
    }
}

#[test]
fn swap2_is_opened_and_the_better_side_is_taken() {
    let mut host = Host::started(0);
    let opening = host.ask("SWAP2BOARD|DONE");
    assert_eq!(
        opening.split(' ').filter(|it| is_move(it)).collect::<std::collections::HashSet<_>>().len(),
        3
    );
    assert_eq!(host.ask("SWAP2BOARD|7,7|0,0|8,7|DONE"), "SWAP");
    assert_eq!(host.ask("SWAP2BOARD|7,7,1|0,0,2|8,7,1|0,14,2|8,8,1|DONE"), "SWAP");
    assert!(is_move(&host.ask("SWAP2BOARD|0,0|7,7|14,14|8,7|14,0|DONE")));
    assert_eq!(host.ask("INFO timeout_turn 0|SWAP2BOARD|7,7|0,0|7,8|DONE"), "SWAP");
}

#[test]
fn an_endless_search_is_ended_by_yxstop_by_end_and_by_having_no_time() {
    for (before, after) in [
        ("", "|YXSTOP"),
        ("", "|INFO time_left 99999|ABOUT|YXSTOP"),
        ("", "|END"),
        ("INFO time_left -5|", ""),
        ("INFO timeout_turn 0|", ""),
    ] {
        let mut host = Host::started(0);
        host.say("INFO max_node 0|INFO timeout_turn 2000000000|INFO max_memory 30000000");
        assert!(is_move(&host.ask(&format!("{before}TURN 7,7{after}"))));
    }
}

#[test]
fn details_tell_a_forced_win_and_its_line() {
    let mut host = Host::started(0);
    host.say(&format!(
        "INFO show_detail 2|{}",
        listing("BOARD", "e8 f8 g8 h9 h10", "d8 a15 c14 m2 o4")
    ));
    let said: Vec<_> =
        std::iter::repeat_with(|| host.hear()).take_while(|line| !is_move(line)).collect();
    assert!(
        said.contains(&"INFO EVAL +M5".into()) && said.contains(&"INFO WINRATE 1.0000".into()),
        "{said:?}"
    );
    assert!(said.iter().any(|line| line.starts_with("INFO BESTLINE 7,7 8,7 ")), "{said:?}");
}

#[test]
fn the_best_few_moves_come_with_their_lines_before_the_move() {
    let mut host = Host::started(0);
    host.say(&listing("YXBOARD", "h8 i8", "h9 g7"));
    let lines = [host.ask("yxnbest 3"), host.hear(), host.hear()];
    let first_move =
        |line: &String| line.split(" | ").nth(1).unwrap().split(' ').next().unwrap().to_owned();
    let moves = lines.each_ref().map(first_move);
    assert!(lines[2].starts_with("MESSAGE (3) ") && moves[0] != moves[1] && moves[1] != moves[2]);
    assert_eq!(host.hear(), moves[0]);
}

#[test]
fn both_sides_of_yixin_boards_openings_are_played() {
    let mut host = Host::started(4);
    let point = |message: String, name: &str| {
        let numbers = message
            .strip_prefix(&format!("MESSAGE {name} "))
            .unwrap_or_else(|| panic!("{message}"));
        numbers.replacen(' ', ",", 1)
    };
    host.say("yxsoosorvstep1");
    let three =
        [1, 2, 3].map(|number| point(host.hear(), &format!("SOOSORV MOVE{number}"))).join("|");
    assert!(three.starts_with("7,7|"));
    assert!(
        host.ask(&format!("yxsoosorvstep2|{three}|done")).starts_with("MESSAGE SOOSORV SWAP1 ")
    );
    let fourth = point(host.ask(&format!("yxsoosorvstep3|{three}|done")), "SOOSORV MOVE4");
    let four = format!("{three}|{}", fourth.split_once(' ').unwrap().0);
    assert!(
        host.ask(&format!("yxsoosorvstep4 3|{four}|done")).starts_with("MESSAGE SOOSORV SWAP2 ")
    );
    assert_eq!(host.ask(&format!("yxsoosorvstep5 3|{four}|done")), "MESSAGE SOOSORV MOVE5 REFRESH");
    let offers = [(); 3].map(|()| point(host.hear(), "SOOSORV MOVE5"));
    assert_eq!(host.hear(), "MESSAGE SOOSORV MOVE5 DONE");
    let pick = host.ask(&format!("yxsoosorvstep6|{four}|{}|done", offers.join("|")));
    assert!(offers.contains(&point(pick, "SOOSORV MOVE5C")));
    assert!(host.ask(&format!("yxsoosorvstep5 9|{four}|done")).starts_with("ERROR"));
    assert!(host.ask(&format!("yxsoosorvstep6|{three}|done")).starts_with("ERROR"));

    // White's stones are in a corner, so Black is the side to take.
    host.say(&listing("INFO rule 0|YXBOARD", "a1", "h8 i8"));
    assert_eq!(host.ask("yxswap2step2"), "MESSAGE SWAP2 SWAP1 YES");
    host.say(&listing("YXBOARD", "a1 o1", "h8 i8 h9"));
    assert_eq!(host.ask("yxswap2step3"), "MESSAGE SWAP2 SWAP2 YES");
    assert!(host.ask("yxswap2step1").starts_with("MESSAGE SWAP2 MOVE1 "));
}
