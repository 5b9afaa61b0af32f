//! Reviews, hints and warnings, with no window.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;
use tengen::board::{ByStone, Stone};
use tengen::coach::hint::{Danger, Tip};
use tengen::coach::review::{Review, Student, Verdict, accuracy, judge_move, remarks};
use tengen::engine::StopSignal;
use tengen::engine::analysis::Analysts;
use tengen::formats::{self, sgf};
use tengen::game::{GameSetup, Level, Move, Position, Record, Rules, property};
use tengen::gomoku::{DEFAULT_SIZE, Rule};

use crate::support::{point, points};

fn gomoku(rule: Rule, moves: &str) -> Position {
    let start = Position::new(DEFAULT_SIZE, Rules::from(rule));
    points(moves).into_iter().fold(start, |position, at| position.after(Move::Place(at)))
}

fn record_of(moves: &str) -> String {
    let node = |(at, colour)| format!(";{colour}[{}]", property::point_text(at));
    let nodes: String = points(moves).into_iter().zip("BW".chars().cycle()).map(node).collect();
    format!("(;GM[4]SZ[15]{nodes})")
}

fn read(text: &str) -> (Record, GameSetup) {
    let record = formats::read(text.as_bytes()).unwrap().first;
    let setup = GameSetup::of(&record, &mut Vec::new()).unwrap();
    (record, setup)
}

fn reviewed(text: &str, threads: usize) -> Review {
    let (record, setup) = read(text);
    let mut review = Review::new(&record, &setup);
    review.run(&Analysts::Builtin, threads, &StopSignal::default(), |_| ()).unwrap();
    assert!(review.is_done());
    review
}

fn said(review: &Review, number: usize) -> (Verdict, String) {
    let judgement = review.judgements().swap_remove(number - 1).unwrap();
    (judgement.verdict, review.comment(number - 1).unwrap_or_default())
}

/// Each side has an open three by move 7. White wastes its own with 8, and Black with 9.
const GIFTS: &str = "h8 h9 c3 i9 d3 j9 e3 m13 n8 g9 k9 f9";
/// Black could save eight stones by taking two, and plays in the corner instead.
const BIG_ATARI: &str = "(;SZ[9]KM[7]RU[Chinese]AB[ae:de][af:df][ed][fe][ff][eh][fg][gc][ga:gb][hd][ge]\
    AW[ad:dd][ag:dg][ee][ec][ea:eb][dh][di]PL[W];W[bb];B[ii];W[ef])";

#[test]
fn an_ignored_three_and_a_missed_win_are_named_and_the_rest_is_not_nagged_about() {
    let review = reviewed(&record_of(GIFTS), 2);
    let (verdict, text) = said(&review, 8);
    assert!(verdict.is_error() && text.starts_with("White had an open three"), "{text}");
    assert_eq!(said(&review, 11), (Verdict::Best, String::new()));
    assert_eq!(said(&review, 12).0, Verdict::Best);

    let (judgement, explanation) = judge_move(
        &gomoku(Rule::Freestyle, "h8 i9 j8 i8 j9 i7"),
        Move::Place(point("c3")),
        &StopSignal::default(),
    );
    assert!(judgement.verdict >= Verdict::Mistake);
    assert_eq!(explanation.unwrap().rows, [points("i9 i8 i7")]);
}

#[test]
fn stones_that_die_are_counted_and_the_loss_is_in_points() {
    let review = reviewed(BIG_ATARI, 2);
    let (verdict, text) = said(&review, 2);
    assert!(verdict == Verdict::Blunder && text.contains("left in atari"), "{text}");
    assert!(text.contains("Loses about ") && text.ends_with("E4 was better."), "{text}");
    let judgements = review.judgements();
    assert_eq!(review.explanation(1).unwrap().stones.len(), 8);
    assert!(review.lessons(Student::EXPERT).iter().any(|it| it.step == 1));
    assert!(accuracy(review.steps(), &judgements)[Stone::Black].unwrap() < 20.0);
}

#[test]
fn every_loss_has_its_verdict_though_only_the_worst_are_remarked_on() {
    // Both sides crawl along the edge of an open board.
    let text = "(;SZ[9]KM[7]RU[Chinese];B[aa];W[ii];B[ai];W[ia];B[ab];W[ih];B[ah];W[ib];B[ba];W[hi]\
        ;B[bi];W[ha];B[ac];W[ig];B[ee];W[ic];B[ag];W[de];B[ca];W[gi])";
    let (review, (mut record, setup)) = (reviewed(text, 2), read(text));
    review.annotations().iter().for_each(|it| it.add_to(&mut record, setup.size));
    let judgements = review.judgements();
    let (remarks, mut unremarked) = (remarks(&judgements), 0);
    for (step, judgement) in judgements.iter().flatten().enumerate() {
        if judgement.points_lost().is_some_and(|points| points >= 4.0) {
            let node = review.steps()[step].node;
            assert!(judgement.verdict >= Verdict::Mistake && record.get(node, "BM").is_some());
            assert_eq!(record.next_sibling(node).is_some(), remarks.contains(&step));
            unremarked += usize::from(!remarks.contains(&step));
        }
    }
    assert!(
        unremarked > 0
            && review.lessons(Student::EXPERT).iter().all(|it| remarks.contains(&it.step))
    );
}

