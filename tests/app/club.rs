//! Games between players, the round-robin, the export and the PIN.

use std::fs;

use tengen::app::dialog::players::PlayersInput;
use tengen::app::players::labels;
use tengen::app::{Change, Command, Dialog, DialogInput, Input, PickPurpose, Unavailable, banner};
use tengen::game::ProfileId;
use tengen::players::Schedule;
use tengen::store::settings::OpponentChoice;

use crate::player::{BLACK_WINS, FRIENDS, Player};

fn draft_game(player: &mut Player, own: ProfileId, friend: ProfileId) {
    player.run(&[Command::NewGame]);
    for (purpose, id) in [(PickPurpose::Own, own), (PickPurpose::Friend, friend)] {
        player.send(DialogInput::AskPlayer(purpose));
        player.send(DialogInput::Pick(Some(id)));
    }
}

fn schedule(player: &Player) -> Schedule<'_> {
    let ledger = player.app.ledger();
    Schedule::new(ledger.roster().round_robin().unwrap(), ledger.roster(), ledger.history())
}

#[test]
fn two_friends_pick_who_is_who_and_the_weaker_is_offered_black() {
    let mut player = Player::with(FRIENDS);
    let (ann, bo) = (player.add("Ann"), player.add("Bo"));
    draft_game(&mut player, ann, bo);
    assert_eq!(player.app.suggested_game(), None);
    player.run(&[Command::Confirm]);
    player.play(BLACK_WINS);
    assert_eq!(banner::of(&player.app).card.ratings.len(), 2);
    assert!(player.app.player() == ann && player.standing(ann).1 > player.standing(bo).1);

    player.run(&[Command::NewGame]);
    assert_eq!(player.app.suggested_game().unwrap().players.black.profile, Some(bo));
    player.send(DialogInput::Balance);
    assert_eq!(player.app.suggested_game(), None);
    player.run(&[Command::Confirm]);
    assert_eq!(player.table().setup().players.black.name, "Bo");
}

#[test]
fn in_go_the_weaker_is_offered_stones() {
    let mut player = Player::with("game = 'go'\n[go]\nopponent = 'friend'\nsize = 19");
    let (ann, bo) = (player.add("Ann"), player.add("Bo"));
    draft_game(&mut player, ann, bo);
    player.run(&[Command::Confirm]);
    player.resign_after("A1");
    player.run(&[Command::NewGame]);
    let advice = labels::head_start(&player.app.suggested_game().unwrap(), "Ann");
    assert!(advice.starts_with("Ann takes ") && advice.ends_with(" stones"), "{advice}");
    player.send(DialogInput::Balance);
    player.run(&[Command::Confirm]);
    assert_eq!(labels::head_start(player.table().setup(), "Ann"), advice);
}

#[test]
fn a_game_against_a_guest_is_counted_but_not_rated() {
    let mut player = Player::with(FRIENDS);
    player.play(BLACK_WINS);
    assert_eq!(player.own_standing(), ([1, 0, 0], None));
}

#[test]
fn a_round_robin_leads_from_game_to_game() {
    let mut player = Player::with("");
    let ids = ["Ann", "Bo", "Cy"].map(|name| player.add(name));
    player.run(&[Command::RoundRobin]);
    player.send(DialogInput::Players(PlayersInput::StartRoundRobin));
    ids.iter().for_each(|&id| player.send(DialogInput::Pick(Some(id))));
    player.run(&[Command::Confirm]);
    for left in [3, 2, 1] {
        let open: Vec<_> = schedule(&player).open().collect();
        assert_eq!(open.len(), left);
        draft_game(&mut player, open[0].players.black, open[0].players.white);
        player.send(Change::Opponent(OpponentChoice::Friend));
        player.run(&[Command::Confirm]);
        // A game that was not started from the page is the players' own affair.
        player.resign_after("h8");
        assert_eq!(schedule(&player).open().count(), left);
        player.run(&[Command::RoundRobin]);
        player.send(DialogInput::Players(PlayersInput::Play(open[0].players)));
        player.play(BLACK_WINS);
        player.relaunch();
        player.run(&[Command::RoundRobin]);
    }
    let score = schedule(&player).score();
    assert!(
        score.len() == 3
            && score.iter().all(|(place, _, it)| (*place, it.won, it.lost) == (1, 1, 1))
    );
}

#[test]
fn the_standings_are_exported_with_names_as_text() {
    let mut player = Player::with("players.name = '美玲'");
    player.add("=1+1");
    player.beat_computer("");
    player.run(&[Command::Players, Command::ExportStandings]);
    player.wait_until(|it| matches!(it.dialog(), Some(Dialog::Files(files)) if !files.is_busy()));
    player.submit_file(&player.path("club"));
    player.await_notice("Saved as club.csv");
    let text = fs::read_to_string(player.path("club.csv")).unwrap();
    let starts = ["\u{feff}\"name\",\"games\",", "\"美玲\",1,1,0,0,", "\"'=1+1\",0,"];
    assert!(
        text.lines().count() == 3
            && text.lines().zip(starts).all(|(it, start)| it.starts_with(start)),
        "{text}"
    );
}

#[test]
fn fair_play_keeps_the_coach_out_until_the_game_is_over() {
    let mut player = Player::with(
        "pin = '1234'\nfair_play = true\ncoach.warnings = true\ngomoku.opponent = 'friend'",
    );
    player.play("h8 a1 i8 a2 j8");
    assert_eq!(player.notice(), "");
    let coaching = [
        Command::Hint,
        Command::ToggleAnalysis,
        Command::ToggleEstimate,
        Command::ToggleReview,
        Command::PlayOn,
        Command::EditCopy,
        Command::CopyMoves,
    ];
    for place in [Command::Analyse, Command::Play] {
        player.run(&[place]);
        assert_eq!(
            coaching.map(|it| player.app.availability(it)),
            [const { Err(Unavailable::FairPlay) }; 7]
        );
    }
    player.play("a3 k8 a4 l8");
    assert_eq!(player.app.availability(Command::ToggleReview), Ok(()));

    for settings in
        ["fair_play = true\ngomoku.opponent = 'friend'", "fair_play = true\npin = '1234'"]
    {
        assert_eq!(Player::with(settings).app.availability(Command::Hint), Ok(()));
    }
}

#[test]
fn with_a_pin_players_can_be_switched_but_not_changed() {
    let mut player = Player::with("");
    let ann = player.add("Ann");
    player.quit();
    fs::write(player.path("settings.toml"), "pin = '1234'").unwrap();
    player.relaunch();
    player.send(Input::SwitchTo(ann));
    assert!(player.app.player() == ann && player.dialog().is_none());

    player.run(&[Command::Players]);
    let changes = [
        PlayersInput::Edit,
        PlayersInput::Undo,
        PlayersInput::Restore(ann),
        PlayersInput::StartRoundRobin,
        PlayersInput::EndRoundRobin,
    ];
    let commands = [Command::AddPlayer, Command::ExportStandings].map(Input::from);
    for input in changes.map(|it| DialogInput::Players(it).into()).into_iter().chain(commands) {
        player.send(input);
        assert!(matches!(player.dialog(), Some(Dialog::Pin(_))));
        player.run(&[Command::CloseOverlay]);
    }
    player.run(&[Command::AddPlayer]);
    player.type_pin("1234");
    assert!(matches!(player.dialog(), Some(Dialog::Profile(_))));
}
