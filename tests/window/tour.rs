//! Every screen, in each language and at each size.
//!
//! With `TENGEN_PICTURES` set to a folder, the tour leaves a picture of each screen there.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use i_slint_backend_testing::{AccessibleRole, ElementHandle, ElementRoot};
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalSize, Model};
use tengen::window::ui::{
    BookAdapter, CandidatesAdapter, Command, DeviceAdapter, DrillAdapter, Form, LearnAdapter,
    LibraryAdapter, LobbyAdapter, NewGameAdapter, PickerAdapter, PlayersAction, PlayersAdapter,
    PlayersTab, ProfileAdapter, ResultAdapter, ReviewAdapter, Setting, SettingsAdapter, Shell,
    SideAdapter,
};

use crate::driver::Driver;
use crate::support::device::Simulated;
use crate::texts::cut_texts;

const SETTINGS: &str = "gomoku.opponent = 'friend'\ngo.opponent = 'friend'\ngo.size = 9\n\
                        go.time = 'byo-yomi'\n";

/// Calls `look` at each screen, with its name.
fn tour(player: &Driver, look: &mut dyn FnMut(&str)) {
    let mut visit = |name: &str, prepare: &dyn Fn()| {
        prepare();
        player.pass_time(Duration::from_millis(300));
        look(name);
    };
    dialogs(player, &mut visit);
    learn(player, &mut visit);
    gomoku(player, &mut visit);
    go(player, &mut visit);
    players(player, &mut visit);
}

type Visit<'a> = &'a mut dyn FnMut(&str, &dyn Fn());

fn close(player: &Driver) {
    while player.window().global::<Shell>().get_modal() {
        player.run(Command::CloseOverlay);
    }
}

fn open(player: &Driver, command: Command) {
    close(player);
    player.run(command);
}

/// The points are counted from the top left, row by row.
fn place(player: &Driver, cells: impl IntoIterator<Item = i32>) {
    for cell in cells {
        player.board().invoke_activated(cell);
        player.settle();
    }
}

fn dialogs(player: &Driver, visit: Visit) {
    visit("first", &|| ());
    if player.app().is_touch() {
        visit("home", &|| player.run(Command::Home));
    }
    for (name, command) in [
        ("menu", Command::Menu),
        ("more", Command::More),
        ("shortcuts", Command::Shortcuts),
        ("about", Command::About),
        ("openings", Command::Openings),
        ("join", Command::Join),
        ("save", Command::SaveAs),
    ] {
        visit(name, &|| open(player, command));
    }
    let settings = player.window().global::<SettingsAdapter>();
    for (name, tab) in ["board", "play", "touch", "general", "engines"].into_iter().zip(0..) {
        visit(&format!("settings-{name}"), &|| {
            open(player, Command::Settings);
            settings.invoke_choose_tab(tab);
        });
    }
    if player.app().panel().is_some() {
        visit("device", &|| {
            settings.invoke_describe_device();
            player
                .wait_until(|it| it.window().global::<DeviceAdapter>().get_facts().row_count() > 0);
        });
        player.run(Command::CloseOverlay);
    }
    visit("pin", &|| settings.invoke_change_pin());
    visit("engine", &|| {
        open(player, Command::Settings);
        settings.invoke_edit_engine(settings.get_installed().row_count() as i32);
    });
    visit("hosting", &|| {
        open(player, Command::Host);
        player.run(Command::Confirm);
        player.wait_until(|it| it.window().global::<LobbyAdapter>().get_shown_code() != "");
    });
}

fn learn(player: &Driver, visit: Visit) {
    let learn = player.window().global::<LearnAdapter>();
    visit("lesson", &|| open(player, Command::Lesson));
    visit("wrong-move", &|| {
        place(player, [0]);
        player.wait_until(|it| it.window().global::<DrillAdapter>().get_outcome() != "");
    });
    visit("course", &|| player.run(Command::Learn));
    visit("puzzles", &|| {
        learn.invoke_choose_pool(2);
        learn.invoke_choose_tab(true);
    });
    visit("puzzle-list", &|| learn.invoke_choose_topic(learn.get_topics().row_count() as i32 - 2));
    visit("puzzle", &|| learn.invoke_pick(1));
    player.run(Command::LeaveDrill);
    close(player);
}

