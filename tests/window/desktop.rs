//! The real program on a virtual X display, driven by xdotool.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, CreateWindowAux, ImageFormat, WindowClass,
};
use x11rb::rust_connection::RustConnection;

const CLASSIC: [u8; 3] = [210, 180, 140];

/// Ends as `kill -9` would end it.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    connection: RustConnection,
    display: String,
    _server: Process,
}

impl Desktop {
    fn start() -> Self {
        let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"];
        let mut server =
            Process(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        Self { connection: x11rb::connect(Some(&display)).unwrap().0, display, _server: server }
    }

    fn launch(&self, home: &Path) -> Process {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
        command
            .env_clear()
            .env("DISPLAY", &self.display)
            .env("TENGEN_HOME", home)
            .env("HOME", home);
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", home.display()));
        let tengen = Process(command.env("WINIT_X11_SCALE_FACTOR", "1").spawn().unwrap());
        eventually("the board appears", || self.pixel(120, 66) == CLASSIC);
        self.xdotool("search --name Tengen$ windowfocus --sync");
        tengen
    }

    fn xdotool(&self, words: &str) {
        assert!(
            Command::new("xdotool")
                .args(words.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    fn root(&self) -> u32 {
        self.connection.setup().roots[0].root
    }

    fn pixel(&self, x: i16, y: i16) -> [u8; 3] {
        let image = self.connection.get_image(ImageFormat::Z_PIXMAP, self.root(), x, y, 1, 1, !0);
        let bytes = image.unwrap().reply().unwrap().data;
        [bytes[2], bytes[1], bytes[0]]
    }

    fn cover(&self, x: i16, y: i16) -> u32 {
        let id = self.connection.generate_id().unwrap();
        let red = CreateWindowAux::new().background_pixel(0xff0000);
        self.connection
            .create_window(
                0,
                id,
                self.root(),
                x,
                y,
                100,
                100,
                0,
                WindowClass::INPUT_OUTPUT,
                0,
                &red,
            )
            .unwrap();
        self.connection.map_window(id).unwrap();
        id
    }
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let patience = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < patience, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_survives_being_covered_and_being_killed() {
    let desktop = Desktop::start();
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "board.background = 'classic'").unwrap();
    let saved = || fs::read_to_string(home.path().join("current.sgf")).unwrap_or_default();
    let centre_is_black = || desktop.pixel(450, 420).iter().all(|&channel| channel < 50);

    let tengen = desktop.launch(home.path());
    desktop.xdotool("key Return");
    eventually("the computer replies to h8", || {
        saved().contains(";B[hh]") && saved().contains(";W[")
    });
    eventually("the stone is drawn", centre_is_black);

    let menu_bar = desktop.pixel(40, 3);
    let cover = desktop.cover(30, 0);
    assert_eq!(desktop.pixel(120, 66), [255, 0, 0]);
    desktop.connection.configure_window(cover, &ConfigureWindowAux::new().x(500)).unwrap();
    eventually("what was covered is drawn again", || {
        [desktop.pixel(120, 66), desktop.pixel(40, 3)] == [CLASSIC, menu_bar]
    });
    desktop.connection.destroy_window(cover).unwrap();

    drop(tengen);
    eventually("the window goes", || desktop.pixel(120, 66) != CLASSIC);
    let mut tengen = desktop.launch(home.path());
    eventually("the game is back", centre_is_black);

    // The dialog closes under the first click, and the second must not reach the board.
    desktop.xdotool("key ctrl+comma");
    eventually("the dialog opens", || desktop.pixel(730, 150) != CLASSIC);
    desktop.xdotool("mousemove 190 690 click --repeat 2 --delay 60 1 mousemove 133 101 click 1");
    eventually("a click plays a15", || saved().contains(";B[aa]"));
    assert_eq!(saved().matches(";B[").count(), 2);

    desktop.xdotool("key ctrl+q");
    assert!(tengen.0.wait().unwrap().success());

    eventually("the window goes", || desktop.pixel(120, 66) != CLASSIC);
    let (mut tengen, before) = (desktop.launch(home.path()), saved());
    assert!(Command::new("kill").arg(tengen.0.id().to_string()).status().unwrap().success());
    assert!(tengen.0.wait().unwrap().success());
    assert_ne!(saved(), before, "the running clock is saved");
}
