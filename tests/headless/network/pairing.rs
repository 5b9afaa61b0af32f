//! Who gets in, and who does not.

use std::io::{Read, Write};
use std::net::{Ipv6Addr, TcpListener, TcpStream};

use tengen::board::Stone;
use tengen::game::GameSetup;
use tengen::net::{Code, NetEvent};

use super::proxy::Proxy;
use super::rig::{LOOPBACK, Side, go, place, seated, seated_via};

fn other_than(code: Code) -> Code {
    ["000000", "111111"].into_iter().filter_map(Code::parse).find(|&it| it != code).unwrap()
}

#[test]
fn the_guest_sees_the_terms_and_a_declined_offer_gets_a_new_code() {
    let (mut host, mut guest) = (Side::at(LOOPBACK), Side::at(LOOPBACK));
    let (code, address) = host.host(&go(13));
    guest.join(address, code);
    let NetEvent::GameSetup(net_game) =
        guest.await_event(|it| matches!(it, NetEvent::GameSetup(_)))
    else {
        panic!()
    };
    let setup = net_game.table.setup();
    assert_eq!((setup.size, setup.rules), (go(13).size, go(13).rules));
    assert_eq!((setup.opponent(), &*setup.players.black.name), (Some(Stone::Black), "Host"));

    let mut third = Side::at(LOOPBACK);
    third.join(address, code);
    assert_eq!(third.await_trouble(), "That game already has a guest");

    guest.peer.take().unwrap().leave();
    let (next, _) = host.await_code();
    assert!(host.snapshot.is_none() && !host.journal().exists());
    third.join(address, next);
    third.accept();
}

#[test]
fn three_wrong_codes_replace_the_code() {
    let (mut host, mut guest) = (Side::at(LOOPBACK), Side::at(LOOPBACK));
    let (code, address) = host.host(&GameSetup::default());
    let replacements = [(); 3].map(|()| {
        guest.join(address, other_than(code));
        assert_eq!(guest.await_trouble(), "That code is wrong");
        let NetEvent::Guessed(new) = host.await_event(|_| true) else { panic!() };
        new
    });
    let [None, None, Some(new)] = replacements else { panic!("{replacements:?}") };
    guest.join(address, code);
    assert_eq!(guest.await_trouble(), "That code is wrong");
    guest.join(address, new);
    guest.accept();
}

#[test]
fn silent_strangers_keep_nobody_out() {
    let mut strangers = Vec::new();
    let (mut host, mut guest) = seated_via(&GameSetup::default(), |address| {
        strangers.extend((0..60).map(|_| TcpStream::connect(address).unwrap()));
        address
    });
    host.act(&mut guest, place("hh"));
    assert_eq!(strangers[0].read(&mut [0]).unwrap_or(0), 0, "the first has been sent away");
}

#[test]
fn a_replayed_handshake_is_refused_and_does_not_disturb_the_game() {
    let (proxy, mut direct) = (Proxy::new(), None);
    let (mut host, mut guest) = seated_via(&go(9), |it| proxy.lead_to(*direct.insert(it)));
    proxy.cut();
    guest.wait_until(|_| proxy.with(|it| it.recorded.len() > 1));
    super::chaos::settle(&mut host, &mut guest);
    host.act(&mut guest, place("ee"));

    let recorded = proxy.with(|it| it.recorded.clone());
    for (bytes, most) in [(&recorded[0], 11), (recorded.last().unwrap(), 11 + 50)] {
        let (mut stream, mut answer) = (TcpStream::connect(direct.unwrap()).unwrap(), Vec::new());
        stream.write_all(bytes).unwrap();
        _ = stream.read_to_end(&mut answer);
        assert!(answer.len() <= most, "nothing follows the handshake: {answer:?}");
    }
    guest.act(&mut host, place("cc"));
    assert_eq!(proxy.with(|it| it.recorded.len()), recorded.len());
}

#[test]
fn a_changed_byte_ends_the_link_and_not_the_game() {
    let proxy = Proxy::new();
    let (mut host, mut guest) = seated_via(&go(9), |it| proxy.lead_to(it));
    proxy.with(|it| it.garbles = true);
    guest.wait_until(|_| proxy.with(|it| it.recorded.len() > 1));
    super::chaos::settle(&mut host, &mut guest);
    host.act(&mut guest, place("ee"));
    assert_eq!(host.record(), guest.record());
}

#[test]
fn another_version_is_named_on_both_sides() {
    const LATER: &[u8] = b"\0\x0aTENGEN\0\x07xy";
    let mut host = Side::at(LOOPBACK);
    let (code, address) = host.host(&GameSetup::default());
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), Vec::new());
    stream.write_all(LATER).unwrap();
    stream.read_to_end(&mut answer).unwrap();
    assert!(answer.starts_with(b"\0\x09TENGEN\0\x01"));
    assert!(host.await_trouble().contains("version 7 of the protocol, and this one 1"));

    let (listener, mut guest) = (TcpListener::bind((LOOPBACK, 0)).unwrap(), Side::at(LOOPBACK));
    guest.join(listener.local_addr().unwrap(), code);
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(LATER).unwrap();
    assert!(guest.await_trouble().contains("version 7"));
}

#[test]
fn nothing_listens_once_the_game_is_left() {
    let mut address = None;
    let (mut host, mut guest) = seated_via(&go(9), |it| *address.insert(it));
    guest.peer.take().unwrap().leave();
    assert_eq!(host.await_trouble(), "Your friend has left");
    assert!(TcpStream::connect(address.unwrap()).is_err());
    assert!(!host.journal().exists() && !guest.journal().exists());

    let (mut host, mut guest) = seated(&go(9));
    host.peer.take().unwrap().leave();
    assert_eq!(guest.await_trouble(), "Your friend has left");
}

#[test]
#[ignore = "needs IPv6 on loopback"]
fn it_works_over_ipv6() {
    let [mut host, mut guest] = [(); 2].map(|()| Side::at(Ipv6Addr::LOCALHOST.into()));
    let (code, address) = host.host(&go(9));
    guest.join(address, code);
    guest.accept();
    assert!(address.is_ipv6() && guest.is_linked());
}
