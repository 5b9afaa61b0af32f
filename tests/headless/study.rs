//! Stepping through and editing records, with no window.

use proptest::prelude::*;
use tengen::board::{ByStone, Point, Stone};
use tengen::formats::{self, sgf};
use tengen::game::{
    Action, Bookmark, Edit, EditError, GameKind, Illegal, Mark, Move, Player, Record, Replay,
    Shape, Study, Table, Warning,
};

use crate::support;
use crate::support::{point, seeded};

const FORKED: &str = "(;GM[4];B[hh](;W[ii];B[jj](;W[kk])(;W[aa]))(;W[gg];B[ff];W[ee]))";

fn study(text: &str) -> Study {
    Study::new(formats::read(text.as_bytes()).unwrap().into_games(), &mut Vec::new()).unwrap()
}

/// The games as SGF, without the line breaks and the encoding that writing adds.
fn text(study: &Study) -> String {
    let games = study.games().iter().map(|game| sgf::write(game));
    games.collect::<String>().replace('\n', "").replace("FF[4]", "").replace("CA[UTF-8]", "")
}

fn edited(record: &str, depth: usize, edits: &[Edit]) -> String {
    let mut study = study(record);
    study.go_to(depth);
    edits.iter().for_each(|edit| study.apply(edit).unwrap());
    text(&study)
}

fn play(name: &str) -> Edit {
    Edit::Play(Move::Place(point(name)))
}

fn rows(study: &Study) -> Vec<Vec<u32>> {
    let column = |depth| study.tree().column(depth).iter().map(|cell| cell.row).collect();
    (0..study.tree().columns()).map(column).collect()
}

#[test]
fn a_game_opens_at_its_end_and_a_problem_at_its_start() {
    assert_eq!(study(FORKED).position().move_count(), 4);
    assert_eq!(study("(;HA[2]AB[dd][pp];W[dp];B[pd])").position().move_count(), 2);
    assert_eq!(study("(;AB[ab]AW[aa];B[ba])").position().move_count(), 0);
}

#[test]
fn later_branches_lie_nearer_the_main_line() {
    assert_eq!(rows(&study(FORKED)), [vec![0], vec![0], vec![0, 2], vec![0, 2], vec![0, 1, 2]]);
}

#[test]
fn stepping_back_and_forth_stays_in_the_chosen_variation() {
    let mut study = study(FORKED);
    study.select(study.beside(2).unwrap());
    study.go_to(0);
    study.step(3);
    assert_eq!(study.position().grid()[point("f10")], Some(Stone::Black));
    assert!(!study.is_on_main_line() && study.beside(1).is_none());
}

#[test]
fn a_move_in_the_past_makes_a_branch_and_a_known_one_is_followed() {
    let line = "(;GM[4];B[hh];W[ii])";
    assert_eq!(edited(line, 1, &[play("a15")]), "(;GM[4];B[hh](;W[ii])(;W[aa]))");
    let mut study = study(line);
    study.go_to(0);
    study.apply(&play("h8")).unwrap();
    assert!(study.depth() == 1 && !study.can_undo());
    assert_eq!(study.apply(&play("h8")), Err(Illegal::Occupied(point("h8")).into()));
}

#[test]
fn promoting_reaches_the_root_and_deleting_takes_the_whole_branch() {
    let mut study = study("(;GM[4](;B[aa])(;B[hh](;W[bb])(;W[cc];B[dd])))");
    study.select(study.tree().column(3)[0].node);
    study.apply(&Edit::Promote).unwrap();
    assert_eq!(text(&study), "(;GM[4](;B[hh](;W[cc];B[dd])(;W[bb]))(;B[aa]))");
    assert_eq!(study.apply(&Edit::Promote), Err(EditError::AlreadyMainLine));
    study.go_to(2);
    study.apply(&Edit::Delete).unwrap();
    assert_eq!((text(&study).as_str(), study.depth()), ("(;GM[4](;B[hh];W[bb])(;B[aa]))", 1));
    study.undo().unwrap();
    assert_eq!(study.position().grid()[Point::new(2, 2)], Some(Stone::White));
    study.go_to(0);
    assert_eq!(study.apply(&Edit::Delete), Err(EditError::NothingToDelete));
}

#[test]
fn setup_stays_out_of_move_nodes_and_splits_only_the_rectangle_it_touches() {
    let at = Point::new;
    let edits = [Edit::SetUp(at(0, 0), Some(Stone::White)), Edit::SetUp(at(1, 0), None)];
    assert_eq!(
        edited("(;AB[aa:ca][ee:ff][??]XX[y])", 0, &edits),
        "(;AB[ee:ff][??][ca]XX[y]AW[aa])"
    );
    assert_eq!(
        edited("(;GM[4];B[aa])", 1, &[Edit::SetUp(at(0, 0), None), Edit::SwapTurn]),
        "(;GM[4];B[aa];AE[aa]PL[B])"
    );
    let there_and_gone = [Some(Stone::Black), None].map(|stone| Edit::SetUp(at(1, 1), stone));
    assert_eq!(edited("(;GM[4];B[aa])", 1, &there_and_gone), "(;GM[4];B[aa];)");
}

