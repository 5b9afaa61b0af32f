//! The end of a game: its card, the step after it, and the score of two friends.

use tengen::app::banner::{self, Banner, Ending};
use tengen::app::{Command, wording};
use tengen::board::Stone;
use tengen::game::Level;

use crate::player::{BLACK_WINS, FRIENDS, Player};

fn offers(player: &Player) -> (Option<Ending>, Vec<String>) {
    let Banner { ending, primary, secondary, tertiary, .. } = banner::of(&player.app);
    (ending, [primary, secondary, tertiary].into_iter().flatten().map(|it| it.label).collect())
}

#[test]
fn a_result_offers_match_me_and_a_win_the_next_level_too() {
    let mut player = Player::with("");
    player.beat_computer("");
    assert_eq!(
        offers(&player),
        (Some(Ending::Won), ["Match me", "Play level 4", "Review"].map(Into::into).into())
    );
    player.run(&[Command::LevelUp]);
    assert_eq!(player.level(), "4 · Club");

    player.resign_after("h8");
    assert_eq!(
        offers(&player),
        (Some(Ending::Lost), ["Match me", "Rematch", "Review"].map(Into::into).into())
    );
    player.run(&[Command::TakeOffer]);
    assert!(player.app.settings().gomoku.seating.adaptive);
    assert!(player.table().setup().level() < Level::new(4));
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
