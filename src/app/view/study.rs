use slint::ComponentHandle;
use tr::tr;

use super::options::Listed;
use super::{Edition, Scene, changed};
use crate::app::ui::{MainWindow, Possible, Side, StudyAdapter};
use crate::app::wording;
use crate::board::Stone;
use crate::game::{Move, Outcome, Study, Warning, excerpt, property};

/// In characters. Laying out more would stall every step.
const LONGEST_COMMENT: usize = 20_000;

#[derive(Default)]
pub struct StudyView {
    shown: Option<Edition>,
}

impl StudyView {
    pub fn show(&mut self, window: &MainWindow, scene: &Scene, edition: Edition) {
        let (adapter, study) = (window.global::<StudyAdapter>(), scene.session.study());
        adapter.set_editing(scene.is_editing);
        adapter.set_autoplaying(scene.autoplay.is_running());
        adapter.set_speed(format!("{}×", scene.autoplay.speed()).into());
        if !changed(&mut self.shown, edition) {
            return;
        }
        adapter.set_active(study.is_some());
        adapter.set_possible(study.map(possible).unwrap_or_default());
        adapter.set_way_back(study.map(way_back).unwrap_or_default().into());
        if let Some(study) = study {
            show_game(&adapter, study);
            show_node(&adapter, study);
        }
    }
}

fn show_game(adapter: &StudyAdapter, study: &Study) {
    let (terms, games) = (study.terms(), study.games().len());
    adapter.set_title(terms.rules.kind().label().into());
    adapter.set_terms(match study.assumes_rules() {
        true => wording::joined([
            tr!("{} (assumed)", wording::rules(terms.rules)),
            terms.size.to_string(),
        ])
        .into(),
        false => wording::terms_at(terms, study.position()).into(),
    });
    adapter.set_black(side(study, Stone::Black));
    adapter.set_white(side(study, Stone::White));
    let result = study.info("RE");
    let result = Outcome::parse(&result).map_or(result, |it| wording::brief_result(it, terms));
    let about = [result, study.info("DT"), study.info("GN"), study.info("EV")];
    adapter.set_about(wording::joined(about.iter().map(|text| wording::shortened(text))).into());
    adapter.set_collection(match games {
        1 => "".into(),
        _ => tr!("Game {} of {}", study.game() + 1, games).into(),
    });
}

fn show_node(adapter: &StudyAdapter, study: &Study) {
    let position = study.position();
    adapter.set_heading(wording::node_name(study, study.node(), position.move_count()).into());
    adapter.set_remark(remark(study).into());
    adapter.set_fault(match study.fault(study.node()) {
        Some(Warning::IllegalMove { reason, .. }) => tr!("Illegal move. {}", reason).into(),
        fault => fault.map(ToString::to_string).unwrap_or_default().into(),
    });
    adapter.set_turn(wording::turn(position.turn()).into());
    adapter.set_depth(study.depth() as i32);
    adapter.set_last_depth(study.last_depth() as i32);

    let comment = study.comment();
    let cut = comment.char_indices().nth(LONGEST_COMMENT).map(|(place, _)| place);
    let shown = cut.map_or_else(|| comment.clone(), |place| format!("{}…", &comment[..place]));
    adapter.set_comment_is_whole(cut.is_none());
    // Blanks that have just been typed are no comment yet, and must stay in the field.
    if adapter.get_comment().trim() != shown.trim() {
        adapter.set_comment(shown.into());
    }
}

/// What the record or the board says of the node, or else how long the line is.
fn remark(study: &Study) -> String {
    let value = |name| study.record().get(study.node(), name);
    let verdicts = [
        ("TE", tr!("Good move")),
        ("IT", tr!("Interesting")),
        ("DO", tr!("Doubtful")),
        ("BM", tr!("Bad move")),
    ];
    let verdict = verdicts.into_iter().find(|(name, _)| value(name).is_some()).map(|it| it.1);
    let ending = study.position().outcome().map(|it| wording::reason(it, study.terms().rules));
    let remark =
        wording::joined([value("N").map(|it| excerpt(&it)), verdict, ending].into_iter().flatten());
    if remark.is_empty() { tr!("Moves: {}", study.moves_in_line()) } else { remark }
}

fn side(study: &Study, stone: Stone) -> Side {
    let stated = Some(study.info(property::of(stone).player)).filter(|name| !name.is_empty());
    let name = stated.unwrap_or_else(|| wording::player(study.terms(), stone));
    let name = [name, study.info(property::of(stone).rank)];
    Side {
        name: wording::shortened(name.join(" ").trim_end()).into(),
        prisoners: wording::prisoners(study.position(), stone).into(),
    }
}

fn possible(study: &Study) -> Possible {
    Possible {
        earlier: study.depth() > 0,
        later: study.depth() < study.last_depth(),
        promote: !study.is_on_main_line(),
        delete: study.depth() > 0,
        play_on: study.position().outcome().is_none(),
        pass: study.check(Move::Pass).is_ok(),
    }
}

fn way_back(study: &Study) -> String {
    match study.is_played() {
        false => String::new(),
        true if study.info("RE").is_empty() => tr!("Back to the game"),
        true => tr!("Back to the result"),
    }
}
