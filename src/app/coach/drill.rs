//! Choosing puzzles, playing them, and keeping the score.

use std::sync::Arc;
use std::time::Instant;

use tr::tr;

use crate::app::notices::{Hint, Remedy};
use crate::app::session::{Drill, Source};
use crate::app::state::App;
use crate::app::ui::{Command, Overlay};
use crate::app::{Sound, view, wording};
use crate::coach::lesson::lesson;
use crate::coach::puzzle::{self, Puzzle, Ruling, Schedule, Shelf, Stage};
use crate::formats::{self, sgf};
use crate::game::{Kind, Move, Record};
use crate::store::{Advance, Mistake};

pub const fn lesson_id(kind: Kind) -> &'static str {
    match kind {
        Kind::Gomoku => "lesson-gomoku",
        Kind::Go => "lesson-go",
    }
}

impl App {
    pub fn offer_puzzles(&mut self) {
        view::learn::show(&self.window, &self.coach.progress, (self.environment.today)());
        self.overlay = Overlay::Learn;
    }

    pub fn start_lesson(&mut self, kind: Kind) {
        self.start_drill(Drill::new(Source::Lesson(kind), lesson(kind), 0));
    }

    pub fn start_shelf(&mut self, shelf: Shelf, grade: u8) {
        self.start_at_unsolved(
            Source::Stock(shelf, grade),
            shelf.of_grade(grade).cloned().collect(),
            0,
        );
    }

    /// Those that are due, or else all, for practice. The longest waiting comes first.
    pub fn start_mistakes(&mut self) {
        let mut mistakes: Vec<_> = self.coach.progress.mistakes.values().collect();
        mistakes.sort_by_key(|mistake| mistake.due);
        let due = mistakes.partition_point(|mistake| mistake.due <= (self.environment.today)());
        mistakes.truncate(if due > 0 { due } else { usize::MAX });
        let read =
            |it: &Mistake| Puzzle::read(Arc::new(formats::read(it.sgf.as_bytes()).ok()?.first));
        self.start_drill(Drill::new(
            Source::Mistakes,
            mistakes.into_iter().filter_map(read).collect(),
            0,
        ));
    }

    pub fn solve_file(&mut self) {
        self.find_problems(|app, game, problems| {
            if problems.is_empty() {
                return app
                    .notices
                    .hint(tr!("This record holds no problem with an answer"), app.now);
            }
            let from = problems.iter().position(|(its_game, _)| *its_game >= game).unwrap_or(0);
            app.start_at_unsolved(
                Source::File,
                problems.into_iter().map(|(_, it)| it).collect(),
                from,
            );
        });
    }

    /// For a file that has just been opened.
    pub fn suggest_solving(&mut self) {
        if self
            .session
            .study()
            .is_some_and(|study| study.info("RE").is_empty() && study.position().move_count() == 0)
        {
            self.find_problems(|app, _, problems| {
                if !problems.is_empty() && app.notices.shown().is_none() {
                    let text = tr!("Problems in this file: {}", problems.len());
                    app.notices.advise(Hint::offering(text, Remedy::SolveFile), app.now);
                }
            });
        }
    }

    pub fn leave_drill(&mut self) {
        self.coach.errand = None;
        self.session.set_drill(None);
        self.arrive();
    }

    /// Tells whether the command has been dealt with. None reaches the game behind the puzzle.
    pub fn run_in_drill(&mut self, command: Command) -> bool {
        match command {
            Command::Pass => self.attempt(Move::Pass),
            Command::Undo | Command::TryAgain => self.turn_puzzle(|drill| drill.attempt.retry()),
            Command::Next if self.session.drill().is_some_and(Drill::is_last) => {
                self.finish_drill()
            }
            Command::Next | Command::NextMove => self.turn_puzzle(|drill| _ = drill.step(1)),
            Command::PreviousMove => self.turn_puzzle(|drill| _ = drill.step(-1)),
            Command::NewGame
            | Command::Openings
            | Command::BringBack
            | Command::Host
            | Command::Join
            | Command::AskLeave
            | Command::Grant
            | Command::Open
            | Command::Library
            | Command::Paste
            | Command::Quit
            | Command::Hint
            | Command::Learn
            | Command::Lesson
            | Command::LeaveDrill
            | Command::Rotate
            | Command::Mirror
            | Command::Upright
            | Command::Settings
            | Command::ToggleFullScreen
            | Command::About
            | Command::Shortcuts
            | Command::CloseOverlay
            | Command::DismissNotice
            | Command::ShowLog
            | Command::Place
            | Command::Menu
            | Command::KeepScreen
            | Command::AskPowerOff
            | Command::PowerOff => return false,
            _ => self.notices.hint(tr!("Leave the puzzle first"), self.now),
        }
        true
    }

