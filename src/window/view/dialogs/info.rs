//! The Game information sheet.

use slint::ComponentHandle;
use tr::tr;

use crate::app::labels::Listed;
use crate::app::{App, DialogInput};
use crate::board::Stone;
use crate::game::{Edit, EditError, GameKind, GameSetup, Rules, Study, property};
use crate::go::{RuleSet, Score};
use crate::gomoku::Rule;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{InfoAdapter, InfoField, InfoRow, MainWindow, Overlay};
use crate::window::view::options::{Indexed, texts};
use crate::window::view::rows::model;

/// The most characters shown in a field. A longer value would stall it.
const MAX_LENGTH: usize = 1000;

pub fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<InfoAdapter>();
    adapter.on_typed(sending!(sender, |name, text| DialogInput::EditInfo(typed(&name, &text))));
    adapter.on_choose_game(sending!(sender, |game| DialogInput::EditInfo(Edit::GameKind(
        GameKind::at(game)
    ))));
    adapter.on_choose_rules(sending!(sender, window, |app, _, option| {
        Some(DialogInput::EditInfo(chosen_rules(app.mode().setup().rules.kind(), option)))
    }));
}

pub fn render(
    window: &MainWindow,
    app: &App,
    refusal: Option<&EditError>,
    is_stale: bool,
) -> Overlay {
    let Some(mode) = app.mode().study() else { return Overlay::GameInfo };
    if is_stale {
        show(window, mode.study(), mode.game().path().is_some());
    }
    let adapter = window.global::<InfoAdapter>();
    adapter.set_rules(match mode.study().setup().rules {
        Rules::Gomoku(rules) => rules.rule.index(),
        Rules::Go(rules) => rules.rule_set.index(),
    });
    show_remark(window, mode.study(), refusal);
    Overlay::GameInfo
}

fn show(window: &MainWindow, study: &Study, has_file: bool) {
    let field = |name: &str, title: String, example: &str| InfoField {
        name: name.into(),
        title: title.into(),
        example: example.into(),
        text: study.info(name).chars().take(MAX_LENGTH).collect::<String>().into(),
    };
    let alone = |main| InfoRow { main, beside: InfoField::default() };
    let rules = study.setup().rules;
    let rank = tr!("Rank");
    let rows = [
        InfoRow {
            main: field(property::of(Stone::Black).player, tr!("Black"), ""),
            beside: field(property::of(Stone::Black).rank, tr!("Black’s rank"), &rank),
        },
        InfoRow {
            main: field(property::of(Stone::White).player, tr!("White"), ""),
            beside: field(property::of(Stone::White).rank, tr!("White’s rank"), &rank),
        },
        alone(field(property::DATE, tr!("Date"), "2026-12-25")),
        alone(field(property::TITLE, tr!("Title"), "")),
        alone(field(property::EVENT, tr!("Event"), "")),
        alone(field(property::PLACE, tr!("Place"), "")),
    ];
    let result = alone(field(property::RESULT, tr!("Result"), "B+R, W+2.5"));
    // Servers have their own ways to write a komi, so the field shows it as it is understood.
    let komi = match rules {
        Rules::Go(rules) if rules.komi != Score::ZERO => Some(InfoField {
            text: rules.komi.to_string().into(),
            ..field(property::KOMI, tr!("Komi"), "6.5")
        }),
        Rules::Go(_) => Some(field(property::KOMI, tr!("Komi"), "6.5")),
        Rules::Gomoku(_) => None,
    };
    let komi = komi.map(alone);
    let setup = [result].into_iter().chain(komi).filter(|_| !study.is_played());

    let adapter = window.global::<InfoAdapter>();
    adapter.set_has_file(has_file);
    adapter.set_has_terms(!study.is_played());
    adapter.set_rows(model(rows.into_iter().chain(setup)));
    adapter.set_game(rules.kind().index());
    adapter.set_rule_names(match rules {
        Rules::Gomoku(_) => texts(Rule::label),
        Rules::Go(_) => texts(RuleSet::label),
    });
}

/// Says why an edit was refused, or that the komi is no number.
fn show_remark(window: &MainWindow, study: &Study, refusal: Option<&EditError>) {
    let mut warnings = Vec::new();
    _ = GameSetup::read(study.record(), study.setup().rules.kind(), &mut warnings);
    let komi = warnings.iter().find(|it| it.is_about(property::KOMI));
    let remark = refusal.map(|it| it.to_string()).or(komi.map(ToString::to_string));
    window.global::<InfoAdapter>().set_remark(remark.unwrap_or_default().into());
}

fn typed(name: &str, text: &str) -> Edit {
    Edit::Info(name.into(), text.trim().into())
}

fn chosen_rules(kind: GameKind, option: i32) -> Edit {
    let name = match kind {
        GameKind::Gomoku => Rule::at(option).name(),
        GameKind::Go => RuleSet::at(option).name(),
    };
    typed(property::RULES, name)
}
