//! Gomoku that is marked as Go, and Go that must not be taken for it.

use tengen::formats;
use tengen::game::{Record, resembles_gomoku};

use crate::support;

const OPENING: &str = "hh ig ii gg ji gh jg gi gf jh ki li kj kh";
const FIGHT_AT_TENGEN: &str = "jj jk kk kj ki lj ik jl ij kl lk mk";

fn moves(points: &str) -> String {
    let moves = points.split_whitespace().zip(["B", "W"].iter().cycle());
    moves.map(|(point, colour)| format!(";{colour}[{point}]")).collect()
}

fn resembles(root: &str, points: &str) -> bool {
    let moves = moves(points);
    resembles_gomoku(&formats::read(format!("(;{root}{moves})").as_bytes()).unwrap().first)
}

#[test]
fn gomoku_is_known_by_its_rules_its_five_or_its_opening() {
    let cases = [
        ("GM[1]RU[Renju]", ""),
        ("SZ[9]RU[free-style]", ""),
        ("RU[Soosyrv-8]", "hh"),
        ("RU[五子棋]", ""),
        ("SZ[15]", "cc cd dc dd ec ed fc fd gc"),
        ("SZ[19]KM[6.5]RU[Japanese]", "gg gh hg hh ig ih jg jh kg"),
        ("GM[1]SZ[15]", "hh ih"),
        ("SZ[19]", OPENING),
        ("", "hh ig ii"),
    ];
    for (root, points) in cases {
        assert!(resembles(root, points), "{root} {points}");
    }
}

#[test]
fn go_is_not_taken_for_gomoku() {
    let cases = [
        ("SZ[15]", ""),
        ("", "jj jk ik"),
        ("SZ[19]RU[Chinese]", "pd dp pp dd fq cn jp qf nc rd qc qi"),
        ("SZ[15]", "hh dd ll dl ld"),
        ("SZ[19]", "jj jk ik ij"),
        ("SZ[19]", &format!("{FIGHT_AT_TENGEN} dd pd")),
        ("SZ[19]", "dd cc de cd df ce dg cf dh"),
        ("SZ[9]", "ec dc ed dd ee de ef df eg"),
        ("SZ[13]", "gg gh hh hg fh gi"),
        ("SZ[15]HA[2]", OPENING),
        ("SZ[15]AB[hg]AW[hi]", OPENING),
        ("SZ[15]", &format!("{OPENING} hh")),
        ("SZ[15]", &format!("{OPENING} tt")),
        ("SZ[15]", "hh hi ih ii jh ji kh ki lh li"),
    ];
    for (root, points) in cases {
        assert!(!resembles(root, points), "{root} {points}");
    }
}

fn tree_resembles(root: &str, lines: &[&str]) -> bool {
    let lines: String = lines.iter().map(|points| format!("({})", moves(points))).collect();
    resembles(&format!("{root}{lines}"), "")
}

#[test]
fn an_opening_tree_is_known_by_most_of_its_lines() {
    for root in ["GM[1]SZ[15]", "GM[1]"] {
        assert!(tree_resembles(root, &["aa", "bb", "cc", "hh hg ig", "hh ig jf gg"]), "{root}");
        assert!(tree_resembles(root, &["aa oo", "hh hg ig", "hh ig jf"]), "{root}");
    }
}

#[test]
fn trees_of_go_are_not_taken_for_gomoku() {
    let cases: [(&str, &[&str]); 5] = [
        ("SZ[19]", &["pd qf nc", "qd oc", "jj jk ik", "jj kk"]),
        ("", &["jj jk ik", "jj kk kj"]),
        ("SZ[15]", &["ld mf jc", "dd cf", "hh hi"]),
        ("SZ[15]AB[gg]AW[gh]", &["hh hg ig", "hg hh"]),
        ("SZ[9]", &["ee ef", "ee ff fe"]),
    ];
    for (root, lines) in cases {
        assert!(!tree_resembles(root, lines), "{root} {lines:?}");
    }
    assert!(!resembles("SZ[19]RU[1]", "pd dp"));
}

#[test]
fn only_a_record_that_says_go_is_in_question() {
    assert!(!resembles("GM[4]RU[Renju]", OPENING));
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn no_real_record_of_go_resembles_gomoku() {
    let folder = support::shared("go/records");
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let Ok(document) = formats::read_file(&path) else { continue };
        let games: Vec<Record> = document.others.into_iter().chain([document.first]).collect();
        assert!(!games.iter().any(resembles_gomoku), "{}", path.display());
    }
}
