//! The Book tab, and working on a record's lines.

use std::fs;

use tengen::app::book::{BookInput, BookRow};
use tengen::app::{Command, Input};
use tengen::board::Stone;
use tengen::coach::move_name;
use tengen::formats::sgf;
use tengen::game::Record;

use crate::player::{BLACK_WINS, FRIENDS, Player};

fn renju(nodes: &str) -> String {
    format!("(;GM[4]RU[Renju]{nodes})")
}

impl Player {
    fn book_moves(&self) -> Vec<String> {
        let text = |row: &BookRow| {
            let BookRow::Move(it) = row else { return None };
            Some(format!("{} {}", move_name(self.app.mode().shown(), it.at), it.lines))
        };
        self.app.book().rows().iter().filter_map(text).collect()
    }

    #[track_caller]
    fn await_book(&mut self, moves: &[&str]) {
        self.wait_until(|it| !it.app.book().is_reading() && it.book_moves() == moves);
    }

    fn add_to_book(&mut self, files: &[(&str, &str)]) {
        fs::create_dir_all(self.path("book")).unwrap();
        for (name, text) in files {
            fs::write(self.path("book").join(name), text).unwrap();
        }
        self.run(&[Command::AddBookFolder]);
        self.choose_file(self.path("book"));
    }

    fn record_text(&self) -> String {
        sgf::write(self.app.mode().as_study().record()).replace('\n', "")
    }

    fn merge(&mut self, record: &str) {
        fs::write(self.path("other.sgf"), record).unwrap();
        self.run(&[Command::Merge]);
        self.choose_file(self.path("other.sgf"));
    }
}

#[test]
fn another_move_order_and_a_mirror_image_show_the_same_replies() {
    let mut player = Player::opening(&renju(";B[hh];W[hg];B[ig];W[gi];B[jf];W[ke]"));
    player.run(&[Command::FirstMove, Command::ToggleBook]);
    player.play("h8 g7 j10 h9 i9");
    player.await_book(&["k11 1"]);
    player.run(&[Command::FirstMove]);
    player.play("h8 h9 g9");
    player.await_book(&["i7 1"]);
}

#[test]
fn a_folder_is_remembered_follows_its_files_and_leads_to_its_games() {
    let mut player = Player::opening(&renju(";B[hh];W[hg]"));
    let other = renju("PB[Ann]RE[B+];B[hh];W[hi];B[hj];W[aa]");
    player.add_to_book(&[
        ("a.sgf", &renju(";B[hh];W[hg];B[hf]")),
        ("b.sgf", &other),
        ("c.sgf", "?"),
    ]);
    player.await_book(&["h10 2"]);
    assert!(player.notice().starts_with("Cannot open c.sgf"));

    fs::remove_file(player.path("book/a.sgf")).unwrap();
    fs::write(player.path("book/c.sgf"), renju(";B[hh];W[hg];B[hi]")).unwrap();
    player.run(&[Command::ToggleBook, Command::ToggleBook]);
    player.await_book(&["h10 1", "h7 1"]);

    player.relaunch();
    player.run(&[Command::ToggleBook]);
    player.await_book(&["h10 1", "h7 1"]);
    player.send(Input::Book(BookInput::Choose(2)));
    player.wait_until(|it| it.app.status() == "b.sgf · Move 2");
    player.await_book(&["h6 1", "h9 1"]);
    player.send(Input::Book(BookInput::Remove(player.app.book().rows().len() - 1)));
    player.await_book(&["h6 1"]);
}

#[test]
fn the_library_is_in_the_book_and_the_open_game_counts_once() {
    let mut player = Player::with(FRIENDS);
    for _ in 0..2 {
        player.start_new_game();
        player.play(BLACK_WINS);
    }
    player.run(&[Command::FirstMove, Command::ToggleBook]);
    player.await_book(&["h8 2"]);
    assert!(matches!(&player.app.book().rows()[0], BookRow::Move(it) if it.wins.black == 2));
}

#[test]
fn comments_are_searched_for_every_word() {
    let mut player = Player::opening(&renju(
        ";B[hh]C[A sure start](;W[hg]C[Win];B[aa])(;W[ig];B[bb]C[WIN, for sure])",
    ));
    player.run(&[Command::ToggleBook]);
    player.send(Input::Book(BookInput::Search("sure win".into())));
    player.wait_until(|it| matches!(it.app.book().rows(), [BookRow::Comment(_)]));
    player.send(Input::Book(BookInput::Choose(0)));
    assert_eq!(player.app.mode().as_study().comment(), "WIN, for sure");
}

