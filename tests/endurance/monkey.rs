//! Random clicks, touches, keys and resizes. `TENGEN_STEPS` and `TENGEN_SEED` choose another run.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::prelude::*;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Model};
use tengen::engine::go::network::Network;
use tengen::window::Contact;
use tengen::window::ui::{
    DrillAdapter, EngineAdapter, FilesAdapter, Form, LobbyAdapter, Overlay, ReviewAdapter, Setting,
    SettingsAdapter, Shell, SideAdapter, StudyAdapter,
};

use crate::Heap;
use crate::driver::{Driver, centre};

/// The steps between two checks that the window still plays.
const SPELL: u64 = 1000;
const SIZES: [(u32, u32); 7] =
    [(480, 320), (320, 480), (640, 400), (800, 480), (600, 1024), (1140, 800), (1280, 800)];
#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::LeftArrow, Key::RightArrow, Key::UpArrow, Key::DownArrow, Key::Return, Key::Space,
    Key::Tab, Key::Backtab, Key::Escape, Key::PageUp, Key::PageDown, Key::Home, Key::End,
    Key::Delete, Key::Backspace, Key::F1, Key::F2, Key::F3, Key::F5, Key::F6, Key::F9, Key::F10,
];

struct Monkey {
    player: Driver,
    random: StdRng,
}

impl Monkey {
    fn step(&mut self) {
        let (place, other, by_touch) = (self.anywhere(), self.anywhere(), self.random.random());
        let Self { player, random } = self;
        let letter = |random: &mut StdRng, letters: &str| letters.chars().choose(random).unwrap();
        match random.random_range(0..100) {
            0..35 => self.use_control(by_touch),
            35..55 => player.click_at(place),
            55..58 => player.drag(place, other),
            58..64 => {
                let contacts = [(0, Contact::Down(place)), (0, Contact::Moved(other))];
                let second = [(1, Contact::Down(other)), (1, Contact::Cancelled)];
                let count = *[1, 1, 2, 4].choose(random).unwrap();
                for (finger, contact) in contacts.into_iter().chain(second).take(count) {
                    player.finger(finger, contact);
                }
                player.finger(0, Contact::Up);
            }
            64..82 => player.press(*KEYS.choose(random).unwrap()),
            82..88 => player.press(letter(random, "pppehlrntam019 天é]\\")),
            88..93 => player.control(&letter(random, "nrbjolskpdzzycviegtm,\n").to_string()),
            93 => player
                .holding(Key::Shift, || player.control(&letter(random, "NHLSERC").to_string())),
            94..96 => {
                let delta_y = random.random_range(-300.0..300.0);
                player.send(WindowEvent::PointerScrolled {
                    position: place,
                    delta_x: 0.0,
                    delta_y,
                });
            }
            96 => {
                let &(width, height) = SIZES.choose(random).unwrap();
                player.resize(width + random.random_range(0..3), height);
            }
            _ => player.pass_time(Duration::from_secs(random.random_range(1..40))),
        }
        self.player.deliver_wake();
        self.confine();
    }

    fn use_control(&mut self, by_touch: bool) {
        let mut controls = self.player.controls();
        controls.retain(|it| it.accessible_enabled() != Some(false));
        let Some(place) = controls.choose(&mut self.random).map(centre) else { return };
        if by_touch
            && self.player.window().global::<Form>().invoke_of(Setting::TouchMode).selected != 2
        {
            self.player.finger(0, Contact::Down(place));
            self.player.pass_time(Duration::from_millis(120));
            self.player.finger(0, Contact::Up);
        } else {
            self.player.click_at(place);
        }
    }

    fn anywhere(&mut self) -> LogicalPosition {
        let size = self.player.window().window().size();
        let [x, y] = [size.width, size.height].map(|it| self.random.random_range(0..it) as f32);
        LogicalPosition::new(x, y)
    }

    /// No step both types and confirms, so it never gets to dial an address, to run a strange
    /// program, or to use a file outside its home.
    fn confine(&self) {
        let (window, home) = (self.player.window(), self.player.path(""));
        window.global::<LobbyAdapter>().set_address("".into());
        window.global::<EngineAdapter>().set_path(env!("CARGO_BIN_EXE_pbrain-tengen").into());
        let files = window.global::<FilesAdapter>();
        if self.player.overlay() != Overlay::Files {
            return;
        }
        self.player.settle();
        let is_at_home = |path: &str| std::path::Path::new(path).starts_with(&home);
        if !is_at_home(&files.get_folder()) {
            files.set_name(home.to_str().unwrap().into());
            files.invoke_submit();
            self.player.settle();
        }
        files
            .set_name(files.get_name().replace(['/', '\\', '~', ':'], "").replace("..", "").into());
    }

    fn screen(&self) -> String {
        let window = self.player.window();
        let panels = [
            (window.global::<Shell>().get_asks_pin(), "PIN"),
            (window.global::<DrillAdapter>().get_active(), "puzzle"),
            (window.global::<ReviewAdapter>().get_active(), "review"),
            (window.global::<StudyAdapter>().get_editing(), "tools"),
            (window.global::<StudyAdapter>().get_active(), "study"),
            (window.global::<SideAdapter>().get_tally().row_count() > 0, "count"),
        ];
        match self.player.overlay() {
            overlay if overlay != Overlay::None && !panels[0].0 => format!("{overlay:?}"),
            _ => panels.iter().find(|it| it.0).map_or("play", |it| it.1).into(),
        }
    }

    /// From wherever it has got to, the keys lead back to a game in which a stone can be played.
    fn recover(&self) {
        let (player, window) = (&self.player, self.player.window());
        let settings = window.global::<SettingsAdapter>();
        player.resize(1140, 800);
        (0..12).for_each(|_| player.press(Key::Escape));
        assert!(!window.global::<Shell>().get_modal(), "Escape does not close {}", self.screen());
        settings.invoke_reset();
        player.settle();
        player.control("n");
        assert_eq!(player.overlay(), Overlay::NewGame);
        player.press(Key::Return);
        player.press(Key::Return);
        player.wait_until(|it| it.stones().len() == 2);
        player.screenshot();
    }
}

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

#[test]
fn random_input_leaves_no_panic_no_dead_end_and_no_growth() {
    let heap = Heap::alone();
    Network::built_in();
    let random = StdRng::seed_from_u64(setting("TENGEN_SEED", 1));
    let mut monkey = Monkey { player: Driver::with(""), random };
    let (mut visits, mut usage) = (BTreeMap::<String, u32>::new(), Vec::new());
    for _ in 0..setting("TENGEN_STEPS", 6 * SPELL) / SPELL {
        for step in 0..SPELL {
            monkey.step();
            *visits.entry(monkey.screen()).or_default() += 1;
            if step % 10 == 0 {
                monkey.player.screenshot();
            }
        }
        monkey.recover();
        usage.push(heap.in_use() >> 10);
    }
    println!("steps on each screen: {visits:?}\nKiB in use after each {SPELL}: {usage:?}");
    assert!(visits.len() >= 15);
    // Caches and engines' tables grow in jumps, at times that depend on the threads. Only a leak
    // grows in every spell.
    let growths = usage.windows(2).map(|pair| pair[1].saturating_sub(pair[0]));
    assert!(growths.min().unwrap() < 512, "{usage:?}");
}