#[test]
fn repeats_of_an_idea_make_one_lesson_and_a_long_win_is_not_held_against_a_beginner() {
    // Both sides pass over their open threes, move after move.
    let review = reviewed(&record_of("h8 h9 c3 i9 d3 j9 e3 m13 n8 a15 n5 o15 b10"), 2);
    let white = Student { sides: ByStone { black: false, white: true }, ..Student::EXPERT };
    let lessons = review.lessons(white);
    let lesson = lessons.iter().find(|it| it.step >= 7).unwrap();
    assert!(lessons.len() <= 3 && lesson.repeats.len() == 2, "{lessons:?}");
    assert!(review.comment(11).unwrap().ends_with("the same as at move 8."));

    let mut long = review.explanation(7).unwrap().clone();
    let beginner = Student { level: Level::WEAKEST, ..white };
    assert!(beginner.can_foresee(&long));
    long.depth = Some(19);
    assert!(!beginner.can_foresee(&long) && white.can_foresee(&long));
}

#[test]
fn an_ignored_three_in_a_lost_game_is_no_error_but_is_a_lesson() {
    // White's stones in the corners have lost the game before move 6.
    let sides = ByStone { black: false, white: true };
    let review = reviewed(&record_of("h8 a1 i9 a15 j10 o1 k11"), 2);
    let lessons = review.lessons(Student { sides, level: Level::WEAKEST });
    assert!(said(&review, 6).0 == Verdict::Decided && lessons.iter().any(|it| it.step == 5));
}

#[test]
fn the_pass_before_a_resignation_is_not_judged() {
    let is_judged = |result| {
        let text = format!("(;SZ[9]KM[7]RE[{result}];B[ee];W[cc];B[])");
        reviewed(&text, 1).judgements()[2].is_some()
    };
    assert!(is_judged("W+5") && !is_judged("W+R"));
}

#[test]
fn the_result_does_not_depend_on_the_threads_and_a_cancelled_review_is_not_done() {
    let text = record_of(GIFTS);
    assert_eq!(reviewed(&text, 1).annotations(), reviewed(&text, 3).annotations());

    let ((record, setup), signal) = (read(&text), StopSignal::default());
    let mut review = Review::new(&record, &setup);
    review.run(&Analysts::Builtin, 1, &signal, |_| signal.cancel()).unwrap();
    assert!(!review.is_done() && review.analysis(0).is_some() && review.analysis(12).is_none());
}

#[test]
fn annotations_leave_the_users_own_alone_and_are_read_back_until_the_game_changes() {
    let text = record_of(GIFTS).replace("W[mc]", r"W[mc]C[mine \] ]TE[1]");
    let (review, (mut record, setup)) = (reviewed(&text, 2), read(&text));
    let mut annotate = || {
        review.annotations().iter().for_each(|it| it.add_to(&mut record, setup.size));
        sgf::write(&record)
    };
    let written = annotate();
    assert_eq!(annotate(), written);
    let node = review.steps()[7].node;
    assert_eq!(record.get(node, "C").unwrap(), "mine ] ");
    assert!(record.get(node, "BM").is_none() && record.get(node, "DO").is_none());
    let better = record.next_sibling(node).unwrap();
    assert!(record.get(better, "C").unwrap().starts_with("In place of move 8. "));
    assert_eq!(record.line_from(better).count(), 3);

    let (again, setup) = read(&written);
    let mut restored = Review::new(&again, &setup);
    restored.run(&Analysts::Builtin, 1, &StopSignal::default(), |_| ()).unwrap();
    assert!(restored.was_stored() && said(&restored, 8) == said(&review, 8));
    for change in ["SZ[15]AB[aa]", "SZ[15]RU[Renju]"] {
        let (changed, setup) = read(&written.replace("SZ[15]", change));
        assert!(
            Review::new(&changed, &setup).analysis(5).is_none()
                && !restored.is_of(&changed, &setup)
        );
    }
}

#[test]
fn a_game_that_went_on_after_its_review_is_reviewed_afresh() {
    let text = record_of("h8 h9 c3 i9");
    let (mut longer, setup) = read(&record_of("h8 h9 c3 i9 d3"));
    reviewed(&text, 2).annotations().iter().for_each(|it| it.add_to(&mut longer, setup.size));
    assert!(longer.get(Record::ROOT, property::REVIEW).is_some());
    assert!(Review::new(&longer, &setup).analysis(0).is_none());
}

