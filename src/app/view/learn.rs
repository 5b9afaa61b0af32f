//! The sheet that lists the puzzles and the lessons.

use chrono::NaiveDate;
use slint::ComponentHandle;
use tr::tr;

use super::options::Listed;
use super::{drill, model};
use crate::app::ui::{Grade, LearnAdapter, MainWindow, ShelfRow};
use crate::coach::puzzle::{GRADES, Shelf};
use crate::store::Progress;

pub fn show(window: &MainWindow, progress: &Progress, today: NaiveDate) {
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
}
