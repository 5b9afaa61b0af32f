use crate::driver::{Driver, FRIENDS};

#[test]
fn friends_are_led_through_soosyrv_and_resume_in_the_middle_of_it() {
    let mut player = Driver::with(&format!("{FRIENDS}players.name = 'Ann'\nplayers.friend = 'Bo'"));
    player.click("New game > Rules, colour and time > Renju > Soosyrv-8 > Start");
    assert!(player.shows("Place a black stone"));
    player.play("h8 h10");
    assert_eq!(player.notice(), "This stone goes within the central 3×3");
    player.play("h9 i9");
    assert!(player.shows("Renju · Soosyrv-8 · D4 Kagetsu") && player.shows("Choose your colour"));
    player.click("Play Black");
    player.play("j10");
    player.click("2 > Play Black");
    player.play("i7");

    player.launch(None);
    assert!(player.shows("Offer fifth move 2 of 2") && player.shows("i7, on offer"));
    player.play("g7");
    assert!(player.shows("Ann: Choose one of the numbered stones. The others are removed."));
    player.play("g7 a1");
    assert!(player.shows("i7, empty") && player.stones().len() == 6);

    player.click("Resign > Black resigns");
    assert_eq!(player.status(), "Ann wins");
    player.click("Rematch");
    player.play("h8 h9 i9");
    assert!(player.shows("Ann: White moves next."));
}

#[test]
fn the_computer_lays_an_opening_for_a_finger_to_choose_from() {
    let player =
        Driver::with("gomoku.opening = 'swap2'\ngomoku.colour = 'white'\ntouch.mode = 'on'");
    player.resize(480, 320);
    player.wait_until(|it| it.shows("Add two stones"));
    player.tap("Add two stones");
    assert!(player.shows("Place a white stone") && player.stones().len() == 3);
}

#[test]
fn a_named_opening_is_chosen_from_its_picture() {
    let player = Driver::with(FRIENDS);
    player.click("Game > Start from a Renju opening… > I7 Hogetsu");
    assert_eq!(player.stones(), ["i9, white", "h8, black", "i7, black"]);
    assert!(player.shows("Renju · I7 Hogetsu"));
}
