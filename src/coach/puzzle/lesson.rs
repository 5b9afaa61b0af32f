//! The rules of each game, one move at a time.

use tr::tr;

use super::{Goal, Puzzle};
use crate::board::{Size, Stone};
use crate::game::{GameKind, GoRules, Markup, Move, Position, Rules};
use crate::go::{RuleSet, Score};
use crate::gomoku::Rule;

#[derive(Debug)]
pub struct Exercise {
    /// Black's stones and White's, and then moves from Black on that leave Black to play.
    stones: [&'static str; 2],
    moves: &'static str,
    is_renju: bool,
    /// The accepted moves, separated by spaces.
    answers: &'static str,
    /// Whether the solved board shows its territory.
    is_counted: bool,
    pub task: fn() -> String,
    pub moral: fn() -> String,
}

const PLAIN: Exercise = Exercise {
    stones: ["", ""],
    moves: "",
    is_renju: false,
    answers: "",
    is_counted: false,
    task: String::new,
    moral: String::new,
};

static GOMOKU: [Exercise; 7] = [
    Exercise {
        stones: ["f6 g7 h8 i9", "e5 h7 g9 j8"],
        answers: "j10",
        task: || {
            tr!(
                "Black and White take turns to place a stone. Five in a row wins: across, down or diagonally. You have four. Add the fifth."
            )
        },
        moral: || tr!("Five in a row. You win."),
        ..PLAIN
    },
    Exercise {
        stones: ["e8 g6 h10 i6", "f8 g8 h8 i8"],
        answers: "j8",
        task: || tr!("White has a four: one more stone would make five. Block it."),
        moral: || tr!("A four must always be blocked at once."),
        ..PLAIN
    },
    Exercise {
        stones: ["g8 h8 i8", "g10 h6 j6"],
        answers: "f8 j8",
        task: || tr!("Your three has room at both ends. Make it a four that is open at both ends."),
        moral: || tr!("An open four wins: White can block only one end."),
        ..PLAIN
    },
    Exercise {
        stones: ["g9 j7 e10", "g7 h8 i9"],
        answers: "f6 j10",
        task: || {
            tr!("White has an open three, and would make an open four next. Block one end now.")
        },
        moral: || tr!("An open three must be answered, unless you can attack with fours."),
        ..PLAIN
    },
    Exercise {
        stones: ["e8 f8 g8 h9 h10", "d8 f10 g6 j11 k6"],
        answers: "h8",
        task: || {
            tr!(
                "One threat can be blocked, but not two. Find the point that makes a four and an open three together."
            )
        },
        moral: || tr!("White must block the four, and then your three becomes an open four."),
        ..PLAIN
    },
    Exercise {
        stones: ["f8 g8 h9 h10", "f11 j6 k10 e5"],
        is_renju: true,
        answers: "h8",
        task: || {
            tr!(
                "Under Renju rules, Black may not make two open threes with one stone. Try the point with the cross."
            )
        },
        moral: || {
            tr!("It is forbidden, as are two fours and six in a row. White has no such limits.")
        },
        ..PLAIN
    },
    Exercise {
        stones: ["e8 f8 g8 h9 h10", "d8 f10 g6 j11 k6"],
        is_renju: true,
        answers: "h8",
        task: || {
            tr!("A four with a three is still allowed in Renju, and is how Black wins. Play it.")
        },
        moral: || tr!("That is all you need. Enjoy your first game."),
        ..PLAIN
    },
];

static GO: [Exercise; 9] = [
    Exercise {
        stones: ["D5 E6 F5", "E5"],
        answers: "E4",
        task: || {
            tr!(
                "The empty points beside a stone, along the lines, are its liberties. The white stone has one left. Fill it."
            )
        },
        moral: || tr!("A stone with no liberties is captured, and leaves the board."),
        ..PLAIN
    },
    Exercise {
        stones: ["C5 D6 E6 F5 D4", "D5 E5"],
        answers: "E4",
        task: || {
            tr!(
                "Stones that touch along the lines share their liberties. Capture both white stones."
            )
        },
        moral: || tr!("Joined stones live and die together."),
        ..PLAIN
    },
    Exercise {
        stones: ["E5", "D5 E6 F5"],
        answers: "E4",
        task: || tr!("Your stone has one liberty: it is in atari. Save it by adding a stone."),
        moral: || tr!("Together they have three liberties."),
        ..PLAIN
    },
    Exercise {
        stones: ["", "D5 E6 F5 E4"],
        answers: "E5",
        task: || tr!("Try to play between the four white stones."),
        moral: || {
            tr!("You may not play where your stone would have no liberties, unless it captures.")
        },
        ..PLAIN
    },
    Exercise {
        stones: ["D5 E6 E4 F5", "F6 F4 G5"],
        moves: "C3 E5",
        answers: "F5",
        task: || tr!("White has just captured a stone at F5. Try to take back there at once."),
        moral: || tr!("This is a ko. It could repeat for ever, so you must play elsewhere first."),
        ..PLAIN
    },
    Exercise {
        stones: ["A2 B2 C2 D2 D1", "A3 B3 C3 D3 E3 E2 E1"],
        answers: "B1",
        task: || tr!("Your group is surrounded. Divide the space inside it into two eyes."),
        moral: || tr!("White can play in neither eye, so a group with two eyes is never captured."),
        ..PLAIN
    },
    Exercise {
        stones: ["A3 B3 C3 D3 E3 E2 E1", "A2 B2 C2 D2 D1"],
        answers: "B1",
        task: || tr!("Now White wants two eyes. Take the point first."),
        moral: || tr!("With one eye the group is dead. It is taken off at the end of the game."),
        ..PLAIN
    },
    Exercise {
        stones: ["E1 E2 E3 E4 E6 E7 E8 E9", "F1 F2 F3 F4 F5 F6 F7 F8 F9"],
        answers: "E5",
        is_counted: true,
        task: || {
            tr!(
                "The empty points that you wall off are your territory. Close the gap in your wall."
            )
        },
        moral: || {
            tr!(
                "Black surrounds 36 points and White 27. White also gets a few, the komi, for moving second."
            )
        },
        ..PLAIN
    },
    Exercise {
        stones: ["E1 E2 E3 E4 E5 E6 E7 E8 E9", "F1 F2 F3 F4 F5 F6 F7 F8 F9"],
        answers: "pass",
        is_counted: true,
        task: || {
            tr!(
                "When no move gains anything, pass. After two passes the game is counted. Pass now."
            )
        },
        moral: || tr!("That is all you need. A 9×9 board is best for your first game."),
        ..PLAIN
    },
];

pub fn lesson(kind: GameKind) -> Vec<Puzzle> {
    let exercises: &[Exercise] = match kind {
        GameKind::Gomoku => &GOMOKU,
        GameKind::Go => &GO,
    };
    exercises.iter().filter_map(|exercise| exercise.puzzle(kind)).collect()
}

impl Exercise {
    pub fn answers(&self, position: &Position) -> impl Iterator<Item = Move> {
        let (kind, size) = (position.rules().kind(), position.size());
        self.answers
            .split(' ')
            .map(move |name| kind.parse_point(name, size).map_or(Move::Pass, Move::Place))
    }

