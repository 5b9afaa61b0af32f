//! Adding, switching, renaming, merging and removing players.

use std::fs;

use tengen::app::dialog::library::LibraryInput;
use tengen::app::dialog::players::PlayersInput;
use tengen::app::dialog::profile::ProfileInput;
use tengen::app::{Change, Command, Dialog, DialogInput, Input, PickPurpose};
use tengen::game::{Level, ProfileId};
use tengen::store::library::ResultFilter;

use crate::player::Player;

fn names(player: &Player) -> Vec<String> {
    player.app.ledger().roster().active().map(|it| it.label()).collect()
}

fn edit(player: &mut Player, id: ProfileId, input: ProfileInput) {
    player.run(&[Command::Players]);
    player.send(DialogInput::Players(PlayersInput::Show(id)));
    player.send(DialogInput::Players(PlayersInput::Edit));
    player.send(DialogInput::Profile(input));
}

fn undo(player: &mut Player) {
    player.send(DialogInput::Players(PlayersInput::Undo));
    player.run(&[Command::CloseOverlay]);
}

#[test]
fn each_player_has_their_own_results_choices_and_game() {
    let mut player = Player::with("gomoku.level = 6\ngomoku.size = 17");
    let (first, ann) = (player.app.player(), player.add("Ann"));
    player.play("h8");
    player.await_reply();

    player.send(Input::SwitchTo(ann));
    assert!(player.stones().is_empty() && player.level() == "3 · Casual");
    player.relaunch();
    player.send(Input::SwitchTo(first));
    player.wait_until(|it| it.stones().len() == 2);

    player.send(Input::SwitchTo(ann));
    player.send(Change::Level(Level::WEAKEST));
    player.resign_after("h8");
    player.relaunch();
    assert_eq!([player.standing(first).0, player.own_standing().0], [[0; 3], [0, 0, 1]]);
    player.send(Input::SwitchTo(first));
    assert!(player.level() == "6 · Skilled" && player.table().setup().size.width() == 17);
    player.send(Input::SwitchTo(ann));
    assert_eq!(player.level(), "1 · Playful");
}

