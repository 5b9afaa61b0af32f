//! The Engine tab of the Analyse place.

use tengen::app::coach::CandidateInput;
use tengen::app::dialog::engine::EngineInput;
use tengen::app::preferences::SettingsInput;
use tengen::app::{Change, Command, Dialog, DialogInput, Input};
use tengen::board::Orientation;
use tengen::coach::move_name;
use tengen::coach::review::ReviewDepth;
use tengen::engine::Program;
use tengen::engine::analysis::{Candidate, SearchExtent};
use tengen::game::GameKind;

use crate::player::Player;
use crate::support::engines::{go_script, script};

/// Black, to move, has two open twos that cross at j8, and no four.
const DOUBLE_THREE: &str = "(;GM[4]RU[Freestyle]AB[hh][ih][jg][jf]AW[aa][oa][ao][oo]PL[B])";
const OPEN_THREE: &str = "(;GM[4]RU[Freestyle]AB[gh][hh][ih]AW[aa][oa]PL[W])";
const GO: &str = "(;GM[1]SZ[9]KM[7];B[ee];W[cc];B[gc];W[cg])";

impl Player {
    fn candidates(&self) -> &[Candidate] {
        self.app.coach().suggestions().map_or(&[], |it| it.candidates)
    }

    fn candidate_names(&self) -> Vec<String> {
        self.candidates().iter().map(|it| move_name(self.app.mode().shown(), it.at())).collect()
    }

    fn await_candidates(&mut self) {
        self.wait_until(|it| !it.candidates().is_empty());
    }

    fn await_answer(&mut self) {
        let is_final = |it: &Self| Some(it.app.coach().live()?.found()?.is_final);
        self.wait_until(|it| is_final(it) == Some(true));
    }

    fn nodes(&self) -> usize {
        self.app.mode().as_study().tree().nodes()
    }

    fn await_review(&mut self) {
        let is_done = |it: &Self| Some(it.app.mode().study()?.reviewing()?.review().is_done());
        self.wait_until(|it| is_done(it) == Some(true));
    }

    fn reviewer(&self) -> (Option<String>, bool) {
        let review = self.app.mode().study().unwrap().reviewing().unwrap().review();
        (review.reviewer().name.clone(), review.was_stored())
    }
}

fn engine(game: &str, path: &str, arguments: &str) -> String {
    let key = if game == "go" { "engine" } else { "gomoku_engine" };
    format!(
        "coach.{key} = 'Other'\n[[engines]]\nname = 'Other'\ngame = '{game}'\npath = '{path}'\narguments = [{arguments}]"
    )
}

#[test]
fn a_win_by_threes_is_no_win_by_fours_and_holds_against_every_reply() {
    let mut player = Player::opening(DOUBLE_THREE);
    player.run(&[Command::FindWinByFours]);
    player.await_answer();
    assert_eq!(player.candidates(), []);

    player.run(&[Command::FindWin]);
    player.await_answer();
    assert_eq!(player.candidate_names(), ["j8"]);
    assert_eq!(player.candidates()[0].evaluation.five, Some(3));
    player.play("j8");
    player.await_answer();
    assert!(player.candidates().len() > 1);
    assert!(player.candidates().iter().all(|it| it.evaluation.is_forced_loss()));
    player.play("b2");
    player.await_answer();
    assert_eq!(player.candidates()[0].evaluation.five, Some(2));
}

#[test]
fn a_win_by_fours_has_only_fours() {
    let mut player =
        Player::opening("(;GM[4]RU[Freestyle]AB[fh][gh][hh][ig][if][ie]AW[eh][id][aa][oa]PL[B])");
    player.run(&[Command::FindWinByFours]);
    player.await_answer();
    assert_eq!(player.candidate_names(), ["i8"]);
}