    pub fn accepts(&self, position: &Position, at: Move) -> bool {
        self.answers(position).any(|answer| answer == at)
    }

    pub fn mark(&self, position: &Position, is_solved: bool, markup: &mut Markup) {
        if self.is_counted
            && is_solved
            && let Some(go_scoring) = position.go_scoring()
        {
            markup.territory.extend(go_scoring.count(&[].into()).territory.stones());
        }
    }

    fn puzzle(&'static self, kind: GameKind) -> Option<Puzzle> {
        let (size, rules) = match kind {
            GameKind::Gomoku => (
                kind.default_size(),
                if self.is_renju { Rule::Renju } else { Rule::Freestyle }.into(),
            ),
            GameKind::Go => (
                Size::square(9)?,
                Rules::Go(GoRules { komi: Score::ZERO, ..RuleSet::Japanese.into() }),
            ),
        };
        let points = |names: &'static str| {
            names.split_whitespace().filter_map(move |it| kind.parse_point(it, size))
        };
        let mut position = Position::new(size, rules);
        for (stone, names) in Stone::BOTH.into_iter().zip(self.stones) {
            position.set_up(points(names), Some(stone));
        }
        position.set_turn(Stone::Black);
        let moves: Vec<_> = points(self.moves).map(Move::Place).collect();
        Some(Puzzle::set(&position, &moves, Goal::Lesson(self)))
    }
}

/// Exercises are statics, so they are compared by address.
impl PartialEq for Exercise {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Exercise {}