#[test]
fn handicaps_setups_and_odd_records_are_reviewed_without_blame_for_what_was_not_play() {
    let review = reviewed("(;SZ[7]HA[2];B[cc];B[ee];W[ec];AW[aa];B[ce];B[bb];W[];B[];W[cc])", 2);
    let judged: Vec<_> = review.judgements().iter().map(Option::is_some).collect();
    assert_eq!(judged, [false, false, false, false, true, true, true, true]);
    for text in
        ["(;)", "(;SZ[2];B[aa];W[bb];B[])", "(;GM[4]SZ[5];B[aa];B[ab];B[ac];B[ad];B[ae];W[bb])"]
    {
        assert_eq!(
            reviewed(text, 2).judgements().len(),
            text.matches(";B").count() + text.matches(";W").count()
        );
    }
}

#[test]
fn the_command_prints_a_verdict_for_each_move_and_never_touches_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.sgf"), folder.path().join("out.sgf"));
    fs::write(&input, record_of(GIFTS) + "(;SZ[9]C[second])").unwrap();
    let before = fs::read(&input).unwrap();
    let review = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
        command.arg("review").arg(&input);
        command
    };
    let run = review().args(["--json", "--output"]).arg(&output).assert().success().stderr("");
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let moves = report["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 12);
    assert_eq!(
        [&moves[0]["played"], &moves[0]["best"], &moves[0]["verdict"]],
        ["h8", "h8", "good"]
    );
    assert!(moves[7]["number"] == 8 && moves[7]["verdict"] != "good");
    assert!(["g9", "k9"].contains(&moves[7]["best"].as_str().unwrap()));
    assert!(moves[7]["theme"] == "open-three" && moves[0].get("theme").is_none());
    let written = fs::read_to_string(&output).unwrap();
    assert!(written.contains("White had an open three") && written.contains("C[second]"));
    assert_eq!(fs::read(&input).unwrap(), before);

    review().args(["--output", "out.png"]).assert().code(2);
    fs::write(&input, format!("(;SZ[9]{})", ";B[];W[]".repeat(501))).unwrap();
    let run = review().assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("more than 1000 moves"));
}

#[test]
fn the_output_is_written_though_nobody_reads_the_warnings_or_the_report() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.sgf"), folder.path().join("out.sgf"));
    // The second stone is on the first, which earns a warning.
    fs::write(&input, record_of("h8 h8 i9")).unwrap();
    let closed = || std::io::pipe().unwrap().1;
    let status = |output: &std::path::Path| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tengen"));
        command.arg("review").arg(&input).arg("--output").arg(output);
        command.stdout(closed()).stderr(closed()).status().unwrap().code()
    };
    assert_eq!(status(&output), Some(0));
    assert!(fs::read_to_string(&output).unwrap().contains("SBKV"));
    assert_eq!(status(&input.join("out.sgf")), Some(1));
}

#[test]
fn only_a_row_that_must_be_answered_is_a_danger() {
    let danger = |rule, moves| Danger::of(&gomoku(rule, moves));
    let three = |stones| Some(Danger::OpenThree(vec![points(stones)]));
    assert_eq!(danger(Rule::Freestyle, "h8 a1 i8 a3 j8"), three("h8 i8 j8"));
    assert_eq!(danger(Rule::Freestyle, "h8 a1 i8 a3 k8"), three("h8 i8 k8"));
    assert_eq!(danger(Rule::Freestyle, "h8 g8 i8 a3 j8"), None);
    assert_eq!(danger(Rule::Freestyle, "h8 f8 i8 l8 j8"), None);
    assert_eq!(
        danger(Rule::Freestyle, "h8 g8 i8 a3 j8 a5 l8"),
        Some(Danger::Four(vec![points("h8 i8 j8 l8")]))
    );
    // Either end would lead to six.
    assert_eq!(danger(Rule::Standard, "h8 a1 i8 a3 j8 a5 e8 a7 m8"), None);
}

#[test]
fn a_clue_shows_the_threat_or_the_area_and_only_the_answer_the_move() {
    let tip = |position: &Position| Tip::find(position, 1, &StopSignal::default()).unwrap();
    let threatened = gomoku(Rule::Freestyle, "h8 g8 i8 a3 j8 a5 l8");
    assert_eq!(tip(&threatened).clue(&threatened).rows, [points("h8 i8 j8 l8")]);
    assert_eq!(tip(&threatened).answer(&threatened).point, Some(point("k8")));

    let winning = gomoku(Rule::Freestyle, "h8 a1 i8 a3 j8 a5");
    let clue = tip(&winning).clue(&winning);
    assert!(clue.text.contains("forced win in 2") && clue.area.is_some() && clue.point.is_none());

    let crossing = gomoku(Rule::Freestyle, "f8 g9 g8 g7 h9 f10 h10 j11");
    assert!(tip(&crossing).clue(&crossing).text.ends_with("The idea: double three."));
}