#[test]
fn all_defences_are_the_ends_of_the_three() {
    let mut player = Player::opening(OPEN_THREE);
    player.run(&[Command::AllDefences]);
    player.await_answer();
    assert_eq!(player.candidate_names(), ["f8", "j8"]);
    player.run(&[Command::CloseOverlay]);
    assert!(player.app.coach().is_analysing() && player.app.coach().scope().is_whole());
}

#[test]
fn fifth_and_balanced_moves_have_no_mirror_images() {
    for command in [Command::FifthMoves, Command::BalancedMoves] {
        let mut player = Player::opening("(;GM[4]RU[Renju];B[hh];W[hg];B[hi];W[hf])");
        player.run(&[command]);
        player.await_candidates();
        let (size, mirror) = (player.app.mode().shown().size(), Orientation::default().mirrored());
        let points: Vec<_> = player.candidates().iter().filter_map(|it| it.at().point()).collect();
        assert_eq!(points.len(), 10);
        assert!(points.iter().all(|&it| it.x == 7 || !points.contains(&mirror.point(it, size))));
    }
}

#[test]
fn an_excluded_move_is_not_offered_until_the_position_changes() {
    for record in [DOUBLE_THREE, GO] {
        let mut player = Player::opening(record);
        player.run(&[Command::ToggleAnalysis]);
        player.await_candidates();
        let best = player.candidate_names().remove(0);
        player.send(Input::Candidate(CandidateInput::Exclude(0)));
        player.await_candidates();
        assert!(!player.candidate_names().contains(&best));
        assert_eq!(player.app.coach().standing(), None);
        player.play("b2");
        assert!(player.app.coach().scope().is_whole());
    }
}

#[test]
fn the_search_keeps_to_an_area_from_move_to_move() {
    for record in [OPEN_THREE, GO] {
        let mut player = Player::opening(record);
        player.run(&[Command::ToggleAnalysis]);
        player.await_candidates();
        let nodes = player.nodes();
        player.run(&[Command::SearchArea]);
        player.play("h2 f4");
        assert_eq!(player.nodes(), nodes);
        for _ in 0..2 {
            player.await_candidates();
            let names = player.candidate_names().concat().to_lowercase();
            assert!(names.chars().all(|it| "fgh234".contains(it)), "{names}");
            player.play(&player.candidate_names()[0]);
        }
    }
}

#[test]
fn a_line_goes_into_the_tree_once_and_one_undo_takes_it_out() {
    let mut player = Player::opening(DOUBLE_THREE);
    player.run(&[Command::FindWin]);
    for _ in 0..2 {
        player.await_answer();
        player.send(Input::Candidate(CandidateInput::AddLine(0)));
        assert_eq!((player.nodes(), player.app.mode().shown().move_count()), (6, 1));
        player.run(&[Command::PreviousMove]);
    }
    player.run(&[Command::Undo]);
    assert_eq!(player.nodes(), 1);
}

#[test]
fn an_empty_board_keeps_the_rules_and_leaves_the_game_to_return_to() {
    let mut player = Player::with("gomoku.rules = 'renju'\ngomoku.opponent = 'friend'");
    player.play("h8 h9");
    player.run(&[Command::EmptyBoard; 3]);
    player.finish_writing();
    assert_eq!(player.kept_games().len(), 1);
    player.play("a1");
    assert!(player.app.mode().shown().rules().is_renju() && player.nodes() == 2);
    player.run(&[Command::Play]);
    assert_eq!(player.app.mode().shown().move_count(), 2);
}

#[test]
fn the_graph_has_the_positions_that_were_analysed() {
    let mut player = Player::opening(GO);
    player.run(&[Command::ToggleAnalysis]);
    player.await_candidates();
    player.run(&[Command::PreviousMove, Command::PreviousMove]);
    player.await_candidates();
    let depths = |player: &Player| -> Vec<_> {
        player.app.coach().trend(&player.app.mode().as_study()).map(|it| it.0).collect()
    };
    assert_eq!(depths(&player), [2, 4]);
    player.run(&[Command::ToggleAnalysis]);
    player.play("A1 A2");
    assert_eq!(depths(&player), [2]);
}

