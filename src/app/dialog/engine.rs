//! Adding, testing and removing an external engine.

use std::path::{Path, PathBuf};

use tr::tr;

use crate::app::context::Context;
use crate::app::file_request::{FilePurpose, in_home};
use crate::app::jobs::{self, Job};
use crate::app::request::{Reply, Request};
use crate::engine::{EngineError, Program, join_arguments, split_arguments};
use crate::game::GameKind;
use crate::game::property::one_line;
use crate::protocol::{ExternalEngine, gtp};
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineInput {
    Game(GameKind),
    Name(String),
    Path(String),
    Arguments(String),
    /// KataGo's network, which stands among the arguments.
    Network(String),
    Seconds(u16),
    Browse,
    BrowseNetwork,
    Test,
    Keep,
    Remove,
}

impl EngineEditor {
    pub fn new(program: Program, index: Option<usize>) -> Self {
        let Program { game, name, path, arguments, seconds, .. } = program;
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

    pub fn set_network(&mut self, path: &str) {
        if let Some(arguments) = split_arguments(&self.form.arguments) {
            self.form.arguments = join_arguments(&gtp::with_katago_network(arguments, path));
        }
    }

    /// Any input discards the last test and its result.
    pub(super) fn update(&mut self, input: EngineInput, cx: &mut Context) -> Reply {
        self.test = None;
        self.log.clear();
        self.verdict.clear();
        match input {
            EngineInput::Game(game) => self.form.game = game,
            EngineInput::Name(name) => self.form.name = name,
            EngineInput::Path(path) => self.form.path = path,
            EngineInput::Arguments(arguments) => self.form.arguments = arguments,
            EngineInput::Network(path) => self.set_network(&path),
            EngineInput::BrowseNetwork => {
                return Reply::Stay(Some(Request::ChooseFile(FilePurpose::Network)));
            }
            EngineInput::Seconds(seconds) => self.form.seconds = seconds,
            EngineInput::Browse => {
                return Reply::Stay(Some(Request::ChooseFile(FilePurpose::Program)));
            }
            EngineInput::Test => {
                self.verdict = self.start_test(cx).err().unwrap_or_else(|| tr!("Testing…"));
            }
            EngineInput::Keep => match self.keep(cx) {
                Ok(program) => return Reply::close(Request::ProbeEngine(program)),
                Err(fault) => self.verdict = fault,
            },
            EngineInput::Remove => {
                if let Some(index) = self.index.filter(|&it| it < cx.settings().engines.len()) {
                    cx.change_settings(|settings| settings.engines.remove(index));
                }
                return Reply::Close(None);
            }
        }
        Reply::Stay(None)
    }

    pub(super) fn poll(&mut self) -> Reply {
        match jobs::finished(&mut self.test) {
            Some(Ok(())) => self.verdict = tr!("It works: it answered a move."),
            Some(Err(EngineError { cause, log })) => {
                self.verdict = tr!("It does not work: {}.", cause);
                self.log = log;
            }
            None => {}
        }
        Reply::Stay(None)
    }

    fn start_test(&mut self, cx: &Context) -> Result<(), String> {
        let program = self.form.to_program()?;
        let next = Settings { game: program.game, ..cx.settings().clone() };
        let (size, rules) = (next.size(next.game), next.rules().opened_freely());
        self.test = Some(cx.jobs.spawn(move |_| ExternalEngine::test(program, size, rules)));
        Ok(())
    }

    fn keep(&self, cx: &mut Context) -> Result<Program, String> {
        let program = self.form.to_program()?;
        let namesake = cx.settings().engines.iter().position(|it| it.name == program.name);
        if namesake.is_some() && namesake != self.index {
            return Err(tr!("Another engine has that name."));
        }
        cx.change_settings(|settings| {
            match self.index.and_then(|it| settings.engines.get_mut(it)) {
                Some(known) => *known = program.clone(),
                None => settings.engines.push(program.clone()),
            }
        });
        Ok(program)
    }
}

impl EngineForm {
    /// KataGo's network, which may be empty. Other engines have none.
    pub fn network(&self) -> Option<String> {
        let arguments = split_arguments(&self.arguments).unwrap_or_default();
        let is_katago = self.game == GameKind::Go && gtp::is_katago(self.path.as_ref());
        is_katago.then(|| gtp::katago_network(&arguments).unwrap_or_default().into())
    }

    fn to_program(&self) -> Result<Program, String> {
        let mut path = typed_path(&self.path);
        if path.as_os_str().is_empty() {
            return Err(tr!("Give the path of the engine’s program."));
        }
        let mut arguments = split_arguments(&self.arguments)
            .ok_or_else(|| tr!("A quote in the arguments is not closed."))?;
        if let Some(network) = self.network() {
            arguments =
                gtp::with_katago_network(arguments, &typed_path(&network).to_string_lossy());
        }
        // A bare name is looked up on the PATH. Any other path is made absolute.
        if path.parent() != Some(Path::new("")) {
            path = std::path::absolute(&path).unwrap_or(path);
        }
        let program = Program { seconds: self.seconds, ..Program::at(self.game, &path, arguments) };
        let name = Some(one_line(&self.name)).filter(|name| !name.is_empty());
        Ok(Program { name: name.unwrap_or(program.name), ..program })
    }
}

/// File managers copy a path with quotes around it.
fn typed_path(text: &str) -> PathBuf {
    let typed = text.trim().trim_matches('"');
    in_home(typed).unwrap_or_else(|| typed.into())
}
