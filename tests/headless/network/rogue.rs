//! The other side knows the code, and does not keep to the protocol.

use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use proptest::prelude::*;
use tengen::net::channel::Channel;
use tengen::net::handshake::{self, Authenticator, Pass};
use tengen::net::wire::{Entry, Message, Reason};
use tengen::net::{Code, NetAction, NetGame, Offer, Role};

use super::rig::{LOOPBACK, Side, go, offer, place};
use crate::support::seeded;

const TIME: Duration = Duration::from_secs(20);

fn farewell(channel: &mut Channel) -> Reason {
    loop {
        if let Some(Message::Bye(reason)) =
            Message::decode(&channel.incoming.receive(TIME).unwrap())
        {
            return reason;
        }
    }
}

fn rogue_guest(name: &str) -> (Side, Channel) {
    let mut host = Side::at(LOOPBACK);
    let (code, address) = host.host(&go(9));
    let stream = TcpStream::connect(address).unwrap();
    let mut channel = handshake::knock(stream, Pass::Code(code), TIME).unwrap();
    channel.outgoing.send(&Message::Hello { name: name.into(), known: 0 }.encode()).unwrap();
    host.await_link();
    host.submit(place("ee"));
    host.wait_until(|it| it.snapshot().entries == 1);
    (host, channel)
}

struct Open(Code);

impl Authenticator for Open {
    fn pass(&self, _: bool) -> Option<Pass> {
        Some(Pass::Code(self.0))
    }

    fn admits(&self, _: Pass, is_known: bool) -> bool {
        is_known
    }
}

fn rogue_host(offer: Offer) -> (Side, Channel) {
    let (listener, code) = (TcpListener::bind((LOOPBACK, 0)).unwrap(), Code::random());
    let mut guest = Side::at(LOOPBACK);
    guest.join(listener.local_addr().unwrap(), code);
    let (mut channel, _) = handshake::answer(listener.accept().unwrap().0, &Open(code)).unwrap();
    channel.outgoing.send(&Message::Offer(offer).encode()).unwrap();
    (guest, channel)
}

#[test]
fn the_host_ends_the_connection_with_a_reason_and_keeps_the_game() {
    let net_action =
        |after, net_action| Message::NetAction { after, net_action, thought_ms: 0 }.encode();
    for (bytes, times, reason, told) in [
        (net_action(1, place("ee")), 1, Reason::Illegal, "That point is taken"),
        (net_action(1, place("zz")), 1, Reason::Illegal, "off the board"),
        (net_action(1, NetAction::Wait), 1, Reason::Illegal, "not your turn"),
        (net_action(1, NetAction::Grant), 1, Reason::Illegal, "Nothing has been asked for"),
        (net_action(7, NetAction::Pass), 1, Reason::OutOfOrder, "out of order"),
        (Message::Offer(offer(&go(9))).encode(), 1, Reason::OutOfOrder, "out of order"),
        (b"{\"deed\": 3".to_vec(), 1, Reason::Malformed, "could not be read"),
        (Message::Beat.encode(), 9000, Reason::TooMany, "too many"),
    ] {
        let (mut host, mut channel) = rogue_guest("");
        (0..times).for_each(|_| _ = channel.outgoing.send(&bytes));
        let trouble = host.await_trouble();
        assert!(trouble.contains(told) && host.record().contains("B[ee]"), "{trouble}");
        assert!(times > 1 || farewell(&mut channel) == reason);
    }
}

#[test]
fn a_name_stays_one_short_line_of_text() {
    let (host, _channel) = rogue_guest(&format!("a]C[b\n\u{202E}c{}", "d".repeat(9000)));
    let name = crate::support::load(&host.record()).setup().players.white.name.clone();
    assert_eq!(name, format!("a]C[b c{}", "d".repeat(33)));
}

#[test]
fn the_guest_referees_the_host_and_lets_it_speak_for_nobody_else() {
    let entry = |by, net_action| Entry { by, net_action, spent_ms: 0 };
    for (second, reason) in [
        (entry(Role::Host, place("cc")), Reason::Illegal),
        (entry(Role::Guest, NetAction::Resign), Reason::OutOfOrder),
    ] {
        let (mut guest, mut channel) = rogue_host(offer(&go(9)));
        guest.await_event(|_| true);
        guest.peer.as_ref().unwrap().accept();
        guest.wait_until(|it| it.snapshot.is_some());
        let entries = vec![entry(Role::Host, place("ee")), second];
        channel.outgoing.send(&Message::Entries { from: 0, entries }.encode()).unwrap();
        assert_eq!(farewell(&mut channel), reason);
        guest.await_trouble();
        assert_eq!(guest.snapshot().entries, 1);
    }
}

#[test]
fn an_offer_that_makes_no_sense_is_refused() {
    let sound = offer(&go(9));
    for offer in [
        Offer { id: "../current".into(), ..sound.clone() },
        Offer { setup: "(;GM[1]SZ[99]DT[x])".into(), ..sound.clone() },
        Offer { setup: "(;GM[1]TGTIME[never]DT[x])".into(), ..sound.clone() },
    ] {
        assert_eq!(farewell(&mut rogue_host(offer).1), Reason::Malformed);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_message_is_refused_or_reads_back(
        sample in 0..3_usize,
        changes in prop::collection::vec((any::<prop::sample::Index>(), 32..127_u8), 0..3),
    ) {
        let entries = vec![Entry { by: Role::Host, net_action: place("ee"), spent_ms: 12 }];
        let samples = [
            Message::Offer(Offer { key: [1; 32], ..offer(&go(9)) }),
            Message::Entries { from: 0, entries },
            Message::Hello { name: "Guest".into(), known: 3 },
        ];
        let mut bytes = samples[sample].encode();
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        let message = Message::decode(&bytes);
        prop_assert!(message.is_some() || !changes.is_empty());
        prop_assert_eq!(message.as_ref().and_then(|it| Message::decode(&it.encode())), message.clone());
        if let Some(Message::Offer(offer)) = message {
            prop_assert_eq!(NetGame::new(&offer, "", Role::Guest).is_some(), offer.read().is_some());
        }
    }
}
