#![no_main]

use tengen::board::Stone;
use tengen::game::GameSetup;
use tengen::net::wire::Message;
use tengen::net::{NetGame, Offer, Role};

// Each line is a message. Whatever decodes reads back, and may be refereed without a panic.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut net_game =
        NetGame::new(&Offer::new("a", &GameSetup::default(), "b", Stone::Black), "", Role::Host);
    for message in bytes.split(|&byte| byte == b'\n').filter_map(Message::decode) {
        assert_eq!(Message::decode(&message.encode()).as_ref(), Some(&message));
        match message {
            Message::Offer(offer) => net_game = NetGame::new(&offer, "", Role::Guest),
            Message::Entries { entries, .. } => {
                for entry in entries {
                    net_game = net_game.map(|it| it.after(&entry).map_or(it, |(next, _)| next));
                }
            }
            _ => {}
        }
    }
});
