//! The sheet that lists the puzzles and the lessons.

use slint::ComponentHandle;
use tr::tr;

use crate::app::labels::Listed;
use crate::app::learn::Selection;
use crate::app::{App, DialogInput};
use crate::coach::puzzle::{GRADES, Shelf};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Grade, LearnAdapter, MainWindow, Overlay, ShelfRow};
use crate::window::view::coach::drill;
use crate::window::view::options::Indexed;
use crate::window::view::rows::model;

pub fn connect(window: &MainWindow, sender: &Sender) {
    let (adapter, choose) = (window.global::<LearnAdapter>(), DialogInput::ChoosePuzzles);
    adapter.on_start_lesson(sending!(sender, |game| choose(Selection::Lesson(Indexed::at(game)))));
    adapter.on_start_shelf(sending!(sender, |shelf, grade| choose(Selection::Stock(
        Indexed::at(shelf),
        grade as u8
    ))));
    adapter.on_start_mistakes(sending!(sender, || choose(Selection::Mistakes)));
}

pub fn show(window: &MainWindow, app: &App) -> Overlay {
    let (progress, today) = (app.progress(), app.today());
    let adapter = window.global::<LearnAdapter>();
    let grade = |shelf: Shelf, grade: u8| Grade {
        name: drill::grade(grade).into(),
        solved: shelf.of_grade(grade).filter(|it| progress.solved.contains(&it.id())).count()
            as i32,
        count: shelf.of_grade(grade).count() as i32,
    };
    let row = |shelf: Shelf| ShelfRow {
        title: shelf.label().into(),
        grades: model((1..=GRADES).map(|it| grade(shelf, it))),
    };
    adapter.set_shelves(model(Shelf::ALL.map(row)));

    let days = || progress.mistakes.values().map(|mistake| mistake.due);
    let due = days().filter(|&day| day <= today).count();
    adapter.set_due(due as i32);
    adapter.set_next_day(
        days().min().map(|day| tr!("The next is due on {}", day)).unwrap_or_default().into(),
    );
    Overlay::Learn
}