#[test]
fn each_player_has_their_own_progress_and_a_merge_joins_them_until_it_is_undone() {
    let mut player = Player::with("");
    let first = player.app.player();
    let ann = player.add("Ann");
    player.quit();
    fs::write(player.path("progress.json"), r#"{"solved": ["lesson-gomoku"]}"#).unwrap();
    player.relaunch();
    player.resign_after("h8");
    player.send(Input::SwitchTo(ann));
    assert!(player.app.offers_lesson());

    edit(&mut player, first, ProfileInput::Merge);
    player.send(DialogInput::Pick(Some(ann)));
    assert!(names(&player) == ["Ann"] && player.own_standing().0 == [0, 0, 1]);
    assert!(!player.app.offers_lesson());
    undo(&mut player);
    player.relaunch();
    assert!(names(&player) == ["You", "Ann"] && player.own_standing() == ([0; 3], None));
    assert!(player.app.offers_lesson() && player.standing(first).0 == [0, 0, 1]);
}

#[test]
fn renaming_keeps_the_results_and_reaches_the_board() {
    let mut player = Player::with("players.name = 'Ann'");
    player.beat_computer("");
    player.start_new_game();
    let id = player.app.player();
    edit(&mut player, id, ProfileInput::Name(" P[1]\\\n".into()));
    player.run(&[Command::Confirm]);
    assert_eq!(player.table().setup().players.black.name, "P[1]\\");
    player.relaunch();
    assert!(names(&player) == ["P[1]\\"] && player.own_standing().0 == [1, 0, 0]);
}

#[test]
fn a_name_must_be_new_and_short() {
    let mut player = Player::with("");
    player.add("Ann");
    player.run(&[Command::Players, Command::AddPlayer]);
    for (name, remark) in [
        (" ", "Type a name"),
        ("ANN ", "Another player has that name"),
        ("you", "Another player has that name"),
        (&"x".repeat(33), "A name has at most 32 characters"),
    ] {
        player.send(DialogInput::Profile(ProfileInput::Name(name.into())));
        player.run(&[Command::Confirm]);
        assert!(matches!(player.dialog(), Some(Dialog::Profile(it)) if it.remark() == remark));
    }
}

#[test]
fn removing_the_player_at_the_window_seats_another_and_can_be_undone() {
    let mut player = Player::with("players.name = 'Ann'");
    let (ann, bo) = (player.app.player(), player.add("Bo"));
    player.resign_after("h8");
    edit(&mut player, ann, ProfileInput::Remove);
    assert!(names(&player) == ["Bo"] && player.table().setup().players.black.profile == Some(bo));
    undo(&mut player);
    assert!(names(&player) == ["Ann", "Bo"] && player.standing(ann).0 == [0, 0, 1]);

    edit(&mut player, ann, ProfileInput::Remove);
    player.relaunch();
    let namesake = player.add("Ann");
    player.send(Input::SwitchTo(namesake));
    player.run(&[Command::Players]);
    player.send(DialogInput::Players(PlayersInput::Restore(ann)));
    player.relaunch();
    assert!(names(&player) == ["Ann", "Bo", "Ann"] && player.app.player() == namesake);
}

#[test]
fn another_name_in_the_settings_is_another_player() {
    let mut player = Player::with("players.name = 'Ann'");
    player.beat_computer("");
    for (name, wins) in [("Bo", 0), ("ann", 1)] {
        player.quit();
        fs::write(player.path("settings.toml"), format!("players.name = '{name}'")).unwrap();
        player.relaunch();
        assert!(names(&player) == ["Ann", "Bo"] && player.own_standing().0 == [wins, 0, 0]);
    }
}

#[test]
fn the_results_outlast_a_damaged_roster_and_a_lost_log() {
    let mut player = Player::with("");
    let ann = player.add("Ann");
    player.resign_after("h8");
    player.send(Input::SwitchTo(ann));
    player.resign_after("h8");
    player.quit();
    fs::write(player.path("progress.json"), r#"{"solved": ["first"]}"#).unwrap();
    fs::write(player.path(&format!("progress-{ann}.json")), r#"{"solved": ["ann"]}"#).unwrap();
    fs::write(player.path("players.json"), "{\"players\": [{").unwrap();
    player.relaunch();
    assert!(player.app.progress().solved.contains("ann"));
    assert!(player.notice().contains("players.damaged-1.json"));
    assert!(names(&player) == ["Ann", "Player 2"] && player.own_standing().0 == [0, 0, 1]);

    player.quit();
    fs::remove_file(player.path("results.jsonl")).unwrap();
    player.relaunch();
    assert_eq!(player.app.ledger().history().games().len(), 2);
}

#[test]
fn the_library_knows_whose_each_game_is() {
    let mut player = Player::with("");
    let (first, ann) = (player.app.player(), player.add("Ann"));
    player.beat_computer("");
    player.send(Input::SwitchTo(ann));
    player.resign_after("h8");
    player.finish_writing();
    fs::write(player.path("games/theirs.sgf"), "(;GM[4]TGV[1]TGLEVELW[3]RE[W+R];B[hh])").unwrap();
    player.open_library();
    let owners =
        |it: &Player| Vec::from_iter(it.library().unwrap().found().map(|it| it.owners.black));
    assert_eq!(owners(&player).len(), 3);

    player.send(DialogInput::Library(LibraryInput::FilterResult(ResultFilter::Lost)));
    assert_eq!(owners(&player), [Some(ann)]);
    player.send(DialogInput::Library(LibraryInput::FilterResult(ResultFilter::Any)));
    player.send(DialogInput::AskPlayer(PickPurpose::LibraryFilter));
    player.send(DialogInput::Pick(Some(first)));
    assert_eq!(owners(&player), [Some(first)]);
}
