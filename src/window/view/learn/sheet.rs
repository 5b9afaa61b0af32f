//! The course, the puzzle of the day, the rating and the topics.

use slint::{ComponentHandle, ModelRc};
use tr::tr;

use super::{list, picture};
use crate::app::dialog::learn::{LearnInput, LearnPage};
use crate::app::labels::Listed;
use crate::app::learn::{Selection, TopicProgress};
use crate::app::{App, Dialog, DialogInput, LearnTab, PuzzleSet, PuzzleSource, wording};
use crate::coach::course;
use crate::coach::puzzle::{self, Topic, stock};
use crate::rating::Pool;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{LearnAdapter, LearnEntry, MainWindow, Overlay, PuzzleStanding};
use crate::window::view::options::Indexed;
use crate::window::view::players::chart::plot;
use crate::window::view::rows::{changed, index, model};

const DAILY_PICTURE_SCALE: f32 = 1.3;
/// The rating's change is told over so many puzzles.
const RECENT_PUZZLES: usize = 10;
/// One mistake in a game reaches this, and so do two failed puzzles.
const WEAK_NEED: f64 = 1.0;
/// The bar of an entry that has no progress.
const NO_BAR: f32 = -1.0;

pub struct LearnView {
    /// The page's revision, and the side of its pictures.
    shown: Option<(u64, i32)>,
}

impl LearnView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let (adapter, input) = (window.global::<LearnAdapter>(), DialogInput::Learn);
        let select = move |selection| input(LearnInput::Select(selection));
        adapter.on_choose_pool(sending!(sender, |pool| input(LearnInput::Pool(Indexed::at(pool)))));
        adapter.on_choose_tab(sending!(sender, |shows_puzzles| input(LearnInput::Tab(
            if shows_puzzles { LearnTab::Puzzles } else { LearnTab::Course }
        ))));
        adapter.on_choose_course(sending!(sender, window, |app, _, row| {
            Some(match index(row).checked_sub(page(app)?.sets().len()) {
                Some(unit) => select(Selection::Unit(unit)),
                None => input(LearnInput::ListSet(index(row))),
            })
        }));
        adapter.on_choose_topic(sending!(sender, window, |app, _, row| {
            Some(select(Selection::Topic(page(app)?.topics().get(index(row))?.0)))
        }));
        adapter.on_start_daily(sending!(sender, || select(Selection::Daily)));
        adapter.on_start_for_player(sending!(sender, || select(Selection::ForPlayer)));
        adapter.on_start_mistakes(sending!(sender, || select(Selection::Mistakes)));
        adapter.on_turn_page(sending!(sender, |pages| input(LearnInput::TurnPage(pages as isize))));
        adapter.on_pick(sending!(sender, window, |app, _, tile| {
            let first = list::page_start(page(app)?.state().list.as_ref()?);
            Some(input(LearnInput::Pick(first.checked_add(index(tile))?)))
        }));
        Self { shown: None }
    }

    /// The pictures would otherwise stay in memory.
    pub fn clear_unless_shown(&mut self, window: &MainWindow, shown: Option<&Dialog>) {
        if !matches!(shown, Some(Dialog::Learn(_))) && self.shown.take().is_some() {
            let adapter = window.global::<LearnAdapter>();
            adapter.set_course(ModelRc::default());
            adapter.set_puzzles(ModelRc::default());
        }
    }

    pub fn render(
        &mut self,
        window: &MainWindow,
        app: &App,
        page: &LearnPage,
        is_new: bool,
    ) -> Overlay {
        let is_stale = changed(&mut self.shown, (page.revision(), window.get_canvas().thumbnail));
        let set = page.state().list.as_ref();
        // New options would make new buttons, and lose a click that has begun.
        if is_new {
            window.global::<LearnAdapter>().set_pools(model(Pool::ALL.map(|it| it.label().into())));
        }
        if is_stale || is_new {
            match set {
                Some(set) => list::show(window, app, page, set),
                None => show(window, app, page),
            }
        }
        if set.is_some() { Overlay::PuzzleList } else { Overlay::Learn }
    }
}

fn page(app: &App) -> Option<&LearnPage> {
    if let Dialog::Learn(page) = app.dialogs().top()? { Some(page) } else { None }
}

fn show(window: &MainWindow, app: &App, page: &LearnPage) {
    let (adapter, pool) = (window.global::<LearnAdapter>(), page.state().pool);
    adapter.set_pool(pool.index());
    adapter.set_shows_puzzles(page.state().tab == LearnTab::Puzzles);

    let sets = page.sets().into_iter().map(|set| entry(window, app, set));
    let refused = page.refused_files().iter().map(|(name, cause)| LearnEntry {
        title: name.into(),
        detail: cause.into(),
        share: NO_BAR,
        ..LearnEntry::default()
    });
    adapter.set_course(model(sets.chain(units(window, app, pool)).chain(refused)));
    let folder = app.home().problems();
    let note = tr!(
        "Files of SGF problems appear here, from a USB drive or from this folder: {}",
        folder.display()
    );
    adapter.set_folder_note(note.into());

    adapter.set_daily(daily(window, app, pool).unwrap_or_default());
    adapter.set_standing(standing(app, page));
    let topics = page.topics().into_iter().enumerate();
    adapter.set_topics(model(topics.map(|(rank, (it, progress))| topic(it, progress, rank == 0))));
}

