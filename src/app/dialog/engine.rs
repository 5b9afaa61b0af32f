//! Adding, testing and removing an external engine.

use std::path::Path;

use tr::tr;

use crate::app::context::Context;
use crate::app::file_request::{FilePurpose, in_home};
use crate::app::jobs::{self, Job};
use crate::app::request::Request;
use crate::engine::{EngineError, Program, join_arguments, split_arguments};
use crate::game::GameKind;
use crate::game::property::one_line;
use crate::protocol::ExternalEngine;
use crate::store::settings::Settings;

pub struct EngineEditor {
    /// The engine's index in the settings, or `None` for a new one.
    index: Option<usize>,
    form: EngineForm,
    verdict: String,
    /// What the engine said in a test that it failed.
    log: String,
    test: Option<Job<Result<(), EngineError>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineForm {
    pub game: GameKind,
    pub name: String,
    pub path: String,
    pub arguments: String,
    pub seconds: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineInput {
    Edited,
    Browse,
    Test,
    Keep,
    Remove,
}

impl EngineEditor {
    pub fn new(program: Program, index: Option<usize>) -> Self {
        let Program { game, name, path, arguments, seconds } = program;
        let (path, arguments) = (path.display().to_string(), join_arguments(&arguments));
        let form = EngineForm { game, name, path, arguments, seconds };
        Self { index, form, verdict: String::new(), log: String::new(), test: None }
    }

    pub const fn is_known(&self) -> bool {
        self.index.is_some()
    }

    pub const fn form(&self) -> &EngineForm {
        &self.form
    }

    pub fn verdict(&self) -> &str {
        &self.verdict
    }

    pub fn log(&self) -> &str {
        &self.log
    }

    pub fn set_path(&mut self, path: &Path) {
        self.form.path = path.display().to_string();
    }

    /// Takes an input with the form's current fields, and discards the last test and its result.
    pub fn update(
        &mut self,
        input: EngineInput,
        form: EngineForm,
        cx: &mut Context,
    ) -> Option<Request> {
        (self.form, self.test) = (form, None);
        self.log.clear();
        self.verdict.clear();
        let result = match input {
            EngineInput::Edited => Ok(None),
            EngineInput::Browse => Ok(Some(Request::ChooseFile(FilePurpose::Program))),
            EngineInput::Test => self.start_test(cx).map(|()| None),
            EngineInput::Keep => self.keep(cx).map(|()| Some(Request::CloseDialog)),
            EngineInput::Remove => {
                let index = self.index.filter(|&it| it < cx.settings().engines.len())?;
                cx.change_settings(|settings| settings.engines.remove(index));
                Ok(Some(Request::CloseDialog))
            }
        };
        result.map_err(|fault| self.verdict = fault).ok()?
    }

    pub fn poll(&mut self) {
        match jobs::finished(&mut self.test) {
            Some(Ok(())) => self.verdict = tr!("It works: it answered a move."),
            Some(Err(EngineError { cause, log })) => {
                self.verdict = tr!("It does not work: {}.", cause);
                self.log = log;
            }
            None => {}
        }
    }

    fn start_test(&mut self, cx: &Context) -> Result<(), String> {
        let program = self.form.to_program()?;
        let next = Settings { game: program.game, ..cx.settings().clone() };
        let (size, rules) = (next.size(next.game), next.rules().opened_freely());
        self.test = Some(cx.jobs.spawn(move |_| ExternalEngine::test(program, size, rules)));
        self.verdict = tr!("Testing…");
        Ok(())
    }

    fn keep(&self, cx: &mut Context) -> Result<(), String> {
        let program = self.form.to_program()?;
        let namesake = cx.settings().engines.iter().position(|it| it.name == program.name);
        if namesake.is_some() && namesake != self.index {
            return Err(tr!("Another engine has that name."));
        }
        cx.change_settings(|settings| {
            match self.index.and_then(|it| settings.engines.get_mut(it)) {
                Some(known) => *known = program,
                None => settings.engines.push(program),
            }
        });
        Ok(())
    }
}

impl EngineForm {
    fn to_program(&self) -> Result<Program, String> {
        // File managers copy a path with quotes around it.
        let typed = self.path.trim().trim_matches('"');
        if typed.is_empty() {
            return Err(tr!("Give the path of the engine’s program."));
        }
        let arguments = split_arguments(&self.arguments)
            .ok_or_else(|| tr!("A quote in the arguments is not closed."))?;
        let mut path = in_home(typed).unwrap_or_else(|| typed.into());
        // A bare name is looked up on the PATH. Any other path is made absolute.
        if path.parent() != Some(Path::new("")) {
            path = std::path::absolute(&path).unwrap_or(path);
        }
        let program = Program { seconds: self.seconds, ..Program::at(self.game, &path, arguments) };
        let name = Some(one_line(&self.name)).filter(|name| !name.is_empty());
        Ok(Program { name: name.unwrap_or(program.name), ..program })
    }
}
