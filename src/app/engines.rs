//! Adding, testing and removing other people's engines.

use std::path::Path;

use tr::tr;

use super::state::App;
use super::ui::Overlay;
use super::view;
use crate::engine::{Breakdown, Program, split_arguments};
use crate::game::Kind;
use crate::game::property::one_line;
use crate::protocol::gomocup::Guest;

/// The engine whose sheet is open.
#[derive(Default)]
pub struct EngineDraft {
    /// Its place in the settings, unless it is new.
    place: Option<usize>,
    /// Counts sheets and tests, so that a slow test does not answer for a later one.
    question: u64,
}

impl App {
    /// Any place past the last is for a new engine.
    pub fn edit_engine(&mut self, place: usize) {
        let known = self.settings.engines.get(place);
        self.engine_draft.place = known.map(|_| place);
        self.engine_draft.question += 1;
        view::engine::show(&self.window, known);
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
        let (size, rule) = (self.settings.size(Kind::Gomoku), self.settings.gomoku.rules);
        self.in_background(move || {
            let result = Guest::test(program, size, rule);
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
    let program = Program { seconds: fields.seconds, ..Program::at(&path, arguments) };
    let name = Some(one_line(&fields.name)).filter(|name| !name.is_empty());
    Ok(Program { name: name.unwrap_or(program.name), ..program })
}
