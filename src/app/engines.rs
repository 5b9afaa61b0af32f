//! Adding, testing and removing other people's engines.

use std::path::Path;

use tr::tr;

use super::state::App;
use super::ui::Overlay;
use super::view;
use crate::engine::{Breakdown, Program, split_arguments};
use crate::game::property::one_line;
use crate::protocol::{Guest, gtp};
use crate::store::settings::Settings;

/// The engine whose sheet is open.
#[derive(Default)]
pub struct EngineDraft {
    /// Its place in the settings, unless it is new.
    place: Option<usize>,
    /// Counts sheets and tests, so that a slow test does not answer for a later one.
    question: u64,
}

impl App {
    /// The engines that are installed, and have not been added yet.
    pub fn engines_on_offer(&self) -> Vec<Program> {
        let mut installed = gtp::installed(self.settings.go.network());
        let is_same = |a: &Program, b: &Program| a.path == b.path || a.name == b.name;
        installed.retain(|found| !self.settings.engines.iter().any(|it| is_same(it, found)));
        installed
    }

    /// The places go on through the engines on offer. Any after those is for a new one.
    pub fn edit_engine(&mut self, place: usize) {
        let blank = Program::at(self.session.terms().rules.kind(), Path::new(""), Vec::new());
        let mut all = self.settings.engines.iter().cloned().chain(self.engines_on_offer());
        let is_known = place < self.settings.engines.len();
        view::engine::show(&self.window, &all.nth(place).unwrap_or(blank), is_known);
        self.engine_draft.place = is_known.then_some(place);
        self.engine_draft.question += 1;
        self.overlay = Overlay::Engine;
    }

    /// What was said of the fields as they were no longer holds.
    pub fn engine_edited(&mut self) {
        self.engine_draft.question += 1;
        view::engine::show_verdict(&self.window, "", "");
    }

    pub fn test_engine(&mut self) {
        let Some(program) = self.drafted_engine() else { return };
        self.engine_draft.question += 1;
        let question = self.engine_draft.question;
        view::engine::show_verdict(&self.window, &tr!("Testing…"), "");
        let next = Settings { game: program.game, ..self.settings.clone() };
        let (size, rules) = (next.size(next.game), next.rules().opened_freely());
        self.in_background(move || {
            let result = Guest::test(program, size, rules);
            move |app: &mut Self| match result {
                _ if app.engine_draft.question != question => {}
                Ok(()) => view::engine::show_verdict(
                    &app.window,
                    &tr!("It works: it answered a move."),
                    "",
                ),
                Err(Breakdown { cause, log }) => view::engine::show_verdict(
                    &app.window,
                    &tr!("It does not work: {}.", cause),
                    &log,
                ),
            }
        });
    }

    pub fn keep_engine(&mut self) {
        let Some(program) = self.drafted_engine() else { return };
        let (engines, place) = (&mut self.settings.engines, self.engine_draft.place);
        if engines.iter().position(|it| it.name == program.name).is_some_and(|it| Some(it) != place)
        {
            return view::engine::show_verdict(
                &self.window,
                &tr!("Another engine has that name."),
                "",
            );
        }
        match place.and_then(|place| engines.get_mut(place)) {
            Some(known) => *known = program,
            None => engines.push(program),
        }
        self.engines_changed();
    }

    pub fn remove_engine(&mut self) {
        if let Some(place) =
            self.engine_draft.place.take().filter(|&it| it < self.settings.engines.len())
        {
            self.settings.engines.remove(place);
        }
        self.engines_changed();
    }

    pub fn leave_engine(&mut self) {
        view::engine::return_to_settings(&self.window);
        self.overlay = Overlay::Settings;
    }

    /// The game has been paused, and keeps its place.
    pub fn report_breakdown(&mut self, name: &str, Breakdown { cause, log }: Breakdown) {
        let text =
            tr!("{} cannot play: {}. The game is paused, and Resume tries again.", name, cause);
        view::engine::show_log(&self.window, &log);
        self.announce(&text);
        self.notices.breakdown(text, !log.is_empty());
    }

    fn engines_changed(&mut self) {
        self.apply_settings();
        self.save_settings();
        self.leave_engine();
    }

    /// If the fields make none, the sheet says why.
    fn drafted_engine(&self) -> Option<Program> {
        let program = program(view::engine::read(&self.window));
        program.inspect_err(|fault| view::engine::show_verdict(&self.window, fault, "")).ok()
    }
}

fn program(fields: view::engine::Fields) -> Result<Program, String> {
    // File managers copy a path with quotes around it.
    let typed = fields.path.trim().trim_matches('"');
    if typed.is_empty() {
        return Err(tr!("Give the path of the engine’s program."));
    }
    let arguments = split_arguments(&fields.arguments)
        .ok_or_else(|| tr!("A quote in the arguments is not closed."))?;
    let path = super::browser::in_home(typed).unwrap_or_else(|| typed.into());
    // A bare name is looked for on the PATH, and any other must hold from whichever folder.
    let is_bare = path.parent() == Some(Path::new(""));
    let path = std::path::absolute(&path).ok().filter(|_| !is_bare).unwrap_or(path);
    let program = Program { seconds: fields.seconds, ..Program::at(fields.game, &path, arguments) };
    let name = Some(one_line(&fields.name)).filter(|name| !name.is_empty());
    Ok(Program { name: name.unwrap_or(program.name), ..program })
}
