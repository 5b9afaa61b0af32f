//! Which games count, and what they do to a rating.

use std::fs;

use tengen::app::dialog::players::PlayersInput;
use tengen::app::dialog::profile::ProfileInput;
use tengen::app::dialog::question::Question;
use tengen::app::{Change, Command, Dialog, DialogInput, Input, banner};
use tengen::game::{Level, Rules};
use tengen::rating::{Pool, Scale, Unrated};

use crate::player::{FRIENDS, Player};

fn rating_of(level: u8) -> f64 {
    Scale::of(Pool::Gomoku).rating_of(Level::new(level).unwrap())
}

#[test]
fn a_first_win_gives_a_rating_and_a_rung_and_both_outlast_a_restart() {
    let mut player = Player::with("");
    player.beat_computer("");
    let (standing, card) = (player.own_standing(), banner::of(&player.app).card);
    assert!(standing.0 == [1, 0, 0] && (rating_of(3)..rating_of(5)).contains(&standing.1.unwrap()));
    assert_eq!((card.remark.as_str(), card.ladder), ("Your first win against level 3", Some(3)));
    assert!(card.ratings[0].rating.is_provisional() && card.ratings[0].change.is_none());

    player.relaunch();
    assert_eq!((player.own_standing(), banner::of(&player.app).card), (standing, card));
    player.beat_computer("");
    let card = banner::of(&player.app).card;
    assert!(card.remark.is_empty() && card.ratings[0].change > Some(0));
}

#[test]
fn a_level_that_is_changed_before_the_last_move_makes_the_game_unrated_at_once() {
    let mut player = Player::with("");
    player.near_a_win("");
    player.send(Change::Level(Level::STRONGEST));
    assert_eq!(player.notice(), "Unrated: the level was changed");
    player.relaunch();
    player.play("l8");
    assert_eq!(player.own_standing(), ([1, 0, 0], None));
    assert_eq!(banner::of(&player.app).card.ladder, Some(0));
}

#[test]
fn a_level_that_is_changed_before_the_first_move_does_not() {
    let mut player = Player::with("");
    player.send(Change::Level(Level::LADDER[4]));
    player.resign_after("h8");
    assert!(player.own_standing().1.is_some());
}

#[test]
fn an_undo_or_a_hint_makes_the_game_unrated_at_once() {
    for (command, cause) in [(Command::Undo, Unrated::Undo), (Command::Hint, Unrated::Help)] {
        let mut player = Player::with("");
        player.near_a_win("");
        assert_eq!(player.app.results().unrated(), None);
        player.run(&[command]);
        assert_eq!(player.app.results().unrated(), Some(cause));
        player.run(&[Command::Resign, Command::BlackResigns]);
        assert_eq!(player.own_standing(), ([0, 0, 1], None));
    }
}

#[test]
fn undoing_a_resignation_leaves_the_loss() {
    let mut player = Player::with("");
    player.near_a_win("");
    player.run(&[Command::Resign, Command::BlackResigns]);
    let after_loss = player.own_standing();
    player.run(&[Command::Undo]);
    assert_eq!(player.notice(), "The first result stands. From here the game is unrated.");
    player.play("l8");
    assert_eq!(banner::of(&player.app).card.remark, "Only the first result counts");
    player.relaunch();
    assert!(after_loss.0 == [0, 0, 1] && player.own_standing() == after_loss);
}

#[test]
fn a_saved_game_counts_once_however_often_it_is_finished() {
    let mut player = Player::with("");
    player.near_a_win("");
    let saved = fs::read(player.path("current.sgf")).unwrap();
    for _ in 0..2 {
        player.start_new_game();
        player.open(&saved);
        player.play("l8");
        assert_eq!(player.app.status(), "You win");
    }
    assert_eq!(player.own_standing(), ([1, 0, 0], None), "a copy is as good as an undo");
}

#[test]
fn a_pasted_game_does_not_count_even_after_a_restart() {
    let mut player = Player::with("");
    player.send(Input::Pasted(
        "(;GM[4]TGV[1]TGLEVELW[10];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag])".into(),
    ));
    player.wait_until(|it| it.app.mode().study().is_some());
    player.relaunch();
    player.run(&[Command::ToggleStudy]);
    player.play("l8");
    assert!(player.app.status() == "You win" && player.app.ledger().history().games().is_empty());
}

#[test]
fn trying_the_position_out_in_a_copy_is_help() {
    for commands in [&[Command::PlayOn, Command::Confirm][..], &[Command::EditCopy]] {
        let mut player = Player::with("");
        player.near_a_win("");
        player.run(commands);
        player.run(&[Command::BringBack]);
        assert_eq!(player.app.results().unrated(), Some(Unrated::Help));
    }
}

#[test]
fn a_game_from_another_machine_never_counts() {
    let moves = ";B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag]";
    for ids in ["TGGAME[theirs]TGPLAYERB[abc]", ""] {
        let mut player = Player::opening(&format!("(;GM[4]TGV[1]{ids}TGLEVELW[9]{moves})"));
        player.play("l8");
        assert_eq!(player.app.status(), "You win");
        assert!(player.app.ledger().history().games().is_empty());
    }
}

