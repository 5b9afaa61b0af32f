//! A game's file is replaced only by something derived from it. Otherwise both are kept.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use tempfile::{TempDir, tempdir};
use tengen::formats;
use tengen::game::{Action, Activity, Edit, Table};
use tengen::store::library::{self, Deleted};
use tengen::store::{Found, Home, OpenDocument, OpenMode, Problem, Report, SaveError, Store};

use crate::support::point;

fn open(folder: &TempDir) -> (Store, Found) {
    Store::open(Home::at(folder.path()), || ())
}

fn play(game: &mut OpenDocument, moves: &str) {
    let Activity::Play(table) = &mut game.activity else { panic!("it is being studied") };
    let place = |name| table.apply(table.to_move(), Action::Place(point(name))).unwrap();
    let events: Vec<_> = moves.split(' ').flat_map(place).collect();
    game.note_play(&events);
}

fn game_with(moves: &str) -> OpenDocument {
    let mut game = OpenDocument::new(Activity::Play(Table::default()));
    play(&mut game, moves);
    game
}

fn reports(store: &Store) -> Vec<Report> {
    store.until_written()();
    std::iter::from_fn(|| store.take_report()).collect()
}

fn keep(store: &Store, game: &mut OpenDocument) -> PathBuf {
    store.keep(game);
    store.until_written()();
    store.home().game(&game.id())
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn library(store: &Store) -> Vec<String> {
    library::list(&store.home().games()).unwrap().iter().map(|file| text(&file.path)).collect()
}

/// As another program might, and with the file's date as it was.
fn add_comment(path: &Path) {
    let date = fs::metadata(path).unwrap().modified().unwrap();
    fs::write(path, text(path).replace("B[hh]", "B[hh]C[theirs]")).unwrap();
    set_date(path, date);
}

fn set_date(path: &Path, date: SystemTime) {
    fs::File::options().write(true).open(path).unwrap().set_modified(date).unwrap();
}

#[test]
fn a_stale_twin_does_not_replace_the_game_that_went_on() {
    let folder = tempdir().unwrap();
    let (store, _) = open(&folder);
    let mut twin = game_with("h8 a1");
    let path = keep(&store, &mut twin);
    let mut resumed = OpenDocument::open_kept(&path, OpenMode::Resume).unwrap().game;
    play(&mut resumed, "i8 a2 j8 a3 k8 a4 l8");
    assert_eq!((keep(&store, &mut resumed), reports(&store).len()), (path.clone(), 0));

    for name in ["o15", "o14"] {
        play(&mut twin, name);
        assert_ne!(keep(&store, &mut twin), path);
    }
    assert!(matches!(&reports(&store)[..], [Report::Found(Problem::Conflict { .. })]));
    assert!(text(&path).contains("RE[B+]") && library(&store).len() == 2);
}

#[test]
fn a_comment_from_elsewhere_outlives_the_next_write_and_a_restart() {
    for is_changed in [false, true] {
        let folder = tempdir().unwrap();
        let (store, _) = open(&folder);
        let mut game = game_with("h8");
        let path = keep(&store, &mut game);
        store.save_current(&game);
        drop(store);
        if is_changed {
            add_comment(&path);
        }
        let (store, found) = open(&folder);
        let mut game = found.game.unwrap();
        play(&mut game, "a15");
        assert!(text(&keep(&store, &mut game)).contains("W[aa]"));
        assert_eq!(text(&path).contains("C[theirs]"), is_changed);
        assert_eq!(library(&store).len(), if is_changed { 2 } else { 1 });
    }
}

#[test]
fn a_file_that_a_game_has_never_read_is_replaced_only_if_the_game_has_all_of_it() {
    for (moves, files) in [("h8 a1 i8", 1), ("h8", 2), ("h8 a2 i8", 2)] {
        let folder = tempdir().unwrap();
        let (store, _) = open(&folder);
        let mut first = game_with("h8 a1");
        keep(&store, &mut first);
        keep(&store, &mut OpenDocument::with_id(game_with(moves).activity, first.id()));
        assert_eq!(library(&store).len(), files, "{moves}");
    }
}

#[test]
fn a_current_game_that_was_changed_elsewhere_moves_to_the_library() {
    let folder = tempdir().unwrap();
    let (store, _) = open(&folder);
    let mut game = game_with("h8");
    store.save_current(&game);
    store.until_written()();
    add_comment(&store.home().current());
    play(&mut game, "a15");
    store.save_current(&game);
    assert!(matches!(&reports(&store)[..], [Report::Found(Problem::Conflict { .. })]));
    assert!(matches!(&library(&store)[..], [theirs] if theirs.contains("C[theirs]")));
    assert!(text(&store.home().current()).contains("W[aa]"));
}

#[test]
fn save_knows_its_file_by_its_contents_even_after_a_restart() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("mine.sgf");
    let (store, _) = open(&folder);
    let mut game = game_with("h8");
    for name in ["a1", "a2"] {
        play(&mut game, name);
        store.save_as(&mut game, path.clone());
    }
    store.save_current(&game);
    assert!(matches!(&reports(&store)[..], [Report::Saved(_, Ok(_)), Report::Saved(_, Ok(_))]));
    drop(store);

    let (store, found) = open(&folder);
    let mut game = found.game.unwrap();
    assert_eq!(game.save_path(), Some(&*path));
    add_comment(&path);
    store.save_as(&mut game, path.clone());
    assert!(matches!(&reports(&store)[..], [Report::Saved(_, Err(SaveError::Conflict))]));
    assert!(text(&path).contains("C[theirs]"));
}