#[test]
fn a_point_has_one_mark_and_typed_text_stays_text() {
    let (at, label) = (Point::new(0, 0), Mark::Label(r"a]:\".into()));
    let mut study = study("(;TR[aa][bb]LB[cc:x])");
    study.apply(&Edit::Mark(at, Some(Mark::Shape(Shape::Square)))).unwrap();
    assert_eq!(text(&study), "(;TR[bb]LB[cc:x]SQ[aa])");
    study.apply(&Edit::Mark(at, Some(label.clone()))).unwrap();
    study.apply(&Edit::Comment("one]\n(;B[aa])\\".into())).unwrap();
    study.apply(&Edit::Info("PB".into(), "]PW[".into())).unwrap();

    let reread = self::study(&sgf::write(study.record()));
    assert_eq!(reread.markup().marks[&at], label);
    assert_eq!(reread.comment(), "one]\n(;B[aa])\\");
    assert_eq!([reread.info("PB"), reread.info("PW")], ["]PW[", ""]);
}

#[test]
fn typing_is_undone_as_one_change() {
    let mut study = study("(;C[old])");
    for typed in ["n", "ne", "new"] {
        study.apply(&Edit::Comment(typed.into())).unwrap();
    }
    study.undo().unwrap();
    assert_eq!((study.comment().as_str(), study.version(), study.can_undo()), ("old", 0, false));
    study.redo().unwrap();
    assert_eq!(study.comment(), "new");

    // Typing over a selection, or after a step, is another.
    for (moves, typed) in [(false, "x"), (true, "newer!")] {
        study.apply(&Edit::Comment("newer".into())).unwrap();
        if moves {
            study.step(1);
        }
        study.apply(&Edit::Comment(typed.into())).unwrap();
        study.undo().unwrap();
        assert_eq!(study.comment(), "newer");
    }
}

#[test]
fn an_illegal_move_is_shown_and_flagged() {
    let mut study = study("(;SZ[5];B[aa];W[aa];B[zz];W[bb])");
    let faults: Vec<_> =
        (0..5).map(|depth| study.fault(study.tree().column(depth)[0].node)).collect();
    assert!(matches!(
        faults[..],
        [
            None,
            None,
            Some(Warning::IllegalMove { number: 2, .. }),
            Some(Warning::BadValue { .. }),
            None
        ]
    ));
    study.go_to(2);
    assert_eq!(study.position().grid()[Point::new(0, 0)], Some(Stone::White));
}

#[test]
fn the_other_game_keeps_every_move_on_the_board_or_is_refused() {
    let gomoku = [Edit::GameKind(GameKind::Gomoku)];
    assert_eq!(edited("(;GM[1];B[hh])", 1, &gomoku), "(;GM[4];B[hh])");
    assert_eq!(edited("(;GM[1];B[rr])", 1, &gomoku), "(;GM[4]SZ[19];B[rr])");
    let mut wide = study("(;SZ[25])");
    assert!(matches!(wide.apply(&gomoku[0]), Err(EditError::Unplayable(_))));
    assert_eq!(text(&wide), "(;SZ[25])");
}

#[test]
fn a_collection_passes_over_other_games_and_undoes_across_its_own() {
    let collection = "(;GM[3])(;GM[4];B[hh])(;SZ[9];B[ee])";
    let mut study = study(collection);
    assert!(study.game() == 1 && study.choose_game(0).is_err());
    study.apply(&Edit::Delete).unwrap();
    study.choose_game(2).unwrap();
    study.undo().unwrap();
    assert_eq!((text(&study).as_str(), study.game()), (collection, 1));
    assert_eq!(study.setup().rules.kind(), GameKind::Gomoku);
}

#[test]
fn moves_tried_in_a_played_game_leave_its_line_alone() {
    let mut table = Table::default();
    table.apply(table.to_move(), Action::Place(point("h8"))).unwrap();
    let mut study = Study::from(&table);
    study.apply(&play("i9")).unwrap();
    assert_eq!(rows(&study), [[0], [0], [1]]);
    assert_eq!(study.to_table().unwrap().position(), table.position());

    assert_eq!(study.apply(&Edit::Promote), Err(EditError::WasPlayed));
    let mut copy = study.to_copy();
    copy.apply(&Edit::Promote).unwrap();
    assert!(rows(&copy) == [[0], [0], [0]] && !text(&copy).contains("TGEND") && !copy.is_played());

    study.apply(&Edit::Delete).unwrap();
    for edit in [Edit::Delete, Edit::GameKind(GameKind::Go), Edit::Info("RE".into(), "B+R".into())]
    {
        assert_eq!(study.apply(&edit), Err(EditError::WasPlayed));
    }
}

#[test]
fn playing_on_takes_the_position_with_its_ko_and_nothing_else() {
    let record =
        "(;SZ[5]PB[Shusaku]RE[B+R]AB[ba][ab][bc]AW[ca][db][cc]PL[W];W[bb]C[x](;B[ee])(;B[cb]))";
    let mut study = study(record);
    study.select(study.beside(1).unwrap());
    let table = study.play_on(ByStone::from_fn(|_| Player::person("Me"))).unwrap();
    assert_eq!(table.position(), study.position());
    assert!(table.position().check(Move::Place(Point::new(1, 1))).is_err());
    assert!(table.is_blank() && !table.can_undo(table.seat_of(Stone::Black)));
    let saved = support::saved(&table);
    assert!(saved.contains("TGFROM[2]"));
    assert!(
        ["Shusaku", "RE[", "C[x]", "B[ee]"].iter().all(|part| !saved.contains(part)),
        "{saved}"
    );
}

#[test]
fn a_line_of_thousands_of_moves_shows_what_a_replay_from_the_root_does() {
    let mut random = 1u32;
    let moves = (0..3000).map(|turn| {
        random = random.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        let [x, y] = [16, 24].map(|shift| char::from(b'a' + (random >> shift) as u8 % 9));
        format!(";{}[{x}{y}]", ["B", "W"][turn % 2])
    });
    let mut study = study(&format!("(;SZ[9]HA[2]RU[Chinese]{})", moves.collect::<String>()));
    for stone in [None, Some(Stone::Black)] {
        study.go_to(0);
        study.apply(&Edit::SetUp(Point::new(4, 4), stone)).unwrap();
        for depth in [3000, 0, 511, 512, 1023, 1024, 1025, 2999, 1536] {
            study.go_to(depth);
            let line = study.record().line_from(Record::ROOT).take(depth + 1);
            let expected = Replay::through(study.record(), study.setup(), line).position;
            let facts = |it: &tengen::game::Position| {
                let prisoners = it.go_scoring().unwrap().prisoners(Stone::Black);
                (it.grid().clone(), it.turn(), it.move_count(), prisoners)
            };
            assert_eq!(facts(study.position()), facts(&expected), "{depth}");
        }
    }
}

#[test]
fn a_record_at_the_limit_takes_no_move_that_would_keep_it_from_opening() {
    let mut study = study(&format!("(;GM[4])({})", ";".repeat(Record::MAX_NODES - 2)));
    study.apply(&play("h8")).unwrap();
    assert_eq!(study.apply(&play("i9")), Err(EditError::RecordFull));
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let point = || (0..5u8, 0..5u8).prop_map(|(x, y)| Point::new(x, y));
    prop_oneof![
        6 => point().prop_map(|it| Edit::Play(Move::Place(it))),
        1 => point().prop_map(|it| Edit::SetUp(it, Some(Stone::White))),
        1 => point().prop_map(|it| Edit::Mark(it, Some(Mark::Shape(Shape::Cross)))),
        1 => "[a\\]\\\\]{0,3}".prop_map(Edit::Comment),
        1 => Just(Edit::Promote),
        1 => Just(Edit::Delete),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_edits_reopen_as_shown_and_undo_to_the_start(
        start in prop::sample::select(&["(;SZ[5])", "(;SZ[5]TGV[1];B[cc])", "(;GM[4]SZ[5];B[aa])"][..]),
        steps in prop::collection::vec((any_edit(), -2..2isize, -1..2isize), 0..40),
    ) {
        let mut study = study(start);
        for (edit, along, aside) in steps {
            _ = study.apply(&edit);
            study.step(along);
            study.select(study.beside(aside).unwrap_or(study.node()));

            let mut reopened = self::study(&text(&study));
            reopened.go_to_bookmark(Bookmark::parse(&study.bookmark().to_string()).unwrap());
            prop_assert_eq!(reopened.position(), study.position());
            prop_assert_eq!(rows(&reopened), rows(&study));
            prop_assert!(rows(&study).iter().all(|column| column.is_sorted_by(|a, b| a < b)));
        }
        let end = text(&study);
        while study.undo().is_ok() {}
        prop_assert_eq!(text(&study), start);
        while study.redo().is_ok() {}
        prop_assert_eq!(text(&study), end);
    }
}