    /// After a wrong move, a click on the board takes that back.
    pub fn attempt(&mut self, at: Move) {
        match self.session.drill().map(|drill| drill.attempt.stage()) {
            Some(Stage::Open) => {}
            Some(Stage::Failed) => return self.turn_puzzle(|drill| drill.attempt.retry()),
            _ => return,
        }
        let played = self
            .session
            .with_drill(|it| it.attempt.play(at).map(|()| it.attempt.question().clone()));
        self.pointer.drop_aim();
        self.notices.move_on();
        let question = match played {
            Some(Ok(question)) => question,
            Some(Err(illegal)) => {
                self.refuse(illegal);
                return self.keep_score();
            }
            None => return,
        };
        self.play(Sound::Stone);
        let due = Instant::now() + self.environment.pace;
        self.coach.errand = Some(self.errand(move |runner| {
            let ruling = question.rule(at, &runner.urge);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            runner.send(|app| app.take_ruling(ruling));
        }));
    }

    pub(super) fn start_drill(&mut self, drill: Option<Drill>) {
        if drill.is_some() && self.may_stray() {
            self.overlay = Overlay::None;
            self.session.set_drill(drill);
            self.turn_puzzle(|_| {});
        }
    }

    pub(super) fn remember_mistake(&mut self, puzzle: &Puzzle) {
        if !self.coach.progress.knows(&puzzle.id()) {
            let Schedule { due, streak } = Schedule::new((self.environment.today)());
            let mistake = Mistake {
                due,
                streak,
                sgf: sgf::write(puzzle.record()),
                unknown: Default::default(),
            };
            self.advance(Advance::Scheduled(puzzle.id(), mistake));
        }
    }

    fn find_problems(
        &mut self,
        sequel: impl FnOnce(&mut Self, usize, Vec<(usize, Puzzle)>) + Send + 'static,
    ) {
        let study = self.session.study();
        let (games, game): (Vec<Arc<Record>>, _) =
            study.map(|it| (it.games().to_vec(), it.game())).unwrap_or_default();
        self.coach.errand = Some(self.errand(move |runner| {
            let problems = puzzle::from_games(&games).collect();
            runner.send(move |app| sequel(app, game, problems));
        }));
    }

    fn start_at_unsolved(&mut self, source: Source, puzzles: Vec<Puzzle>, from: usize) {
        let unsolved = (from..puzzles.len())
            .find(|&it| !self.coach.progress.solved.contains(&puzzles[it].id()));
        self.start_drill(Drill::new(source, puzzles, unsolved.unwrap_or(from)));
    }

    fn finish_drill(&mut self) {
        let source = self.session.drill().map(|drill| drill.source);
        self.leave_drill();
        match source {
            Some(Source::Stock(..) | Source::Mistakes) => self.offer_puzzles(),
            Some(Source::Lesson(game)) if game != self.session.terms().rules.kind() => {
                self.offer_first_game(game)
            }
            _ => {}
        }
    }

    fn turn_puzzle(&mut self, change: impl FnOnce(&mut Drill)) {
        self.coach.errand = None;
        self.session.with_drill(change);
        self.arrive();
        if let Some(attempt) = self.session.drill().map(|drill| &drill.attempt) {
            self.announce(&tr!("{}. {}", wording::turn(attempt.shown().turn()), attempt.task()));
        }
    }

    fn take_ruling(&mut self, ruling: Ruling) {
        let has_reply = ruling.reply.is_some();
        if has_reply {
            self.play(Sound::Stone);
        }
        self.session.with_drill(|drill| drill.attempt.take(ruling));
        let Some(attempt) = self.session.drill().map(|drill| &drill.attempt) else { return };
        let reply = has_reply.then(|| wording::shown_move(attempt.shown()));
        let said = reply
            .into_iter()
            .chain([view::drill::outcome(attempt.stage()), attempt.remark().into()]);
        self.announce(&wording::joined(said));
        self.keep_score();
    }

    /// A mistake starts over as soon as it goes wrong, even if it is then left.
    pub(super) fn keep_score(&mut self) {
        let counts = |it: &&Drill| {
            it.attempt.stage() == Stage::Solved
                || (it.source == Source::Mistakes && !it.attempt.is_clean())
        };
        let Some(drill) = self.session.drill().filter(counts) else { return };
        let id = drill.attempt.puzzle().id();
        let advance = match (drill.source, self.coach.progress.mistakes.get(&id)) {
            (Source::Stock(..) | Source::File, _) => Advance::Solved(id),
            (Source::Lesson(kind), _) if drill.is_last() => Advance::Solved(lesson_id(kind).into()),
            (Source::Mistakes, Some(mistake)) => {
                let schedule = Schedule { due: mistake.due, streak: mistake.streak };
                match schedule.after((self.environment.today)(), drill.attempt.is_clean()) {
                    Some(Schedule { due, streak }) => {
                        Advance::Scheduled(id, Mistake { due, streak, ..mistake.clone() })
                    }
                    None => Advance::Solved(id),
                }
            }
            _ => return,
        };
        self.advance(advance);
    }

    fn advance(&mut self, advance: Advance) {
        self.coach.progress.apply(advance.clone());
        self.session.store.save_progress(advance);
    }
}
