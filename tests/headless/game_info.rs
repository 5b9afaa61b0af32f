//! Komi, rules and the rest of a game's information, as servers write them.

use tengen::formats::{self, sgf};
use tengen::game::{Edit, GameKind, GameSetup, GoRules, Record, Replay, Rules, Study, Warning};
use tengen::go::RuleSet;
use tengen::gomoku::Rule;

const FOX: &str = "AP[GNU Go:3.8]TM[60]AP[foxwq]";

fn record(text: &str) -> Record {
    formats::read(text.as_bytes()).unwrap().first
}

/// Saving the record and reading it again must give the same.
fn setup(root: &str) -> (GameSetup, Vec<Warning>) {
    let read = |record: &Record| {
        let mut warnings = Vec::new();
        let setup = GameSetup::of(record, &mut warnings).unwrap();
        warnings.extend(Replay::judged(record, &setup, record.line_from(Record::ROOT)).warnings);
        (setup, warnings)
    };
    let first = record(&format!("(;{root})"));
    assert_eq!(read(&record(&sgf::write(&first))), read(&first));
    read(&first)
}

fn go_rules(setup: &GameSetup) -> GoRules {
    let Rules::Go(rules) = setup.rules else { panic!("it is not Go") };
    rules
}

fn study(root: &str) -> Study {
    Study::new(vec![record(&format!("(;{root})"))], &mut Vec::new()).unwrap()
}

#[test]
fn komi_is_read_in_any_spelling_without_a_warning() {
    let cases = [
        ("KM[６．５]", 6.5),
        ("KM[7。5]", 7.5),
        ("KM[-5,5]", -5.5),
        ("KM[650]", 6.5),
        ("KM[375.0]", 7.5),
        ("KM[50]", 50.0),
        ("KM[50]AP[foxwq]", 0.5),
        ("KM[450]AP[foxwq]", 4.5),
        ("KM[-650]AP[foxwq]", -6.5),
        ("KM[225]TC[3]TT[30]", 4.5),
        ("KM[350]AP[foxwq]RU[Chinese]", 7.0),
        ("KM[350]AP[foxwq]RU[Japanese]", 3.5),
        ("KM[650]TGV[1]", 650.0),
        ("KO[7.5]", 7.5),
        ("KM[]KO[5.5]", 5.5),
        ("KM[6.5]KO[7.5]", 6.5),
        ("KO[黒６目半]", 6.5),
        ("KO[덤 5집반]", 5.5),
        ("KM[黑贴3又3/4子]", 7.5),
        (";B[aa]KO[]", 0.0),
    ];
    for (root, komi) in cases {
        let (setup, warnings) = setup(root);
        assert_eq!((go_rules(&setup).komi.points(), warnings), (komi, Vec::new()), "{root}");
    }
    assert!(setup("KO[some]").1[0].is_about("KO"));
}

#[test]
fn a_komi_that_is_inferred_is_announced() {
    let cases = [
        (format!("{FOX}KM[0]HA[0]RU[Japanese]RE[B+R]"), 6.5),
        (format!("{FOX}KM[0]RE[W+0.5]"), 6.5),
        (format!("{FOX}KM[0]HA[0]RU[Chinese]RE[W+4.25]"), 7.5),
        ("AP[Sabaki]TC[3]TT[30]KM[0.0]HA[0]RE[W+T]".into(), 6.5),
        ("KM[0]HA[0]RE[B+2.5]".into(), 6.5),
        ("KM[0]HA[0]RU[Chinese]RE[B+0.75]".into(), 7.5),
        ("KM[0]KO[7.5]".into(), 7.5),
        ("KM[450]".into(), 4.5),
        ("KM[3.75]".into(), 7.5),
    ];
    for (root, komi) in cases {
        let (setup, warnings) = setup(&root);
        assert_eq!(go_rules(&setup).komi.points(), komi, "{root}");
        assert!(matches!(warnings[..], [Warning::InferredKomi { .. }]), "{root}");
    }
}

#[test]
fn a_komi_of_zero_that_may_be_true_is_believed() {
    let cases = [
        format!("{FOX}KM[0]HA[1]RE[W+R]"),
        format!("{FOX}KM[0]HA[2];AB[pd][dp]"),
        format!("{FOX}KM[0]HA[0];AB[pd][dp]"),
        format!("{FOX}KM[0]HA[0]RE[B+3]"),
        format!("{FOX}KM[0]HA[0]TGV[1]"),
        "AP[GNU Go:3.8]KM[0]HA[0]RE[B+R]".into(),
        "KM[0]HA[0]RU[Chinese]RE[B+2.5]".into(),
    ];
    for root in cases {
        let (setup, warnings) = setup(&root);
        assert_eq!((go_rules(&setup).komi.points(), warnings), (0.0, Vec::new()), "{root}");
    }
}