#[test]
fn a_merge_adds_lines_comments_and_labels_once() {
    let mut player = Player::opening(&renju(";B[hh]C[Mine]LB[hg:A];W[hg]"));
    for added in [2, 0] {
        player.merge(&renju(";B[hh]C[Theirs]LB[hg:x][ig:B](;W[ig])(;W[hg];B[aa])"));
        player.await_notice(&format!("Moves added: {added}"));
        let text = player.record_text();
        assert!(text.contains("C[MineTheirs]LB[hg:A][ig:B](;W[hg];B[aa])(;W[ig])"), "{text}");
    }
    player.merge("(;GM[4]SZ[19];B[hh])");
    player.await_notice("another game, board size or starting position");
}

#[test]
fn a_merge_looks_through_idle_nodes_and_keeps_the_end_of_a_finished_game() {
    let mut player = Player::opening(&renju("RE[B+R];B[hh]C[No sure win]TR[aa];N[swap];W[hg]"));
    player.merge(&renju(";B[hh]C[sure win]TR[bb]GB[1];W[hg];B[aa]"));
    player.await_notice("Moves added: 1");
    let text = player.record_text();
    let expected = "C[No sure winsure win]TR[aa][bb]GB[1];N[swap];W[hg](;TGEND[])(;B[aa])";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn another_rule_set_lends_the_book_no_proof_and_no_forbidden_move() {
    let start = "AB[gh][ih][hg][hi]AW[aa][oa][ao][oo]PL[B]";
    let mut player = Player::opening(&renju(start));
    let freestyle = format!("(;GM[4]RU[Freestyle]{start}(;B[hh]TGPROVED[B])(;B[bb]TGPROVED[B]))");
    player.add_to_book(&[("a.sgf", &freestyle)]);
    player.await_book(&["b14 1"]);
    assert!(matches!(&player.app.book().rows()[0], BookRow::Move(it) if it.note.winner.is_none()));
}

#[test]
fn a_merge_does_not_lengthen_a_game_that_is_being_played() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 h9");
    player.run(&[Command::Analyse]);
    player.merge(&renju(";B[hh];W[hg];B[aa]"));
    player.await_notice("Moves added: 1");
    player.run(&[Command::Play]);
    assert_eq!(player.app.mode().shown().move_count(), 2);
}

#[test]
fn a_win_is_carried_up_and_a_loss_only_if_no_other_reply_holds() {
    // White has to stop an open three, and the record has only a reply that does not.
    let mut player = Player::opening("(;GM[4]RU[Freestyle]AB[gh][hh]AW[aa][oa]PL[B];B[ih];W[ao])");
    let winners = |player: &Player| -> Vec<_> {
        let study = player.app.mode().as_study();
        study.record().line_from(Record::ROOT).map(|it| study.record().proved_winner(it)).collect()
    };
    player.run(&[Command::CarryProofs]);
    player.await_notice("newly proved: 1");
    assert_eq!(winners(&player), [None, None, Some(Stone::Black)]);

    let double_three = "(;GM[4]RU[Freestyle]AB[hh][ih][jg][jf]AW[aa][oa]PL[B];B[jh];W[kh])";
    let mut player = Player::opening(double_three);
    player.run(&[Command::CarryProofs]);
    player.await_notice("newly proved: 3");
    assert_eq!(winners(&player), [Some(Stone::Black); 3]);
    player.run(&[Command::TakeAsRenju]);
    assert_eq!(winners(&player), [None; 3]);
}

#[test]
fn a_guess_is_answered_from_the_record_and_never_changes_it() {
    let mut player = Player::opening(&renju(";B[hh];W[hg];N[swap];B[ig];W[gi];B[jf]"));
    let text = player.record_text();
    player.run(&[Command::ToggleGuessing]);
    player.play("h8 a1");
    assert_eq!(player.notice(), "The record has another move");
    player.play("g9 j10");
    let score = player.app.mode().study().unwrap().guessing().unwrap().score();
    assert_eq!((score, player.app.mode().shown().move_count()), ((2, 3), 5));
    assert_eq!(player.record_text(), text);
}
