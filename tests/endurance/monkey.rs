//! Random clicks, touches, keys and resizes. `TENGEN_STEPS` and `TENGEN_SEED` choose another run.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use rand::prelude::*;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Model};
use tengen::app::dialog::engine::EngineInput;
use tengen::app::dialog::file_browser::{BrowserInput, Listing};
use tengen::app::dialog::lobby::LobbyInput;
use tengen::app::{Dialog, DialogInput};
use tengen::coach::course::units;
use tengen::coach::puzzle::stock;
use tengen::engine::go::network::Network;
use tengen::game::Level;
use tengen::rating::Pool;
use tengen::store::settings::TouchMode;
use tengen::window::Contact;
use tengen::window::ui::{
    DrillAdapter, Overlay, PinAdapter, ReviewAdapter, SettingsAdapter, Shell, SideAdapter,
    StudyAdapter,
};

use crate::Heap;
use crate::driver::{Driver, centre};

/// The steps between two checks that the window still plays.
const SPELL: u64 = 1000;
const SIZES: [(u32, u32); 7] =
    [(480, 320), (320, 480), (640, 400), (800, 480), (600, 1024), (1200, 800), (1280, 800)];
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
    fn new(seed: u64) -> Self {
        let mut player = Driver::unlaunched("");
        player.is_in_lockstep = true;
        player.launch(None);
        Self { player, random: StdRng::seed_from_u64(seed) }
    }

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
        while let Some(correction) = self.correction() {
            self.player.input(correction);
            self.player.settle();
        }
    }

    fn use_control(&mut self, by_touch: bool) {
        let mut controls = self.player.controls();
        controls.retain(|it| it.accessible_enabled() != Some(false));
        let Some(place) = controls.choose(&mut self.random).map(centre) else { return };
        if by_touch && self.player.app().settings().touch.mode != TouchMode::Off {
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

    /// No step both types and confirms, so with these corrections it never gets to dial an address,
    /// to run a program, or to use a file outside its home. The library's names are random.
    fn correction(&self) -> Option<DialogInput> {
        let (app, home) = (self.player.app(), self.player.path(""));
        let (home_text, no_program) = (home.to_str().unwrap(), home.join("absent"));
        match app.dialogs().top()? {
            Dialog::Lobby(lobby) if !lobby.form().address.is_empty() => {
                Some(DialogInput::Lobby(LobbyInput::Address(String::new())))
            }
            Dialog::Engine(editor) if Path::new(&editor.form().path) != no_program => {
                Some(DialogInput::Engine(EngineInput::Path(no_program.to_str().unwrap().into())))
            }
            Dialog::Files(browser) => {
                let Listing { folder, name, entries, .. } = browser.listing();
                let plain = name.replace(['/', '\\', '~', ':'], "").replace("..", "");
                let is_at_home =
                    *folder == home && entries.iter().all(|it| it.path.parent() == Some(&home));
                Some(DialogInput::Files(match name {
                    _ if is_at_home && *name == plain => return None,
                    _ if is_at_home => BrowserInput::Name(plain),
                    name if name == home_text => BrowserInput::Submit,
                    _ => BrowserInput::Name(home_text.into()),
                }))
            }
            _ => None,
        }
    }

    fn screen(&self) -> String {
        let window = self.player.window();
        let panels = [
            (window.global::<PinAdapter>().get_is_open(), "PIN"),
            (self.player.app().dialogs().menu().is_some(), "menu"),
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
        player.resize(1200, 800);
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
    _ = Level::LADDER.map(Network::for_level);
    for pool in Pool::ALL {
        assert!(!stock(pool).is_empty() && !units(pool).is_empty());
    }
    let mut monkey = Monkey::new(setting("TENGEN_SEED", 1));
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
    // Glyphs, catalogues and the engines' tables are loaded as the run first needs them.
    let (early, late) = usage.split_at(usage.len() / 2);
    let growth = late.iter().max().unwrap().saturating_sub(*early.iter().max().unwrap());
    assert!(growth < 4 << 10, "{usage:?}");
}

#[test]
fn a_seed_replays_exactly() {
    let _heap = Heap::alone();
    let run = || {
        let mut monkey = Monkey::new(setting("TENGEN_SEED", 2));
        let step = |_| {
            monkey.step();
            let player = &monkey.player;
            (
                monkey.screen(),
                player.stones(),
                player.controls().len(),
                player.app().board_revision(),
            )
        };
        (0..SPELL).map(step).collect::<Vec<_>>()
    };
    // Each run has a thread of its own, as Slint keeps its clock and its focus for each thread.
    let [first, second] = [(); 2].map(|()| std::thread::spawn(run).join().unwrap());
    for (step, pair) in first.iter().zip(&second).enumerate() {
        assert_eq!(pair.0, pair.1, "step {step}");
    }
}