fn entry(window: &MainWindow, app: &App, set: &PuzzleSet) -> LearnEntry {
    let (solved, count) = (set.count_solved(app.progress()), set.puzzles.len());
    let first = set.puzzles.first();
    let done = solved == count;
    LearnEntry {
        picture: first.map(|it| picture::of(it, 1.0, window)).unwrap_or_default(),
        title: set.source.title().into(),
        detail: first.map(|it| it.setup().rules.kind().label()).unwrap_or_default().into(),
        status: if done { tr!("Done") } else { tr!("{} of {}", solved, count) }.into(),
        share: solved as f32 / count.max(1) as f32,
        done,
        current: false,
        enabled: true,
    }
}

fn units(window: &MainWindow, app: &App, pool: Pool) -> Vec<LearnEntry> {
    let unit = |(index, unit): (usize, &'static course::Unit)| {
        let set = PuzzleSet::new(PuzzleSource::Unit(pool, index), unit.puzzles(pool));
        let entry = LearnEntry { detail: unit.summary.get().into(), ..entry(window, app, &set) };
        match app.progress().solved.contains(&unit.id) {
            true => LearnEntry { status: tr!("Done").into(), share: 1.0, done: true, ..entry },
            false => entry,
        }
    };
    let mut entries: Vec<_> = course::units(pool).iter().enumerate().map(unit).collect();
    if let Some(next) = entries.iter_mut().find(|it| !it.done) {
        next.current = true;
        next.status = if next.share > 0.0 { tr!("Continue") } else { tr!("Start") }.into();
    }
    entries
}

fn daily(window: &MainWindow, app: &App, pool: Pool) -> Option<LearnEntry> {
    let (puzzle, progress) = (puzzle::of_the_day(stock(pool), app.today())?, app.progress());
    let done = progress.daily.contains(&app.today()) && progress.solved.contains(puzzle.id());
    let detail = match progress.streak(app.today()) {
        0 => wording::turn(puzzle.start().turn()),
        days => tr!("Days in a row: {}", days),
    };
    Some(LearnEntry {
        picture: picture::of(puzzle, DAILY_PICTURE_SCALE, window),
        title: PuzzleSource::Daily.title().into(),
        detail: detail.into(),
        status: if done { tr!("Solved") } else { tr!("Solve") }.into(),
        share: NO_BAR,
        done,
        current: !done,
        enabled: true,
    })
}

fn standing(app: &App, page: &LearnPage) -> PuzzleStanding {
    let history = page.ratings().history(app.player());
    let rating = page.ratings().of_player(app.player()).round();
    let change = rating - history[history.len().saturating_sub(RECENT_PUZZLES + 1)].round();
    let has_tried = history.len() > 1;

    let days = || app.progress().mistakes.values().map(|mistake| mistake.due);
    let due = days().filter(|&day| day <= app.today()).count();
    let (mistakes, note) = match days().min() {
        None => (
            String::new(),
            tr!("Review a game of yours, and its blunders and missed wins come back here."),
        ),
        Some(day) if due == 0 => (tr!("My mistakes"), tr!("The next is due on {}", day)),
        Some(_) => (format!("{} · {due}", tr!("My mistakes")), tr!("Due today: {}", due)),
    };
    PuzzleStanding {
        rating: if has_tried { rating.to_string() } else { "–".into() }.into(),
        change: if has_tried { wording::signed(change) } else { String::new() }.into(),
        has_fallen: change < 0.0,
        path: if has_tried { plot(&history, 50.0, |_| String::new()).path } else { "".into() },
        mistakes: mistakes.into(),
        mistakes_due: due > 0,
        note: note.into(),
    }
}

fn topic(topic: Topic, progress: &TopicProgress, is_first: bool) -> LearnEntry {
    let is_weakest = is_first && progress.need() >= WEAK_NEED;
    let status = match progress.tries {
        _ if is_weakest => tr!("Weakest"),
        0 => tr!("{} of {}", progress.solved, progress.puzzles),
        tries => tr!("{}% right", 100 * progress.clean / tries),
    };
    LearnEntry {
        title: topic.title().into(),
        status: status.into(),
        share: match progress.tries {
            0 => progress.solved as f32 / progress.puzzles as f32,
            tries => progress.clean as f32 / tries as f32,
        },
        current: is_weakest,
        enabled: true,
        ..LearnEntry::default()
    }
}