#[test]
fn another_engine_analyses_and_reviews_and_is_named() {
    let program = env!("CARGO_BIN_EXE_tengen");
    let gomoku = "(;GM[4]RU[Freestyle];B[hh];W[ig];B[ii];W[gg])";
    for (game, arguments, record) in [("go", "'gtp'", GO), ("gomoku", "'gomocup'", gomoku)] {
        let mut player = Player::with(&engine(game, program, arguments));
        player.open(record);
        player.run(&[Command::ToggleAnalysis]);
        player.wait_until(|it| it.candidates().len() > 1);
        assert_eq!(player.app.coach().live().unwrap().analyst().as_deref(), Some("Other"));
        assert_eq!(
            matches!(player.candidates()[0].extent, Some(SearchExtent::Visits(_))),
            game == "go"
        );

        player.run(&[Command::ToggleReview]);
        player.await_review();
        assert_eq!(player.reviewer(), (Some("Other".into()), false));
    }
}

#[test]
fn a_stored_review_serves_only_at_its_own_depth() {
    let mut player = Player::opening(GO);
    let depths = [ReviewDepth::Normal, ReviewDepth::Deep, ReviewDepth::Deep];
    let stored = depths.map(|depth| {
        player.change_setting(Change::ReviewDepth(depth));
        player.run(&[Command::ToggleReview]);
        player.await_review();
        let (_, was_stored) = player.reviewer();
        player.run(&[Command::ToggleReview]);
        was_stored
    });
    assert_eq!(stored, [false, false, true]);
}

#[test]
fn tengen_reviews_in_place_of_an_engine_that_fails() {
    let mut player = Player::with(&engine("go", "/nowhere/engine", ""));
    player.open(GO);
    player.run(&[Command::ToggleReview]);
    player.await_notice("Other cannot analyse");
    player.await_review();
    assert_eq!(player.reviewer(), (None, false));
}

#[test]
fn an_engine_that_only_plays_is_not_offered_for_analysis() {
    for game in [GameKind::Gomoku, GameKind::Go] {
        let mut player = Player::with("");
        let path = match game {
            GameKind::Gomoku => script(&player.path(""), "echo 1,1"),
            GameKind::Go => go_script(&player.path(""), "echo = A1", "*-analyze*"),
        };
        let program = Program::at(game, "sh".as_ref(), vec![path.display().to_string()]);
        player.run(&[Command::Settings]);
        player.send(SettingsInput::EditEngine(program, None));
        player.send(DialogInput::Engine(EngineInput::Keep));
        player.wait_until(|it| !it.app.settings().engines[0].analyses);
        player.relaunch();
        assert!(!player.app.settings().engines[0].analyses);
    }
}

#[test]
fn katago_needs_only_its_path_and_a_network_file() {
    let mut player = Player::with("");
    player.run(&[Command::Settings]);
    player
        .send(SettingsInput::EditEngine(Program::at(GameKind::Go, "".as_ref(), Vec::new()), None));
    let (program, network) = (player.path("katago"), player.path("any net.bin.gz"));
    player.send(DialogInput::Engine(EngineInput::Path(program.display().to_string())));
    player.send(DialogInput::Engine(EngineInput::BrowseNetwork));
    player.wait_until(|it| matches!(it.dialog(), Some(Dialog::Files(files)) if !files.is_busy()));
    player.submit_file(&network);
    player.wait_until(|it| matches!(it.dialog(), Some(Dialog::Engine(_))));
    player.send(DialogInput::Engine(EngineInput::Keep));
    let arguments = &player.app.settings().engines[0].arguments;
    assert_eq!(arguments[..4], ["gtp", "-model", network.to_str().unwrap(), "-config"]);
}
