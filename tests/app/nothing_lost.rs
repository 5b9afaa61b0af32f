//! Whatever was saved and not deleted is still in some file, however two copies and another
//! program take turns. Every move and comment is unique, so that it can be looked for.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use proptest::prelude::*;
use tempfile::TempDir;
use tengen::app::dialog::library::{Library, LibraryInput};
use tengen::app::study::StudyInput;
use tengen::app::{BoardInput, Command, Dialog, DialogInput, Input};
use tengen::board::{Point, Size};
use tengen::game::{GameSetup, Reach, property};
use tengen::store::OpenMode;
use tengen::store::library;

use crate::player::Player;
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
    /// The running copies.
    players: Vec<Player>,
    folder: Rc<TempDir>,
    /// The text of each move and comment that must be found.
    owed: BTreeSet<String>,
    made: u8,
}

impl World {
    fn new() -> Self {
        let folder = Rc::new(tempfile::tempdir().unwrap());
        let settings = format!("[gomoku]\nopponent = 'friend'\nsize = {SIDE}");
        fs::write(folder.path().join("settings.toml"), settings).unwrap();
        fs::write(folder.path().join("opened.sgf"), format!("(;GM[4]SZ[{SIDE}])")).unwrap();
        let players = vec![Player::at(Rc::clone(&folder)), Player::at(Rc::clone(&folder))];
        Self { players, folder, owed: BTreeSet::new(), made: 0 }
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
        let player = &mut self.players[copy];
        match step {
            Step::Play => {
                player.send(BoardInput::Click(point, Reach::Group));
                if player.app.mode().shown().grid()[point].is_some() {
                    self.owed.insert(format!("[{}]", property::point_text(point)));
                }
            }
            Step::Resign => {
                player.send(Command::Resign);
                player.send(Command::BlackResigns);
            }
            // In a study it would take back a move or a comment on purpose.
            Step::Undo if player.app.mode().study().is_some() => {}
            Step::Undo => player.send(Command::Undo),
            Step::Comment => {
                if player.app.mode().study().is_none() {
                    player.run(&[Command::ToggleStudy]);
                }
                let comment = player.app.mode().as_study().comment() + &remark;
                player.send(StudyInput::Comment(comment));
                self.owed.insert(remark);
            }
            Step::ToggleStudy => player.send(Command::ToggleStudy),
            Step::Review => {
                player.send(Command::ToggleReview);
                player.wait_until(|it| {
                    let reviewing = it.app.mode().study().and_then(|study| study.reviewing());
                    reviewing.is_none_or(|reviewing| reviewing.review().is_done())
                });
            }
            Step::NewGame => {
                let size = Size::square(SIDE).unwrap();
                player.send(Input::StartGame(GameSetup { size, ..GameSetup::default() }));
            }
            Step::BringBack => player.send(Command::BringBack),
            Step::Resume(index) | Step::Replay(index) => {
                let Some(path) = pick(&library, index) else { return };
                let open_mode = if matches!(step, Step::Resume(_)) {
                    OpenMode::Resume
                } else {
                    OpenMode::Replay
                };
                let entry = open_library_at(player, &path);
                player.send(DialogInput::Library(LibraryInput::Open(entry, open_mode)));
                player.wait_until(|it| it.dialog().is_none());
            }
            Step::Open(index) => {
                // Opening closes the library, which shows when it is done.
                player.run(&[Command::Library]);
                player.send(Input::Open(pick(&files, index).unwrap(), None));
                player.wait_until(|it| it.dialog().is_none());
            }
            Step::Save => {
                player.run(&[Command::Save]);
                player.finish_writing();
                if player.dialog().is_some() {
                    player.choose_file(player.path(&format!("saved-{}.sgf", self.made)));
                }
            }
            Step::Delete(index) | Step::DeleteAndUndo(index) => {
                let Some(path) = pick(&library, index) else { return };
                let text = fs::read_to_string(&path).unwrap();
                let entry = open_library_at(player, &path);
                player.send(DialogInput::Library(LibraryInput::Delete(entry)));
                match step {
                    Step::Delete(_) => self.owed.retain(|it| !text.contains(it)),
                    _ => player.send(DialogInput::Library(LibraryInput::UndoDeletion)),
                }
                player.run(&[Command::CloseOverlay]);
            }
            Step::Restart => {
                drop(self.players.remove(copy));
                self.players.insert(copy, Player::at(Rc::clone(&self.folder)));
            }
            Step::EditOutside(index) => {
                let path = pick(&files, index).unwrap();
                let text = fs::read_to_string(&path).unwrap();
                fs::write(path, text.replacen("(;", &format!("(;GC[{remark}]"), 1)).unwrap();
                self.owed.insert(remark);
            }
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

fn open_library_at(player: &mut Player, path: &Path) -> Rc<library::Entry> {
    fn listed(player: &Player) -> Option<&Library> {
        let Dialog::Library(library) = player.dialog()? else { return None };
        (library.unread() == Some(0)).then_some(library)
    }
    player.run(&[Command::Library]);
    player.wait_until(|it| listed(it).is_some());
    Rc::clone(listed(player).unwrap().entries().iter().find(|it| it.file.path == path).unwrap())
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
            world.players.iter_mut().for_each(Player::finish_writing);
            prop_assert_eq!(world.lost(), Vec::<&String>::new(), "after {:?}", step);
        }
    }
}