fn gomoku(player: &Driver, visit: Visit) {
    let review = player.window().global::<ReviewAdapter>();
    place(player, [112, 97, 113, 98, 129, 99, 32, 42, 111]);
    visit("hint", &|| {
        player.run(Command::Hint);
        player.wait_until(|it| !it.notice().is_empty() && !it.notice().ends_with('…'));
    });
    visit("resign", &|| player.run(Command::Resign));
    close(player);
    visit("result", &|| {
        place(player, [192, 110, 109, 114]);
        player.wait_until(|it| it.window().global::<ResultAdapter>().get_has_review());
    });
    visit("qr-code", &|| player.run(Command::ShowQrCode));
    close(player);
    visit("review", &|| {
        player.run(Command::ToggleReview);
        player.wait_until(|_| review.get_active() && review.get_progress() >= 1.0);
    });
    visit("why", &|| player.run(Command::ShowWhy));
    visit("show-me", &|| player.run(Command::ShowBetter));
    visit("try-again", &|| player.run(Command::TryAgain));
    player.run(Command::LeaveDrill);
    visit("study", &|| player.run(Command::ToggleReview));
    let has_candidates = |it: &Driver| it.board().get_candidates().row_count() > 0;
    visit("analyse", &|| player.run(Command::Analyse));
    visit("candidates", &|| {
        player.run(Command::FirstMove);
        (0..6).for_each(|_| player.run(Command::NextMove));
        player.run(Command::ToggleAnalysis);
        player.wait_until(has_candidates);
    });
    visit("defences", &|| {
        player.run(Command::AllDefences);
        player.wait_until(has_candidates);
    });
    player.run(Command::ToggleAnalysis);
    visit("book", &|| {
        player.run(Command::ToggleBook);
        player.wait_until(has_candidates);
    });
    visit("guess", &|| player.run(Command::ToggleGuessing));
    visit("diagram", &|| player.run(Command::ExportDiagram));
    close(player);
    visit("tools", &|| player.run(Command::ToggleTools));
    visit("information", &|| player.run(Command::GameInfo));
    visit("play-on", &|| {
        open(player, Command::FirstMove);
        player.run(Command::PlayOn);
    });
    visit("library", &|| {
        open(player, Command::Library);
        player.wait_until(|it| it.window().global::<LibraryAdapter>().get_rows().row_count() > 0);
    });
}

fn go(player: &Driver, visit: Visit) {
    let side = player.window().global::<SideAdapter>();
    let form = player.window().global::<Form>();
    let wall = |rows: Range<i32>| rows.flat_map(|row| [9 * row + 4, 9 * row + 5]);
    visit("new-gomoku", &|| {
        open(player, Command::NewGame);
        form.invoke_choose(Setting::Opponent, 0);
    });
    visit("new-go", &|| form.invoke_choose(Setting::Game, 1));
    visit("new-details", &|| player.window().global::<NewGameAdapter>().invoke_toggle_details());
    visit("kept", &|| player.run(Command::Confirm));
    visit("go", &|| {
        player.run(Command::DismissNotice);
        place(player, wall(2..6));
    });
    visit("early-count", &|| {
        player.run(Command::StartCount);
        player.wait_until(|_| side.get_banner().primary.command == Command::AcceptCount);
    });
    player.run(Command::ResumePlay);
    visit("analysis", &|| {
        player.run(Command::ToggleAnalysis);
        player.wait_until(|it| it.board().get_candidates().row_count() > 0);
    });
    player.run(Command::ToggleAnalysis);
    visit("pause", &|| player.run(Command::TogglePause));
    player.run(Command::TogglePause);
    visit("count", &|| {
        place(player, wall(0..2).chain(wall(6..9)));
        [Command::Pass; 2].into_iter().for_each(|pass| player.run(pass));
        player.wait_until(|_| side.get_banner().primary.command == Command::AcceptCount);
    });
    visit("refusal", &|| player.run(Command::Hint));
    visit("go-result", &|| player.run(Command::AcceptCount));
    visit("rematch", &|| {
        form.invoke_switch(Setting::Across, true);
        player.run(Command::Rematch);
        place(player, [40, 40]);
    });
}