#[test]
fn a_komi_that_the_player_types_is_believed() {
    let mut study = study(&format!("{FOX}KM[0]HA[0]"));
    study.apply(&Edit::Info("KM".into(), "0".into())).unwrap();
    let saved = record(&sgf::write(study.record()));
    assert_eq!(go_rules(&GameSetup::of(&saved, &mut Vec::new()).unwrap()).komi.points(), 0.0);
}

#[test]
fn the_komi_of_new_terms_is_read_back_as_it_is() {
    for komi in ["3.75", "175", "375"] {
        let (setup, _) = setup(&format!("TGV[1]KM[{komi}]"));
        let read = GameSetup::of(&setup.to_record(), &mut Vec::new()).unwrap();
        assert_eq!(go_rules(&read).komi.to_string(), komi);
    }
}

#[test]
fn a_handicap_of_one_is_kept_without_ha() {
    let (old, _) = setup("HA[1]KM[0.5]");
    assert_eq!(go_rules(&old).handicap, 1);
    let saved = sgf::write(&old.to_record());
    assert_eq!(record(&saved).info("HA"), None);
    assert_eq!(GameSetup::of(&record(&saved), &mut Vec::new()).unwrap(), old);
    assert_eq!(record("[Header]\nHdcp=1,0.5\n[Data]\n").info("HA"), None);
}

#[test]
fn information_is_found_below_the_root_and_under_other_names() {
    let root = "TE[Cup]RD[2020-01-02]HD[２]PB[];SZ[１３]PB[Ann]RU[Chinese]KM[0.5];W[aa];RE[W+R]";
    let (setup, warnings) = setup(root);
    let rules = go_rules(&setup);
    assert_eq!((setup.size.width(), setup.players.black.name.as_str()), (13, "Ann"));
    assert_eq!((rules.rule_set, rules.komi.points(), rules.handicap), (RuleSet::Chinese, 0.5, 2));
    assert_eq!(warnings, []);
    assert_eq!(["EV", "DT", "RE"].map(|name| study(root).info(name)), ["Cup", "2020-01-02", "W+R"]);
    assert_eq!(["B[aa]TE[1]", ";B[aa]TE[1]"].map(|root| study(root).info("EV")), ["", ""]);
}

#[test]
fn information_is_edited_where_it_stands() {
    let mut study = study("TE[Cup];PB[Ann]PW[Bo]");
    for (name, text) in [("EV", ""), ("PB", ""), ("PW", "Cy")] {
        study.apply(&Edit::Info(name.into(), text.into())).unwrap();
    }
    assert_eq!(sgf::write(study.record()), "(;FF[4]CA[UTF-8]\n;PW[Cy])\n");
}

#[test]
fn an_empty_value_is_an_absent_one() {
    assert_eq!(setup("GM[]SZ[ ]KM[]HA[]RU[]PL[]AB[]AE[]"), setup(""));
    assert_eq!(setup("SZ[]SZ[9]").0.size.width(), 9);
}

#[test]
fn a_gm_that_is_no_whole_number_is_passed_over() {
    for root in ["GM[5.5]", "GM[-1]", "GM[Spring cup]"] {
        let (setup, warnings) = setup(root);
        assert!(setup.rules.kind() == GameKind::Go && warnings[0].is_about("GM"), "{root}");
    }
    for root in ["GM[４]", "GM[04]", "GM[Gomoku]"] {
        assert_eq!(setup(root), setup("GM[4]"), "{root}");
    }
}

#[test]
fn old_files_number_the_colours() {
    let turn = |root: &str| study(root).position().turn();
    assert_eq!([turn("PL[2]"), turn("HA[2]AB[aa][bb]PL[1]")], [turn("PL[W]"), turn("PL[B]")]);
}

#[test]
fn gomocup_numbers_the_rules() {
    let cases = [(0, Rule::Freestyle), (1, Rule::Standard), (4, Rule::Renju), (9, Rule::Caro)];
    for (number, rule) in cases {
        let (setup, warnings) = setup(&format!("GM[4]RU[{number}]"));
        assert_eq!((setup.rules, warnings), (rule.into(), Vec::new()));
    }
}

#[test]
fn rules_are_assumed_until_they_are_stated() {
    for root in ["GM[4]", "GM[4]RU[]", "GM[4]RU[house]"] {
        let mut study = study(root);
        assert!(study.assumes_rules(), "{root}");
        study.apply(&Edit::rule(Rule::Renju)).unwrap();
        assert!(!study.assumes_rules() && study.setup().rules.is_renju(), "{root}");
    }
    assert!(!study("GM[4]RU[Freestyle]").assumes_rules() && !study("GM[1]").assumes_rules());
}
