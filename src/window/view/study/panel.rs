use slint::ComponentHandle;
use tr::tr;

use crate::app::labels::Listed;
use crate::app::study::{StudyInput, StudyMode, StudyTab, Tool};
use crate::app::{App, Command, wording};
use crate::board::Stone;
use crate::game::{MoveQuality, Outcome, Shape, Study, Warning, excerpt, property};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{self, MainWindow, Possible, Side, StudyAdapter};
use crate::window::view::commands::allows;
use crate::window::view::rows::{Edition, changed, edition, index};

/// The most characters shown of a comment. Laying out more would stall every step.
const MAX_COMMENT_LENGTH: usize = 20_000;

const TOOLS: [(ui::Tool, Tool); 8] = [
    (ui::Tool::Play, Tool::Play),
    (ui::Tool::Black, Tool::Stone(Stone::Black)),
    (ui::Tool::White, Tool::Stone(Stone::White)),
    (ui::Tool::Triangle, Tool::Shape(Shape::Triangle)),
    (ui::Tool::Square, Tool::Shape(Shape::Square)),
    (ui::Tool::Circle, Tool::Shape(Shape::Circle)),
    (ui::Tool::Cross, Tool::Shape(Shape::Cross)),
    (ui::Tool::Label, Tool::Label),
];

const TABS: [(ui::Page, StudyTab); 3] = [
    (ui::Page::Engine, StudyTab::Engine),
    (ui::Page::Book, StudyTab::Book),
    (ui::Page::Comment, StudyTab::Comment),
];

pub struct StudyView {
    shown: Option<Edition>,
}

impl StudyView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<StudyAdapter>();
        adapter.on_seek(sending!(sender, |depth| StudyInput::GoToDepth(index(depth))));
        adapter.on_comment_typed(sending!(sender, |text| StudyInput::Comment(text.into())));
        adapter.on_label_typed(sending!(sender, |text| StudyInput::TypeLabel(text.into())));
        adapter.on_choose_tool(sending!(sender, |chosen| {
            let tool = TOOLS.iter().find(|(tool, _)| *tool == chosen).map(|(_, tool)| *tool);
            StudyInput::ChooseTool(tool.unwrap_or_default())
        }));
        adapter.on_choose_tab(sending!(sender, |tab| {
            StudyInput::ShowTab(TABS.get(index(tab)).map(|it| it.1).unwrap_or_default())
        }));
        Self { shown: None }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let (adapter, mode) = (window.global::<StudyAdapter>(), app.mode().study());
        adapter.set_active(mode.is_some());
        adapter.set_editing(mode.is_some_and(StudyMode::is_editing));
        let Some(mode) = mode else { return };
        let tool = TOOLS.iter().find(|(_, tool)| *tool == mode.tool()).map(|(tool, _)| *tool);
        adapter.set_tool(tool.unwrap_or_default());
        let page = TABS.iter().find(|it| Some(it.1) == mode.tab()).map(|it| it.0);
        let score = mode.guessing().map(|it| it.score());
        adapter.set_page(page.or(score.map(|_| ui::Page::Guess)).unwrap_or(ui::Page::Comment));
        let score = score.map(|(at_once, all)| tr!("At the first try: {} of {}", at_once, all));
        adapter.set_score(score.unwrap_or_default().into());
        adapter.set_label(mode.label().into());
        adapter.set_autoplaying(mode.autoplay().is_running());
        adapter.set_speed(format!("{}×", mode.autoplay().speed()).into());
        if changed(&mut self.shown, edition(app)) {
            let study = mode.study();
            let way_back = study.is_played().then(|| Command::ToggleStudy.title(app.situation()));
            adapter.set_way_back(way_back.unwrap_or_default().into());
            adapter.set_possible(possible(app, study));
            show_game(&adapter, study);
            show_node(&adapter, study);
        }
    }
}

fn show_game(adapter: &StudyAdapter, study: &Study) {
    let (setup, games) = (study.setup(), study.games().len());
    adapter.set_title(setup.rules.kind().label().into());
    adapter.set_terms(match study.assumes_rules() {
        true => wording::joined([
            tr!("{} (assumed)", wording::rules(setup.rules)),
            setup.size.to_string(),
        ])
        .into(),
        false => wording::setup_at(setup, study.position()).into(),
    });
    adapter.set_black(side(study, Stone::Black));
    adapter.set_white(side(study, Stone::White));
    let result = study.info(property::RESULT);
    let result = Outcome::parse(&result).map_or(result, |it| wording::brief_result(it, setup));
    let about = [
        result,
        study.info(property::DATE),
        study.info(property::TITLE),
        study.info(property::EVENT),
    ];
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
    let cut = comment.char_indices().nth(MAX_COMMENT_LENGTH).map(|(place, _)| place);
    let shown = cut.map_or_else(|| comment.clone(), |place| format!("{}…", &comment[..place]));
    adapter.set_comment_is_whole(cut.is_none());
    // Blanks that have just been typed are no comment yet, and must stay in the field.
    if adapter.get_comment().trim() != shown.trim() {
        adapter.set_comment(shown.into());
    }
}

/// What the record or the board says of the node, or else how long the line is.
fn remark(study: &Study) -> String {
    let (record, node) = (study.record(), study.node());
    let verdict = record.move_quality(node).map(|quality| match quality {
        MoveQuality::Good => tr!("Good move"),
        MoveQuality::Interesting => tr!("Interesting"),
        MoveQuality::Doubtful => tr!("Doubtful"),
        MoveQuality::Bad | MoveQuality::VeryBad => tr!("Bad move"),
    });
    let ending = study.position().outcome().map(|it| wording::reason(it, study.setup().rules));
    let ending = ending.or(record.proved_winner(node).map(|it| tr!("{} wins", it.label())));
    let remark = wording::joined(
        [record.node_name(node).map(|it| excerpt(&it)), verdict, ending].into_iter().flatten(),
    );
    if remark.is_empty() { tr!("Moves: {}", study.moves_in_line()) } else { remark }
}

fn side(study: &Study, stone: Stone) -> Side {
    let stated = Some(study.info(property::of(stone).player)).filter(|name| !name.is_empty());
    let name = stated.unwrap_or_else(|| wording::player(study.setup(), stone));
    let name = [name, study.info(property::of(stone).rank)];
    Side {
        name: wording::shortened(name.join(" ").trim_end()).into(),
        prisoners: wording::prisoners(study.position(), stone).into(),
    }
}

fn possible(app: &App, study: &Study) -> Possible {
    let line = app.mode().demonstration();
    Possible {
        earlier: study.depth() > 0,
        later: line.map_or(study.depth() < study.last_depth(), |line| !line.is_at_end()),
        promote: allows(app, Command::Promote),
        delete: allows(app, Command::DeleteBranch),
        play_on: allows(app, Command::PlayOn),
        pass: allows(app, Command::Pass),
    }
}