fn players(player: &Driver, visit: Visit) {
    let (page, picker) =
        (player.window().global::<PlayersAdapter>(), player.window().global::<PickerAdapter>());
    let form = player.window().global::<Form>();
    let add = |name: &str| {
        player.run(Command::AddPlayer);
        player.window().global::<ProfileAdapter>().invoke_type_name(name.into());
        player.run(Command::Confirm);
    };
    let await_review =
        || player.wait_until(|it| it.window().global::<ResultAdapter>().get_has_review());
    open(player, Command::Players);
    (1..30).for_each(|number| add(&format!("Ann {number}")));
    visit("add-player", &|| player.run(Command::AddPlayer));
    player.run(Command::CloseOverlay);
    visit("no-round-robin", &|| page.invoke_choose_tab(PlayersTab::RoundRobin));
    page.invoke_choose_pool(0);
    visit("entrants", &|| {
        page.invoke_act(PlayersAction::Start);
        (0..5).for_each(|index| picker.invoke_pick(index));
    });
    visit("round-robin", &|| player.run(Command::Confirm));
    visit("friends-result", &|| {
        page.invoke_choose_row(1);
        place(player, [112, 97, 113, 98, 129, 99, 32, 42, 111, 192, 110, 109, 114]);
        await_review();
    });
    visit("suggestion", &|| {
        open(player, Command::NewGomoku);
        for (is_own, option) in [(true, 4), (false, 2)] {
            player.window().global::<NewGameAdapter>().invoke_pick(is_own);
            picker.invoke_pick(option);
        }
    });
    visit("match-me", &|| {
        form.invoke_choose(Setting::Opponent, 0);
        form.invoke_choose(Setting::Level, 0);
    });
    visit("rated-result", &|| {
        player.run(Command::Confirm);
        for cell in [112, 0, 14, 210] {
            place(player, [cell]);
            player.wait_until(|_| !player.app().is_busy());
        }
        player.run(Command::Resign);
        player.run(Command::BlackResigns);
        await_review();
    });
    visit("progress", &|| open(player, Command::Players));
    visit("edit-player", &|| page.invoke_act(PlayersAction::Edit));
    visit("standings", &|| {
        player.window().global::<ProfileAdapter>().invoke_choose_colour(7);
        player.run(Command::Confirm);
        page.invoke_choose_tab(PlayersTab::Standings);
    });
    visit("club-library", &|| {
        open(player, Command::Library);
        player.wait_until(|it| it.window().global::<LibraryAdapter>().get_rows().row_count() > 0);
    });
    if player.app().is_touch() {
        visit("club-home", &|| player.run(Command::Home));
    }
    visit("unrated", &|| {
        open(player, Command::Rematch);
        place(player, [112]);
        player.run(Command::Undo);
    });
    visit("picker", &|| player.run(Command::SwitchPlayer));
}

/// From the left to the right.
fn span(element: &ElementHandle) -> (f32, f32) {
    let left = element.absolute_position().x;
    (left, left + element.size().width)
}

/// From the top to the bottom.
fn rise(element: &ElementHandle) -> (f32, f32) {
    let top = element.absolute_position().y;
    (top, top + element.size().height)
}

fn of_type(player: &Driver, name: &str) -> Vec<ElementHandle> {
    player.window().root_element().query_descendants().match_inherits(name).find_all()
}

fn control_faults(player: &Driver, [width, height]: [f32; 2]) -> Vec<String> {
    let mut faults = Vec::new();
    let scrolling = [of_type(player, "SheetBody"), of_type(player, "ListView")].concat();
    for control in player.controls() {
        let name = control.accessible_label().unwrap_or_default();
        let ((left, right), (top, bottom)) = (span(&control), rise(&control));
        if name.is_empty() {
            faults.push(format!("a {:?} has no name", control.type_name()));
        }
        let scrolls = scrolling.iter().any(|it| top <= rise(it).1 + 0.5 && bottom > rise(it).0);
        if left < -0.5 || right > width + 0.5 || (!scrolls && (top < -0.5 || bottom > height + 0.5))
        {
            faults.push(format!("{name} leaves the window"));
        }
        let texts = control.query_descendants().match_inherits("Text").find_all();
        // A stacked button measures its text with one that is never seen.
        let is_stacked =
            control.accessible_role() == Some(AccessibleRole::Button) && texts.len() > 1;
        let mut spans = texts.iter().skip(is_stacked.into()).map(span);
        if spans.any(|(start, end)| start < left - 0.5 || end > right + 0.5) {
            faults.push(format!("the text of {name} overflows"));
        }
    }
    faults
}

fn overlap(one: &ElementHandle, other: &ElementHandle) -> bool {
    let meet = |one: (f32, f32), other: (f32, f32)| one.0.max(other.0) + 1.0 < one.1.min(other.1);
    meet(span(one), span(other)) && meet(rise(one), rise(other))
}

fn overlapping_buttons(player: &Driver) -> Vec<String> {
    let buttons = [of_type(player, "CommandButton"), of_type(player, "BigButton")].concat();
    let is_covered = |&(index, button): &(usize, &ElementHandle)| {
        buttons[index + 1..].iter().any(|it| overlap(button, it))
    };
    let covered = buttons.iter().enumerate().filter(is_covered);
    covered
        .map(|(_, it)| format!("{:?} lies under another button", it.accessible_label()))
        .collect()
}

fn covers_clock_or_count(player: &Driver) -> bool {
    let rows = of_type(player, "Tally")
        .into_iter()
        .flat_map(|it| it.query_descendants().match_inherits("Text").find_all());
    let guarded: Vec<_> = of_type(player, "PlayerCard").into_iter().chain(rows).collect();
    let covers = |notice: &ElementHandle| guarded.iter().any(|it| overlap(notice, it));
    !player.app().is_modal() && of_type(player, "Notice").iter().any(covers)
}