#[test]
fn an_ending_that_a_crash_kept_from_the_log_is_logged_at_the_next_launch() {
    let mut player = Player::with("");
    player.beat_computer("");
    player.quit();
    fs::write(player.path("results.jsonl"), "{\"imported\":{\"version\":1}}\n{\"result\":{\"id")
        .unwrap();
    for _ in 0..2 {
        player.relaunch();
        assert_eq!((player.own_standing().0, player.app.ledger().bad_lines()), ([1, 0, 0], 1));
    }
}

#[test]
fn two_running_copies_keep_each_others_players_and_results() {
    let mut first = Player::with("");
    first.finish_writing();
    let mut second = first.beside();
    let ann = second.add("Ann");
    second.send(Input::SwitchTo(ann));
    for player in [&mut first, &mut second] {
        player.resign_after("h8");
        player.finish_writing();
    }
    first.run(&[Command::Players]);
    first.wait_until(|it| it.app.ledger().history().games().len() == 2);
    assert_eq!([first.own_standing().0, first.standing(ann).0], [[0, 0, 1]; 2]);

    // The later of two renamings holds, in both copies.
    let rename = |player: &mut Player, name: &str| {
        player.run(&[Command::Play, Command::Players]);
        player.send(DialogInput::Players(PlayersInput::Show(ann)));
        player.send(DialogInput::Players(PlayersInput::Edit));
        player.send(DialogInput::Profile(ProfileInput::Name(name.into())));
        player.run(&[Command::Confirm]);
        player.finish_writing();
        player.wait_until(|it| !it.app.ledger().is_loading());
    };
    rename(&mut first, "Anna");
    rename(&mut second, "Annie");
    first.run(&[Command::Play, Command::Players]);
    first.wait_until(|it| it.app.ledger().roster().named("Annie").is_some());
}

#[test]
fn renju_and_go_have_ratings_of_their_own_and_a_handicap_is_allowed_for() {
    let rating_after_loss = |settings: &str, point, pool| {
        let mut player = Player::with(settings);
        player.await_reply();
        player.resign_after(point);
        assert_eq!(player.own_standing().0, [0; 3]);
        let career = player.app.ledger().history().career(player.app.player(), pool).unwrap();
        career.rating(player.app.today()).unwrap().points()
    };
    rating_after_loss("gomoku.rules = 'renju'", "h8", Pool::Renju);
    let go = |stones| format!("game = 'go'\n[go]\nsize = 9\nlevel = 6\nhandicap = {stones}");
    let [even, with_stones] = [0, 3].map(|it| rating_after_loss(&go(it), "A1", Pool::Go));
    assert!(with_stones < even - 100.0, "{with_stones} and {even}");
}

#[test]
fn the_old_adaptive_setting_is_match_me_which_falls_even_after_a_loss_with_undos() {
    let mut player = Player::with("gomoku.adaptive = true");
    let first = player.table().setup().level();
    player.play("h8");
    player.run(&[Command::Undo]);
    player.resign_after("h8");
    player.run(&[Command::Rematch]);
    assert!(player.table().setup().level() < first && player.own_standing().1.is_none());

    player.send(Change::Level(Level::LADDER[6]));
    player.start_new_game();
    assert_eq!(player.level(), "7 · Strong");
}

#[test]
fn match_me_gives_stones_to_someone_below_level_1() {
    let mut player = Player::with("game = 'go'\n[go]\nsize = 9\nlevel = 1");
    for _ in 0..3 {
        player.await_reply();
        player.resign_after("A1");
        player.run(&[Command::MatchMe]);
    }
    let setup = player.table().setup();
    assert!(
        setup.level() == Some(Level::WEAKEST)
            && matches!(setup.rules, Rules::Go(it) if it.handicap >= 2)
    );
}

#[test]
fn the_short_review_names_the_worst_error_and_logs_the_accuracy() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 h9 i8 i9 j7 j9 c13 m13 g8 m3 f8 e8 j8");
    let review = |it: &Player| it.app.results().short_review(it.app.mode().play()?)?.error_text();
    player.wait_until(|it| review(it).is_some());
    assert_eq!(
        review(&player).unwrap(),
        "Move 10: White had an open three, and could have won with it."
    );
    player.relaunch();
    let accuracy = player.app.ledger().history().games()[0].accuracy;
    assert!(accuracy.white.is_some() && accuracy.black > accuracy.white, "{accuracy:?}");
}

#[test]
fn a_servers_record_asks_once_whose_it_is_and_feeds_only_the_mistakes() {
    let record = |blunder: &str| {
        let moves = format!(";B[hh];W[hg];B[ih];W[ig];B[ji];W[jg];B[{blunder}];W[mc];B[gh];W[mm]");
        format!("(;GM[4]RU[Freestyle]PB[shark]PW[ann77]RE[B+R]{moves})")
    };
    let mut player = Player::opening(&record("cc"));
    player.run(&[Command::ToggleReview]);
    player.wait_until(|it| matches!(it.dialog(), Some(Dialog::Question(Question::WhichSide(_)))));
    assert!(player.app.progress().mistakes.is_empty());
    player.run(&[Command::PlayedWhite]);
    let count = player.app.progress().mistakes.len();
    assert!(count > 0);

    player.start_new_game();
    player.relaunch();
    player.open(record("cm"));
    player.run(&[Command::ToggleReview]);
    player.wait_until(|it| it.app.progress().mistakes.len() > count);
    assert!(player.dialog().is_none() && player.app.ledger().history().games().is_empty());
}
