//! Whatever was saved and not deleted is still in some file, however two copies and another
//! program take turns. Every move and comment is unique, so that it can be looked for.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use proptest::prelude::*;
use tempfile::TempDir;
use tengen::app::session::Session;
use tengen::board::{Point, Size};
use tengen::coach::review::Review;
use tengen::engine::{Allowance, Builtin, Worker};
use tengen::game::{Action, Activity, Edit, Move, Table, Terms, property};
use tengen::store::library::{self, Deleted};
use tengen::store::{Game, Home, Store, Wish};

use crate::support::seeded;

/// The stones lie on every other line of it, so that they make no five.
const SIDE: u8 = 21;

/// A number picks one of the files that there are.
#[derive(Clone, Copy, Debug)]
enum Step {
    Play,
    Resign,
    Undo,
    Comment,
    ToggleStudy,
    Review,
    NewGame,
    BringBack,
    Resume(usize),
    Replay(usize),
    Open(usize),
    Save,
    Delete(usize),
    DeleteAndUndo(usize),
    Restart,
    EditOutside(usize),
}

fn step() -> impl Strategy<Value = Step> {
    use Step::*;
    let file = || 0..6_usize;
    prop_oneof![
        5 => Just(Play),
        3 => Just(Comment),
        3 => Just(NewGame),
        2 => Just(BringBack),
        3 => file().prop_map(Resume),
        2 => file().prop_map(EditOutside),
        6 => prop::sample::select(vec![Resign, Undo, ToggleStudy, Review, Save, Restart]),
        1 => file().prop_map(Replay),
        1 => file().prop_map(Open),
        1 => file().prop_map(Delete),
        1 => file().prop_map(DeleteAndUndo),
    ]
}

struct World {
    folder: TempDir,
    /// The running copies.
    sessions: Vec<Session>,
    /// The text of each move and comment that must be found.
    owed: BTreeSet<String>,
    made: u8,
}

impl World {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("opened.sgf"), format!("(;GM[4]SZ[{SIDE}])")).unwrap();
        let sessions = vec![launch(folder.path()), launch(folder.path())];
        Self { folder, sessions, owed: BTreeSet::new(), made: 0 }
    }

    fn library(&self) -> Vec<PathBuf> {
        sgf_files(&self.folder.path().join("games"))
    }

    fn files(&self) -> Vec<PathBuf> {
        [sgf_files(self.folder.path()), self.library()].concat()
    }

    fn take(&mut self, copy: usize, step: Step) {
        self.made += 1;
        let point = Point::new(self.made % 11 * 2, self.made / 11 * 2);
        let remark = format!("remark {};", self.made);
        let (library, files) = (self.library(), self.files());
        let pick = |files: &[PathBuf], index: usize| files.get(index % files.len().max(1)).cloned();
        let session = &mut self.sessions[copy];
        match step {
            Step::Play => {
                let edit = Edit::Play(Move::Place(point));
                let tried = session.with_study(|study| study.apply(&edit));
                if tried.unwrap_or_else(|| session.act(Action::Place(point))).is_ok() {
                    self.owed.insert(format!("[{}]", property::point_text(point)));
                }
            }
            Step::Resign => _ = session.act(Action::Resign),
            Step::Undo => _ = session.act(Action::Undo),
            Step::Comment => {
                session.start_study();
                let added =
                    session.with_study(|it| it.apply(&Edit::Comment(it.comment() + &remark)));
                assert_eq!(added, Some(Ok(())));
                self.owed.insert(remark);
            }
            Step::ToggleStudy if session.study().is_some() => session.end_study(),
            Step::ToggleStudy => session.start_study(),
            Step::Review => {
                session.start_study();
                session.with_study(|study| {
                    let review = Review::new(study.record(), study.terms());
                    study.apply(&Edit::Annotate(review.annotations()))
                });
                session.keep();
            }
            Step::NewGame => _ = session.replace(new_game()),
            Step::BringBack => {
                if let Some(previous) = session.take_previous() {
                    session.replace(previous);
                }
            }
            Step::Resume(index) | Step::Replay(index) => {
                let wish =
                    if matches!(step, Step::Resume(_)) { Wish::Resume } else { Wish::Replay };
                if let Some(path) = pick(&library, index)
                    && !session.game().library_file().is_unchanged_at(&path)
                {
                    session.replace(Game::open_kept(&path, wish).unwrap().game);
                }
            }
            Step::Open(index) => {
                let path = pick(&files, index).unwrap();
                session.replace(Game::open(&path, Wish::Resume, None).unwrap().game);
            }
            Step::Save => {
                let new = self.folder.path().join(format!("saved-{}.sgf", self.made));
                session.save_as(session.game().save_path().map_or(new, PathBuf::from));
            }
            Step::Delete(index) | Step::DeleteAndUndo(index) => {
                let Some(path) = pick(&library, index) else { return };
                let text = fs::read_to_string(&path).unwrap();
                let deleted = Deleted::new(&path).unwrap();
                session.forget(&path);
                let is_restored =
                    matches!(step, Step::DeleteAndUndo(_)) && deleted.restore().is_ok();
                self.owed.retain(|it| is_restored || !text.contains(it));
            }
            Step::Restart => {
                drop(self.sessions.remove(copy));
                self.sessions.insert(copy, launch(self.folder.path()));
            }
            Step::EditOutside(index) => {
                let path = pick(&files, index).unwrap();
                let text = fs::read_to_string(&path).unwrap();
                fs::write(path, text.replacen("(;", &format!("(;GC[{remark}]"), 1)).unwrap();
                self.owed.insert(remark);
            }
        }
    }

    fn finish_writing(&mut self) {
        for session in &mut self.sessions {
            session.store.until_written()();
            while let Some(report) = session.store.take_report() {
                if let tengen::store::Report::Saved(path, result) = report {
                    session.note_saved(&path, result.ok());
                }
            }
            session.store.until_written()();
        }
    }

    fn lost(&self) -> Vec<&String> {
        let all: String = self.files().iter().map(|it| fs::read_to_string(it).unwrap()).collect();
        self.owed.iter().filter(|it| !all.contains(*it)).collect()
    }
}

fn sgf_files(folder: &Path) -> Vec<PathBuf> {
    library::list(folder).unwrap().into_iter().map(|file| file.path).collect()
}

fn new_game() -> Game {
    let terms = Terms { size: Size::square(SIDE).unwrap(), ..Terms::default() };
    Game::new(Activity::Play(Table::new(terms)))
}

fn launch(folder: &Path) -> Session {
    let (store, found) = Store::open(Home::at(folder), || ());
    let opponent = Worker::spawn(Builtin::new(0, Allowance::usual()), Duration::ZERO, || ());
    Session::new(found.game.unwrap_or_else(new_game), opponent, store)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn whatever_was_saved_and_not_deleted_is_in_some_file(
        steps in prop::collection::vec((prop::bool::weighted(0.3), step()), 10..60),
    ) {
        let mut world = World::new();
        for (is_second, step) in steps {
            world.take(is_second.into(), step);
            world.finish_writing();
            prop_assert_eq!(world.lost(), Vec::<&String>::new(), "after {:?}", step);
        }
    }
}