fn faults(player: &Driver, size: [f32; 2]) -> Vec<String> {
    let home = player.path("");
    // Only a path may be too long, since it is not the program's own text.
    let is_path = |text: &String| text.starts_with('/') || text.contains(home.to_str().unwrap());
    // Nor is an engine's line or a record's comment, of which a table shows as much as fits.
    let window = player.window();
    let rows = [
        window.global::<CandidatesAdapter>().get_rows(),
        window.global::<BookAdapter>().get_rows(),
    ];
    let is_detail =
        |text: &String| rows.iter().flat_map(|it| it.iter()).any(|it| it.detail == text.as_str());
    let cut = cut_texts(window.window()).into_iter().filter(|it| !is_path(it) && !is_detail(it));
    let covered =
        covers_clock_or_count(player).then(|| "a notice covers a clock or the count".into());
    control_faults(player, size)
        .into_iter()
        .chain(cut.map(|it| format!("{it:?} is cut")))
        .chain(covered)
        .chain(overlapping_buttons(player))
        .collect()
}

fn inspect(language: &str, theme: &str, [width, height, scale]: [u32; 3]) -> Vec<String> {
    let mut player =
        Driver::unlaunched(&format!("{SETTINGS}language = '{language}'\ntheme = '{theme}'"));
    if [width, height].contains(&480) {
        player.device = Some(Arc::new(Simulated));
    }
    player.launch(None);
    player.resize(width * scale, height * scale);
    player.send(WindowEvent::ScaleFactorChanged { scale_factor: scale as f32 });
    player.send(WindowEvent::Resized { size: LogicalSize::new(width as f32, height as f32) });
    let mut found = Vec::new();
    tour(&player, &mut |screen| {
        let name = format!("{width}x{height}@{scale}-{language}-{theme}-{screen}");
        if let Some(folder) = std::env::var_os("TENGEN_PICTURES") {
            player.screenshot().save(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
        found.extend(
            faults(&player, [width as f32, height as f32])
                .iter()
                .map(|fault| format!("{name}: {fault}")),
        );
    });
    found
}

fn assert_tidy(sizes: &[[u32; 3]]) {
    let languages = ["english", "chinese", "traditional-chinese", "japanese", "korean"];
    let looks = languages.into_iter().zip(["dark", "light"].into_iter().cycle());
    let tours = looks.flat_map(|look| sizes.iter().map(move |&size| (look, size)));
    let found: Vec<_> =
        tours.flat_map(|((language, theme), size)| inspect(language, theme, size)).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn everything_fits_a_desktop() {
    assert_tidy(&[[1200, 800, 1], [960, 540, 2]]);
}

#[test]
fn everything_fits_the_smallest_desktop() {
    assert_tidy(&[[640, 400, 1]]);
}

#[test]
fn everything_fits_a_panel() {
    assert_tidy(&[[800, 480, 1], [480, 800, 1]]);
}

#[test]
fn everything_fits_the_smallest_panel() {
    assert_tidy(&[[480, 320, 1], [320, 480, 1]]);
}

#[test]
fn tab_moves_a_visible_focus_and_never_out_of_a_dialog() {
    let player = Driver::with(SETTINGS);
    player.resize(900, 600);
    let mut found = Vec::new();
    tour(&player, &mut |screen| {
        let sheets = player.window().root_element().query_descendants().match_inherits("Sheet");
        let Some(sheet) = sheets.find_all().pop() else { return };
        let (corner, size) = (sheet.absolute_position(), sheet.size());
        let is_inside = |x: u32, y: u32| {
            (corner.x..corner.x + size.width).contains(&(x as f32))
                && (corner.y..corner.y + size.height).contains(&(y as f32))
        };
        let mut before = player.screenshot();
        // About and the QR code have but one control, and the PIN is typed.
        let (stays, most) =
            (matches!(screen, "about" | "qr-code" | "pin"), player.controls().len().min(24));
        for step in 0..most {
            player.press(Key::Tab);
            let after = player.screenshot();
            let changed = after.enumerate_pixels().filter(|&(x, y, it)| *it != before[(x, y)]);
            let (inside, outside): (Vec<_>, Vec<_>) =
                changed.partition(|&(x, y, _)| is_inside(x, y));
            if (inside.len() < 40 && !stays) || !outside.is_empty() {
                found.push(format!("{screen}, {step}: {} in, {} out", inside.len(), outside.len()));
            }
            before = after;
        }
    });
    assert!(found.is_empty(), "{found:#?}");
}