#[test]
fn a_current_game_of_a_later_version_is_kept_unchanged_and_not_resumed() {
    let later = "(;GM[4]TGV[2]RU[Pente]TGID[later];B[hh])";
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("current.sgf"), later).unwrap();
    let (store, found) = open(&folder);
    assert!(found.game.is_none() && matches!(found.problems[..], [Problem::LaterVersion]));
    assert_eq!(library(&store), [later]);

    let path = library::list(&store.home().games()).unwrap().remove(0).path;
    let opened = OpenDocument::open_kept(&path, OpenMode::Resume).unwrap();
    assert!(opened.game.activity.study().is_some_and(|study| !study.is_played()));
    assert!(opened.warnings.iter().any(|it| it.to_string().contains("later version")));
}

#[test]
fn a_failed_write_is_tried_again_with_no_further_change() {
    let folder = tempdir().unwrap();
    let (wake, woken) = mpsc::channel();
    let (store, _) = Store::open(Home::at(folder.path()), move || _ = wake.send(()));
    fs::create_dir(store.home().current()).unwrap();
    store.save_current(&game_with("h8"));
    assert!(matches!(&reports(&store)[..], [Report::CannotSave(_), Report::Unsaved(Some(_))]));

    woken.try_iter().for_each(drop);
    fs::remove_dir(store.home().current()).unwrap();
    woken.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(matches!(store.take_report(), Some(Report::Unsaved(None))));
    assert!(text(&store.home().current()).contains("B[hh]"));
}

#[test]
fn a_collection_that_outgrows_the_limit_is_not_written_but_its_edits_are_kept() {
    // Each byte takes three in UTF-8.
    let comment = vec![0x80; formats::MAX_BYTES as usize / 3 + 1];
    let original = [b"(;CA[windows-1252]GN[One])(;GN[Two]C[", &comment[..], b"])"].concat();
    let folder = tempdir().unwrap();
    let path = folder.path().join("large.sgf");
    fs::write(&path, &original).unwrap();
    let (store, _) = open(&folder);
    let mut game = OpenDocument::open(&path, OpenMode::Replay, None).unwrap().game;
    let Activity::Study(study) = &mut game.activity else { panic!("it is being played") };
    study.apply(&Edit::Comment("mine".into())).unwrap();

    store.save_as(&mut game, path.clone());
    store.save_current(&game);
    let kept = keep(&store, &mut game);
    let [Report::Saved(_, Err(SaveError::Io(error)))] = &reports(&store)[..] else { panic!() };
    assert!(error.to_string().contains("64 MiB") && fs::read(&path).unwrap() == original);
    assert!(text(&kept).contains("C[mine]"));
    drop(store);
    let resumed = open(&folder).1.game.unwrap();
    assert_eq!(
        (resumed.activity.study().unwrap().comment(), resumed.path()),
        ("mine".into(), None)
    );
}

#[test]
fn a_deletion_can_be_undone_after_another_copy_has_started() {
    let folder = tempdir().unwrap();
    let path = keep(&open(&folder).0, &mut game_with("h8"));
    let abandoned = path.with_file_name(".tengen-abandoned");
    fs::write(&abandoned, "").unwrap();
    [&path, &abandoned].into_iter().for_each(|it| set_date(it, SystemTime::UNIX_EPOCH));
    let deleted = Deleted::new(&path).unwrap();
    drop(open(&folder));
    deleted.restore().unwrap();
    assert!(text(&path).contains("B[hh]") && !abandoned.exists());
}

#[test]
fn a_file_from_beyond_the_calendar_is_listed_with_no_date() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    fs::write(&path, "(;GM[4];B[hh])").unwrap();
    for seconds in [1 << 42, 1 << 62] {
        let modified = SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds));
        let Some(modified) = modified else { continue };
        let summary = library::File { path: path.clone(), modified }.read().summary.unwrap();
        assert_eq!((summary.moves, summary.date), (1, String::new()));
    }
}
