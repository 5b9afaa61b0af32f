//! What holds for every game, whatever is done at the table.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use tengen::board::{Point, Size, Stone};
use tengen::game::{
    Action, GameSetup, GoRules, GomokuRules, Phase, Player, Reach, Rules, Seat, Table, TimeControl,
};
use tengen::go::RuleSet;
use tengen::gomoku::Rule;
use tengen::gomoku::opening::{Choice, OpeningRule};

use crate::support::{load, saved, seeded};

fn any_action() -> impl Strategy<Value = Action> {
    let simple = [
        Action::Pass,
        Action::Resign,
        Action::OfferDraw,
        Action::AcceptDraw,
        Action::DeclineDraw,
        Action::Undo,
        Action::Undo,
        Action::Redo,
        Action::Pause,
        Action::Pass,
        Action::StartCount,
        Action::AcceptCount,
        Action::AcceptCount,
        Action::ResetMarks,
        Action::ResumePlay,
        Action::Resume,
        Action::Resume,
        Action::Choose(Choice::Take(Stone::Black)),
        Action::Choose(Choice::Take(Stone::White)),
        Action::Choose(Choice::AddTwo),
        Action::Choose(Choice::OfferTen),
        Action::Choose(Choice::Declare(3)),
    ];
    prop_oneof![
        8 => (0..6u8, 0..6u8).prop_map(|(x, y)| Action::Place(Point::new(x, y))),
        1 => (0..6u8, 0..6u8).prop_map(|(x, y)| Action::Toggle(Point::new(x, y), Reach::Group)),
        4 => select(simple.to_vec()),
        1 => (0..20_000u64).prop_map(|time| Action::Wait(Duration::from_millis(time))),
    ]
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let gomoku = (select(Rule::ALL.to_vec()), any::<bool>(), select(OpeningRule::ALL.to_vec()))
        .prop_map(|(rule, foul_loses, opening)| {
            Rules::Gomoku(GomokuRules { rule, foul_loses, opening })
        });
    let go =
        (select(RuleSet::ALL.to_vec()), select(vec![0, 0, 3])).prop_map(|(rule_set, handicap)| {
            Rules::Go(GoRules { handicap, free_handicap: handicap > 0, ..rule_set.into() })
        });
    prop_oneof![gomoku, go]
}

fn any_setup() -> impl Strategy<Value = GameSetup> {
    let controls = vec!["none", "fischer 30 1", "byo-yomi 10 3 8", "canadian 0 4 40"];
    (any_rules(), select(controls), r"[a\]\[\\:;() 棋]{0,8}").prop_map(|(rules, control, name)| {
        let time = TimeControl::parse(control).unwrap_or_default();
        let mut setup =
            GameSetup { size: Size::square(5).unwrap(), rules, time, ..GameSetup::default() };
        setup.players.black = Player::person(&name);
        setup
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn saving_and_loading_at_any_moment_gives_the_same_game(
        setup in any_setup(),
        actions in prop::collection::vec((any::<bool>(), any_action()), 0..150),
    ) {
        let mut table = Table::new(setup);
        for (first, action) in actions {
            _ = table.apply(if first { Seat::First } else { Seat::Second }, action);
            let loaded = load(&saved(&table));
            prop_assert_eq!(loaded.setup(), table.setup());
            prop_assert_eq!(loaded.position(), table.position());
            prop_assert_eq!(loaded.opening(), table.opening());
            prop_assert_eq!(loaded.phase(), table.phase());
            prop_assert_eq!(loaded.scoring().map(|it| (&it.count, &it.proposed)), table.scoring().map(|it| (&it.count, &it.proposed)));
            prop_assert_eq!(Stone::BOTH.map(|it| loaded.clock(it)), Stone::BOTH.map(|it| table.clock(it)));
            prop_assert_eq!(saved(&loaded), saved(&table));
        }
    }

    #[test]
    fn undo_is_the_inverse_of_a_move_and_redo_of_undo(
        setup in any_setup(),
        moves in prop::collection::vec((0..5u8, 0..5u8), 0..200),
    ) {
        let mut table = Table::new(setup);
        for (x, y) in moves {
            let (seat, before) = (table.to_move(), table.position().clone());
            if table.apply(seat, Action::Place(Point::new(x, y))).is_ok() {
                let (after, phase) = (table.position().clone(), table.phase());
                table.apply(seat, Action::Undo).unwrap();
                prop_assert_eq!((table.position(), table.phase()), (&before, Phase::Play));
                table.apply(seat, Action::Redo).unwrap();
                prop_assert_eq!((table.position(), table.phase()), (&after, phase));
            }
        }
    }
}
