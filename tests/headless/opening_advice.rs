//! Analysis, hints and the computer's time while an opening rule lasts.

use std::time::Duration;

use tengen::board::Stone;
use tengen::coach::hint::Hints;
use tengen::engine::analysis::{Analysis, Effort, analyse_opening};
use tengen::engine::{SearchLimits, StopSignal};
use tengen::game::{
    Action, GameSetup, GomokuRules, Level, Move, Player, Rules, Table, TimeControl,
};
use tengen::gomoku::Rule;
use tengen::gomoku::opening::{Choice, OpeningRule};

use crate::support::{point, points};

fn setup(opening: OpeningRule) -> GameSetup {
    let rule = if opening.is_renju() { Rule::Renju } else { Rule::Freestyle };
    let rules = Rules::Gomoku(GomokuRules { rule, opening, ..GomokuRules::default() });
    GameSetup { rules, ..GameSetup::default() }
}

fn table(opening: OpeningRule, stones: &str) -> Table {
    let mut table = Table::new(setup(opening));
    table.lay(&points(stones)).unwrap();
    table
}

fn analyse(table: &Table) -> (Analysis, Option<Choice>) {
    let effort = Effort { work: 40, breadth: 5, threads: 1 };
    analyse_opening(table.position(), table.opening().unwrap(), effort, &StopSignal::default())
}

fn hint(table: &Table) -> String {
    Hints::find(table.position(), table.opening(), 1, &StopSignal::default()).unwrap().answer.text
}

fn act(table: &mut Table, action: Action) {
    table.apply(table.to_move(), action).unwrap();
}

#[test]
fn every_task_of_every_rule_gets_advice_that_is_allowed() {
    let third_ways = [Choice::AddTwo, Choice::OfferTen, Choice::Declare(8)];
    for rule in OpeningRule::ALL {
        for takes_third_way in [false, true] {
            let mut table = table(rule, "");
            while let Some(opening) = table.opening() {
                let (analysis, choice) = analyse(&table);
                let points = analysis.candidates.iter().map(|it| it.at().point().unwrap());
                let points: Vec<_> = points.collect();
                assert!(points.iter().all(|&point| table.check(point).is_ok()), "{opening:?}");
                assert_eq!(points.is_empty(), choice.is_some(), "{opening:?}");
                let third_way = opening.choices().into_iter().find(|it| third_ways.contains(it));
                let choice = if takes_third_way { third_way.or(choice) } else { choice };
                act(&mut table, choice.map_or_else(|| Action::Place(points[0]), Action::Choose));
            }
        }
    }
}

#[test]
fn the_offer_to_keep_is_the_worst_for_black() {
    for offers in ["i8 a1", "a1 i8"] {
        let table = table(OpeningRule::Rif, &format!("h8 h9 i9 g7 {offers}"));
        let Analysis { evaluation, candidates, .. } = analyse(&table).0;
        let [kept, other] = &candidates[..] else { panic!("{candidates:?}") };
        assert_eq!(kept.at(), Move::Place(point("a1")));
        assert!(kept.evaluation.chances > 0.5 && kept.evaluation.beats(other.evaluation));
        assert!(evaluation.chances < 0.5, "the bar is for Black, who is left with a1");
        assert_eq!(hint(&table), "Keep a1.");
    }
}

#[test]
fn black_offers_strong_moves_and_is_no_better_off_than_its_worst_offer() {
    let table = table(OpeningRule::Rif, "h8 h9 i9 a15 a1");
    let Analysis { evaluation, candidates, .. } = analyse(&table).0;
    assert!(
        candidates[0].evaluation.chances > 0.8
            && evaluation.chances < candidates[0].evaluation.chances - 0.1
    );
    assert!(hint(&table).starts_with("Offer "));
}

#[test]
fn a_stone_before_a_swap_keeps_the_game_level() {
    let mut table = table(OpeningRule::Swap, "h8 h9");
    let best = analyse(&table).0.candidates.remove(0);
    assert!((0.4..=0.5).contains(&best.evaluation.chances), "{best:?}");
    act(&mut table, Action::Place(best.at().point().unwrap()));
    assert!((0.25..0.75).contains(&analyse(&table).0.evaluation.chances));
}

#[test]
fn the_colour_to_take_is_the_one_that_stands_better() {
    for (stones, better) in [("h8 a1 i8", Stone::Black), ("a1 h8 o15", Stone::White)] {
        assert_eq!(analyse(&table(OpeningRule::Swap2, stones)).1, Some(Choice::Take(better)));
    }
    assert_eq!(hint(&table(OpeningRule::Swap, "h8 a1 i8")), "It is best to play Black.");
}

#[test]
fn ten_offers_share_the_time_of_one_move() {
    let each = Duration::from_secs(2);
    let mut setup =
        GameSetup { time: TimeControl::PerMove { each }, ..setup(OpeningRule::Taraguchi) };
    setup.players.black = Player::computer(Level::STRONGEST);
    let mut table = Table::new(setup);
    table.lay(&points("h8 h9 i9 g7")).unwrap();
    act(&mut table, Action::Choose(Choice::OfferTen));
    let request = table.request().unwrap();
    assert_eq!(10 * SearchLimits::usual().time_for(&request), request.share_of_clock());
}
