//! Plays every unit of the course through, rightly and wrongly.

use std::collections::HashSet;

use tengen::board::{Point, Stone};
use tengen::coach::course::{first_unit_id, units};
use tengen::coach::explain::Win;
use tengen::coach::puzzle::{Attempt, Goal, Puzzle, Stage};
use tengen::engine::StopSignal;
use tengen::game::{GameKind, Move};
use tengen::rating::Pool;
use tengen::store::settings::Settings;

use crate::puzzles::{answer, far_move, solve_by_hints};

fn steps(pool: Pool) -> impl Iterator<Item = Puzzle> {
    units(pool).iter().flat_map(move |unit| unit.puzzles(pool)).filter(Puzzle::is_scripted)
}

#[test]
fn each_unit_has_all_its_steps_and_exercises_and_is_solved_by_its_hints() {
    assert!(units(Pool::Gomoku).len() >= 8 && units(Pool::Go).len() >= 12);
    assert_eq!(units(Pool::Gomoku)[0].id, first_unit_id(GameKind::Gomoku));
    assert_eq!(units(Pool::Go)[0].id, first_unit_id(GameKind::Go));
    let mut ids = HashSet::new();
    for (pool, unit) in
        Pool::ALL.into_iter().flat_map(|pool| units(pool).iter().map(move |it| (pool, it)))
    {
        let puzzles = unit.puzzles(pool);
        assert!(ids.insert(unit.id.clone()) && puzzles.len() == unit.length(), "{}", unit.id);
        for puzzle in &puzzles {
            assert!(ids.insert(puzzle.id().to_owned()), "{} is used twice", puzzle.id());
            let moves = solve_by_hints(puzzle);
            assert!(
                !matches!(*puzzle.goal(), Goal::Five(stated) if stated != moves),
                "{}",
                puzzle.id()
            );
        }
    }
}

#[test]
fn a_wrong_move_gets_a_reason_and_a_reply_on_the_board() {
    let mut unanswered = Vec::new();
    for step in Pool::ALL.into_iter().flat_map(steps) {
        let ruling = Attempt::new(&step).question().rule(far_move(&step), &StopSignal::default());
        let is_slower_win = ruling.stage == Stage::Open && matches!(step.goal(), Goal::Five(_));
        assert!(ruling.stage == Stage::Failed || is_slower_win, "{}", step.id());
        assert!(!ruling.remark.is_empty(), "{}", step.id());
        if ruling.reply.is_none() && ruling.refutation.is_none() {
            unanswered.push(step.id().to_owned());
        }
    }
    // These steps show a rule, and have no opponent.
    let openings = (1..=4).map(|step| format!("renju-openings/{step}"));
    let expected: Vec<_> = openings.chain(["lesson-go/5".into(), "go-two-eyes/1".into()]).collect();
    assert_eq!(unanswered, expected);
}

#[test]
fn the_marked_defences_are_the_ones_that_hold() {
    for step in [Pool::Gomoku, Pool::Renju].into_iter().flat_map(steps) {
        let Goal::Defend(answers) = step.goal() else { continue };
        assert!(!answers.is_empty(), "{}", step.id());
        let (question, start) = (Attempt::new(&step).question().clone(), step.start());
        let is_near = |at: &Point| start.grid().stones().any(|it| it.0.distance(*at) <= 2);
        let holds = |&at: &Point| {
            question.rule(Move::Place(at), &StopSignal::default()).stage == Stage::Solved
        };
        let accepted: HashSet<_> =
            start.grid().empty_points().filter(is_near).filter(holds).collect();
        assert!(accepted.iter().all(|it| answers.contains(it)), "{}: {accepted:?}", step.id());
        for &answer in answers {
            let next = step.start().after(Move::Place(answer));
            assert_eq!(Win::prove(&next, 20_000, &StopSignal::default()), None, "{}", step.id());
        }
    }
}

#[test]
fn the_count_is_taught_as_a_new_game_counts() {
    let last = steps(Pool::Go).last().unwrap();
    let mut attempt = Attempt::new(&last);
    assert_eq!(answer(&mut attempt, Move::Pass), Stage::Solved);
    let referee = attempt.shown().go_scoring().unwrap();
    assert_eq!(referee.rules(), Settings::default().go.to_rules());
    let tally = referee.count(&[].into()).tally;
    assert_eq!(Stone::BOTH.map(|it| tally[it].total().points()), [45.0, 36.0 + 7.5]);
    assert!(["45", "36", "7.5", "1.5"].iter().all(|it| attempt.remark().contains(it)));
    assert_eq!(attempt.markup().territory.len(), 36 + 27);
}
