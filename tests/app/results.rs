//! The end of a game: its card, the step after it, and the score of two friends.

use std::fs;

use tengen::app::banner::{self, Banner, Ending};
use tengen::app::{Command, wording};
use tengen::board::Stone;

use crate::player::{FRIENDS, Player};

const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

fn offers(player: &Player) -> (Option<Ending>, Vec<String>) {
    let Banner { ending, primary, secondary, tertiary, .. } = banner::of(&player.app);
    (ending, [primary, secondary, tertiary].into_iter().flatten().map(|it| it.label).collect())
}

#[test]
fn a_win_offers_the_next_level_and_a_loss_the_one_below() {
    let mut player = Player::with("");
    player.quit();
    let won = "(;GM[4]TGV[1]TGLEVELW[3]AB[aa][ba][ca][da]AW[cc][ee][gg][ii])";
    fs::write(player.path("current.sgf"), won).unwrap();
    player.relaunch();
    player.play("e15");
    assert_eq!(
        offers(&player),
        (Some(Ending::Won), ["Play level 4", "Rematch", "Review"].map(Into::into).into())
    );
    player.run(&[Command::TakeOffer]);
    assert_eq!(player.level(), "4 · Club");

    player.play("h8");
    player.run(&[Command::Resign, Command::BlackResigns]);
    assert_eq!(
        offers(&player),
        (Some(Ending::Lost), ["Rematch", "Review", "Play level 3"].map(Into::into).into())
    );
    player.run(&[Command::LevelDown]);
    player.start_new_game();
    assert_eq!(player.level(), "3 · Casual");
}

#[test]
fn friends_change_colours_and_keep_their_score_and_their_seats() {
    let names = "players.name = 'Ann'\nplayers.friend = 'Bo'\ntouch.across = true";
    let mut player = Player::with(&format!("{FRIENDS}{names}"));
    let near = |it: &Player| {
        let stone = it.app.settings().near_stone(it.app.mode().setup().rules.kind()).unwrap();
        wording::player(it.app.mode().setup(), stone)
    };
    for score in ["Ann 1 – 0 Bo", "Bo 1 – 1 Ann", "Ann 2 – 1 Bo"] {
        player.play(BLACK_WINS);
        assert_eq!(banner::of(&player.app).score, score);
        player.run(&[Command::Rematch]);
        assert_eq!(near(&player), "Ann");
    }
    // A win that is taken back does not count.
    player.play(BLACK_WINS);
    player.run(&[Command::Undo]);
    assert_eq!(player.app.wins().map(|it| Stone::BOTH.map(|stone| it[stone])), Some([1, 2]));
    player.start_new_game();
    assert!(player.app.wins().is_none() && near(&player) == "Ann");
}

#[test]
fn a_ko_is_not_marked_after_a_pass() {
    let mut player = Player::with("game = 'go'\ngo.opponent = 'friend'\ngo.size = 9");
    player.play("D5 F6 E6 F4 E4 G5 F5 E5");
    assert!(player.has_point("F5, ko"));
    player.run(&[Command::Pass, Command::Pass, Command::ResumePlay]);
    assert!(player.has_point("F5, empty"));
}
