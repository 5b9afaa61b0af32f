//! The Game information sheet.

use slint::ComponentHandle;
use tr::tr;

use super::options::Indexed;
use super::rows::model;
use crate::app::labels::Listed;
use crate::app::{App, DialogInput};
use crate::board::Stone;
use crate::game::{Edit, EditError, Kind, Rules, Study, Terms, property};
use crate::go::{RuleSet, Score};
use crate::gomoku::Rule;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{InfoAdapter, InfoField, InfoRow, MainWindow};

/// In characters. A longer value is no name or date, and would stall the field.
const LONGEST: usize = 1000;

pub fn connect(window: &MainWindow, sender: &Sender) {
    let adapter = window.global::<InfoAdapter>();
    adapter.on_typed(sending!(sender, |name, text| DialogInput::EditInfo(typed(&name, &text))));
    adapter.on_game_chosen(sending!(sender, window, |_, window| Some(DialogInput::EditInfo(
        chosen_game(window)
    ))));
    adapter.on_rules_chosen(sending!(sender, window, |app, window| {
        Some(DialogInput::EditInfo(chosen_rules(window, app.mode().terms().rules.kind())))
    }));
}

pub fn render(window: &MainWindow, app: &App, refusal: Option<&EditError>, is_stale: bool) {
    let Some(mode) = app.mode().study() else { return };
    if is_stale {
        show(window, mode.study(), mode.game().path().is_some());
    }
    show_remark(window, mode.study(), refusal);
}

fn show(window: &MainWindow, study: &Study, has_file: bool) {
    let field = |name: &str, title: String, example: &str| InfoField {
        name: name.into(),
        title: title.into(),
        example: example.into(),
        text: study.info(name).chars().take(LONGEST).collect::<String>().into(),
    };
    let alone = |main| InfoRow { main, beside: InfoField::default() };
    let rules = study.terms().rules;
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
    let terms = [result].into_iter().chain(komi).filter(|_| !study.is_played());

    let adapter = window.global::<InfoAdapter>();
    adapter.set_has_file(has_file);
    adapter.set_has_terms(!study.is_played());
    adapter.set_rows(model(rows.into_iter().chain(terms)));
    adapter.set_game(rules.kind().index());
    match rules {
        Rules::Gomoku(rules) => show_rules(&adapter, rules.rule),
        Rules::Go(rules) => show_rules(&adapter, rules.rule_set),
    }
}

/// Says why an edit was refused, or that the komi is no number.
fn show_remark(window: &MainWindow, study: &Study, refusal: Option<&EditError>) {
    let mut warnings = Vec::new();
    _ = Terms::read(study.record(), study.terms().rules.kind(), &mut warnings);
    let komi = warnings.iter().find(|it| it.is_about(property::KOMI));
    let remark = refusal.map(|it| it.to_string()).or(komi.map(ToString::to_string));
    window.global::<InfoAdapter>().set_remark(remark.unwrap_or_default().into());
}

fn typed(name: &str, text: &str) -> Edit {
    Edit::Info(name.into(), text.trim().into())
}

fn chosen_game(window: &MainWindow) -> Edit {
    Edit::Kind(Indexed::at(window.global::<InfoAdapter>().get_game()))
}

fn chosen_rules(window: &MainWindow, kind: Kind) -> Edit {
    let place = window.global::<InfoAdapter>().get_rules();
    let name = match kind {
        Kind::Gomoku => Rule::at(place).name(),
        Kind::Go => RuleSet::at(place).name(),
    };
    typed(property::RULES, name)
}

fn show_rules<T: Listed>(adapter: &InfoAdapter, chosen: T) {
    adapter.set_rule_names(super::options::texts(T::label));
    adapter.set_rules(chosen.index());
}
