//! The files between runs: nothing is lost, and nothing stops the next start.

use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::{TempDir, tempdir};
use tengen::board::Stone;
use tengen::game::{Action, Activity, Phase, Table};
use tengen::paint::StoneStyle;
use tengen::store::settings::{Background, File, Settings, Theme, UndoLimit};
use tengen::store::{Advance, Found, Home, OpenDocument, Problem, Report, Store};

use crate::support;
use crate::support::point;

const SETTINGS_V1: &str = include_str!("../fixtures/v1/settings.toml");
const GAME_V1: &str = include_str!("../fixtures/v1/current.sgf");
const PROGRESS_V1: &str = include_str!("../fixtures/v1/progress.json");

fn home_with(name: &str, bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

fn open(folder: &TempDir) -> (Store, Found) {
    Store::open(Home::at(folder.path()), || ())
}

fn text(folder: &TempDir, name: impl AsRef<Path>) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn game_with(name: &str) -> OpenDocument {
    let mut table = Table::default();
    table.apply(table.to_move(), Action::Place(point(name))).unwrap();
    OpenDocument::new(Activity::Play(table))
}

#[test]
fn version_1_settings_open_whole_and_are_written_the_same() {
    let (settings, bad_keys) = File::parse(SETTINGS_V1.as_bytes()).settings();
    assert_eq!(bad_keys, [""; 0]);
    assert_eq!((settings.gomoku.size.get(), settings.undo_limit), (17, UndoLimit::Three));
    // Keys that came later stand among those of version 1.
    let written = File::default().updated(&Settings::default(), &settings);
    let mut lines = written.lines();
    assert_eq!(SETTINGS_V1.lines().find(|old| !lines.any(|line| line == *old)), None);
}

#[test]
fn engines_are_read_as_people_write_them_and_a_bad_entry_is_kept() {
    let text = "[[Engines]]\nPath = 'bin/pbrain-one'\nmine = 1\n\
                [[Engines]]\nname = 'no path'\n\
                [[Engines]]\npath = 'two'\narguments = '-x \"a b\"'\nseconds = 0\n";
    let (old, bad_keys) = File::parse(text.as_bytes()).settings();
    let read: Vec<_> =
        old.engines.iter().map(|it| (&*it.name, it.arguments.len(), it.seconds)).collect();
    assert_eq!((read, bad_keys), (vec![("one", 0, 2), ("two", 2, 2)], vec!["engines".into()]));

    let (slow, bad_keys) = File::parse(b"[[engines]]\npath = 'a'\nseconds = 'many'").settings();
    assert_eq!((slow.engines[0].seconds, bad_keys), (2, vec!["engines".into()]));

    let mut new = old.clone();
    new.engines[0].name = "a\" ]] b".into();
    new.engines.pop();
    let written = File::parse(text.as_bytes()).updated(&old, &new);
    assert_eq!(File::parse(written.as_bytes()).settings().0, new);
    assert!(written.contains("mine = 1") && written.contains("no path"), "{written}");
}

#[test]
fn a_version_1_game_opens_whole_and_is_written_the_same() {
    let folder = home_with("current.sgf", GAME_V1);
    let (store, found) = open(&folder);
    let mut game = found.game.unwrap();
    let table = game.activity.table().unwrap();
    assert_eq!((table.phase(), table.setup().rules.name()), (Phase::Paused, "Renju"));
    assert_eq!(table.setup().players.black.name, "Left [seat]");
    assert_eq!(table.setup().opponent(), Some(Stone::White));
    assert_eq!(table.clock(Stone::Black).left(), Some(Duration::from_millis(590_500)));
    assert!(table.can_redo() && table.position().moves().len() == 2);

    store.keep(&mut game);
    drop(store);
    assert_eq!(text(&folder, "games/2026-12-25-090000-0a1b2c.sgf"), GAME_V1);
}

#[test]
fn a_version_1_game_of_go_resumes_in_mid_count_and_is_written_the_same() {
    let text = include_str!("../fixtures/v1/counting.sgf");
    let table = support::load(text);
    assert_eq!((table.phase(), table.scoring().unwrap().dead.len()), (Phase::Scoring, 1));
    assert_eq!(table.clock(Stone::White).overtime(), Some(2));
    assert_eq!(support::saved(&table), text);
}

#[test]
fn settings_are_read_as_people_type_them() {
    let expected =
        File::parse(b"theme = 'light'\nsound = false\nundo_limit = '3'\n[gomoku]\nsize = 19")
            .settings()
            .0;
    assert_ne!(expected, Settings::default());
    let spellings = [
        "\u{feff}theme = \"LIGHT\"\r\nsound = \"No\"\r\nundo_limit = 3\r\n[gomoku]\r\nsize = \" 19 \"\r\n",
        "Theme = Light # mine\nsound = False\nundo-limit = 3\n\n[Gomoku]\n  size = 19.0",
        "theme\u{a0}=\u{a0}'light'\n\u{a0}\nsound\u{a0}= false\nundo_limit = 3\n\u{a0}[gomoku]\nsize = 19\u{a0}",
        "theme＝ｌｉｇｈｔ\nsound = ‘off’\nundo_limit\u{3000}= ３\n［gomoku］\nsize = １９",
        "theme = “light”\rsound = off\rundo_limit = 3\rgomoku.size = 19",
    ];
    for text in spellings {
        let file = File::parse(text.as_bytes());
        assert_eq!(file.settings(), (expected.clone(), vec![]), "{text}");
        assert!(!file.is_damaged(), "{text}");
    }
}

#[test]
fn one_bad_value_is_reset_alone_and_named() {
    for bad in ["99", "-1", "\"big\"", "[15]", "1e99", "", "fifteen please"] {
        let text = format!("theme = 'light'\n[gomoku]\nsize = {bad}\nlevel = 7\n");
        let (settings, bad_keys) = File::parse(text.as_bytes()).settings();
        assert_eq!(bad_keys, ["gomoku.size"], "{bad}");
        assert_eq!(
            (settings.theme, settings.gomoku.size.get(), settings.gomoku.seating.level.number()),
            (Theme::Light, 15, 7)
        );
    }
}

#[test]
fn a_mistyped_header_sends_no_key_to_another_table() {
    let levels = |header: &str| {
        let text = format!("[gomoku]\nsize = 17\n{header}\nlevel = 7\n[board]\nstones = 'flat'");
        let file = File::parse(text.as_bytes());
        let (settings, _) = file.settings();
        assert!(file.is_damaged(), "{header}");
        assert_eq!((settings.gomoku.size.get(), settings.board.stones), (17, StoneStyle::Flat));
        [settings.gomoku.seating.level.number(), settings.go.seating.level.number()]
    };
    for header in ["[go", "go]", "[go]]", "[[go]", "[Go # mine", "[go}", "go", "【go】", "(go)"] {
        assert_eq!(levels(header), [3, 7], "{header}");
    }
    for header in ["[", "[g o]", "[go] and so on", "[goo", "goo]", "[go = 1", "[gomoku.size]"] {
        assert_eq!(levels(header), [3, 3], "{header}");
    }
}

#[test]
fn a_table_or_an_engine_that_is_begun_badly_keeps_its_own_keys() {
    let text = "[go]\nsize = 9\n[gomoku]\n[go]\nlevel = 7\n\
                [[engines]]\npath = 'one'\n[[engines]\npath = 'two'\nseconds = 9";
    let (settings, _) = File::parse(text.as_bytes()).settings();
    assert_eq!((settings.go.size.get(), settings.go.seating.level.number()), (9, 7));
    assert_eq!(settings.gomoku.seating.level.number(), 3);
    let engines: Vec<_> = settings.engines.iter().map(|it| (&*it.name, it.seconds)).collect();
    assert_eq!(engines, [("one", 2), ("two", 9)]);
}

#[test]
fn a_value_that_is_never_closed_takes_no_later_line_with_it() {
    for value in ["\"\"\"x", "'''x", "[1,", "[\n'a',\n'b' 'c'\n]", "{ a = 1,", "\"x"] {
        let text = format!(
            "mine = {value}\nsound = false\n[go]\nsize = 9\n\
             [[engines]]\npath = 'one'\narguments = [\n'a',\n'b',\n]"
        );
        let (settings, _) = File::parse(text.as_bytes()).settings();
        let found = (settings.sound, settings.go.size.get(), settings.engines[0].arguments.len());
        assert_eq!(found, (false, 9, 2), "{value}");
    }
}

#[test]
fn a_value_in_place_of_a_table_is_named() {
    assert_eq!(File::parse(b"board = 5").settings().1, ["board"]);
}

#[test]
fn a_rewrite_keeps_comments_unknown_keys_and_edits_made_meanwhile() {
    let folder = home_with(
        "settings.toml",
        "version = 9\n# mine\nfuture = [1]\n[board]\nbackground = 'cream' # pale\n",
    );
    let (store, found) = open(&folder);
    fs::write(
        folder.path().join("settings.toml"),
        format!("sound = false\n{}", text(&folder, "settings.toml")),
    )
    .unwrap();
    let mut settings = found.settings;
    settings.board.background = Background::Slate;
    store.save_settings(&settings);
    drop(store);

    let written = text(&folder, "settings.toml");
    for kept in
        ["version = 9", "# mine\nfuture = [1]", "background = \"slate\" # pale", "sound = false"]
    {
        assert!(written.contains(kept), "{kept} in {written}");
    }
}

#[test]
fn a_damaged_file_is_kept_under_another_name_and_reported_once() {
    let cases = [
        ("settings.toml", "settings.damaged-1.toml", &b"theme = 'light'\n\0\0\0\0"[..]),
        ("settings.toml", "settings.damaged-1.toml", b"\xff\x00\x80["),
        ("current.sgf", "current.damaged-1.sgf", b"\0\0\0\0"),
        ("current.sgf", "current.damaged-1.sgf", b""),
        ("current.sgf", "current.damaged-1.sgf", b"(;GM[4]SZ[99])"),
    ];
    for (name, kept, bytes) in cases {
        let folder = home_with(name, bytes);
        assert!(matches!(open(&folder).1.problems[..], [Problem::Damaged { .. }]), "{bytes:?}");
        assert_eq!(fs::read(folder.path().join(kept)).unwrap(), bytes);
        assert!(open(&folder).1.problems.is_empty(), "{bytes:?}");
    }
}

#[test]
fn a_game_cut_short_resumes_as_far_as_it_goes() {
    let folder = home_with("current.sgf", &GAME_V1[..GAME_V1.find("W[jh]").unwrap() + 3]);
    let found = open(&folder).1;
    assert_eq!(found.game.unwrap().activity.table().unwrap().position().moves().len(), 1);
    assert!(matches!(found.problems[..], [Problem::Damaged { .. }]));
}

#[test]
fn a_second_copy_saves_beside_the_first() {
    let folder = tempdir().unwrap();
    let (first, _) = open(&folder);
    let (second, found) = open(&folder);
    assert!(matches!(found.problems[..], [Problem::SecondCopy]));
    let game = game_with("a15");
    first.save_current(&game_with("h8"));
    drop(first);
    second.save_current(&game);
    drop(second);

    assert!(text(&folder, "current.sgf").contains("B[hh]"));
    assert!(text(&folder, format!("games/{}.sgf", game.id().as_str())).contains("B[aa]"));
}

#[test]
fn a_replaced_game_is_safe_before_current_moves_on() {
    const STRAY: &str = "2026-12-25-090000-0a1b2c.sgf";
    for can_go_beside in [true, false] {
        let folder = home_with("current.sgf", GAME_V1);
        fs::write(folder.path().join("games"), "in the way").unwrap();
        if !can_go_beside {
            fs::create_dir(folder.path().join(STRAY)).unwrap();
        }
        let (wake, woken) = std::sync::mpsc::channel();
        let (store, found) = Store::open(Home::at(folder.path()), move || _ = wake.send(()));
        store.keep(&mut found.game.unwrap());
        store.save_current(&game_with("a15"));
        woken.recv().unwrap();
        match store.take_report().unwrap() {
            Report::Found(Problem::OutsideLibrary(_)) => assert!(can_go_beside),
            report => assert!(!can_go_beside && matches!(report, Report::CannotSave(_))),
        }
        drop(store);

        assert_eq!(text(&folder, if can_go_beside { STRAY } else { "current.sgf" }), GAME_V1);
        assert_eq!(text(&folder, "current.sgf").contains("B[aa]"), can_go_beside);
    }
}

#[test]
fn an_id_from_a_file_cannot_name_a_path() {
    let folder = home_with("current.sgf", "(;GM[4]TGID[../settings];B[hh])");
    let game = open(&folder).1.game.unwrap();
    assert!(!game.id().as_str().contains("settings"));
}

#[test]
fn progress_keeps_what_another_copy_or_a_later_version_wrote() {
    let folder = home_with("progress.json", PROGRESS_V1);
    let ((mut first, _), (second, _)) = (open(&folder), open(&folder));
    let path = folder.path().join("progress.json");
    let mistake = &first.read_progress(&path).0.mistakes["0123456789abcdef"];
    assert_eq!((mistake.due.to_string().as_str(), mistake.streak), ("2026-02-01", 2));
    for (store, id) in [(first, "a"), (second, "b")] {
        store.save_progress(path.clone(), Advance::Solved(id.into()));
    }
    let expected = PROGRESS_V1.replace("\"lesson-go\"", "\"a\",\n    \"b\",\n    \"lesson-go\"");
    assert_eq!(text(&folder, "progress.json"), expected.trim_end());
}

#[test]
fn damaged_progress_is_set_aside() {
    let folder = home_with("progress.json", &PROGRESS_V1[..90]);
    let (_, problems) = open(&folder).0.read_progress(&folder.path().join("progress.json"));
    assert!(matches!(problems[..], [Problem::Damaged { .. }]));
    assert_eq!(text(&folder, "progress.damaged-1.json"), PROGRESS_V1[..90]);
}

#[test]
fn settings_that_were_mistyped_meanwhile_are_kept_before_a_rewrite() {
    let folder = home_with("settings.toml", "sound = true");
    let (store, found) = open(&folder);
    fs::write(folder.path().join("settings.toml"), "[board").unwrap();
    store.save_settings(&Settings { sound: false, ..found.settings });
    store.until_written()();
    assert_eq!(text(&folder, "settings.damaged-1.toml"), "[board");
    assert!(text(&folder, "settings.toml").contains("sound = false"));
}
