//! The well-known engines: where they are installed, and what they need to be told.

use std::env;
use std::path::{Path, PathBuf};

use crate::engine::Program;
use crate::game::{GameKind, Rules};
use crate::go::Superko;

/// Where Debian installs GNU Go. This folder is not on every PATH.
const GAMES: &str = "/usr/games";
const EMPTY_FILE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };
/// KataGo will not start without these, and comes with no file that has them.
const KATAGO_SETTINGS: &str = "rules=chinese,numSearchThreads=4,ponderingEnabled=false,\
    allowResignation=true,resignThreshold=-0.95,logAllGTPCommunication=false,logSearchInfo=false";

/// The well-known engines that are installed. KataGo is given `network`, as it may have none.
pub fn installed(network: Option<&Path>) -> Vec<Program> {
    let mut folders = search_path();
    folders.push(GAMES.into());
    installed_in(&folders, network)
}

/// Whether this would start Debian's `pachi`, a platform game that shares the Go engine's name.
pub fn is_platform_game(program: &Path) -> bool {
    let file = if program.parent() == Some(Path::new("")) {
        search_path().into_iter().map(|folder| folder.join(program)).find(|it| it.is_file())
    } else {
        Some(program.into())
    };
    file.and_then(|it| it.canonicalize().ok()).is_some_and(|it| it.ends_with("usr/games/pachi"))
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

fn installed_in(folders: &[PathBuf], network: Option<&Path>) -> Vec<Program> {
    let network = network.map(Path::to_string_lossy);
    let mut katago = vec!["gtp"];
    katago.extend(network.iter().flat_map(|network| ["-model", network]));
    katago.extend(["-config", EMPTY_FILE, "-override-config", KATAGO_SETTINGS]);
    let find = |(name, file, arguments): (&str, &str, &[&str])| {
        let file = Path::new(file).with_extension(env::consts::EXE_EXTENSION);
        let mut paths = folders.iter().filter(|it| it.is_absolute()).map(|it| it.join(&file));
        let arguments = arguments.iter().map(|&it| it.into()).collect();
        let path = paths.find(|path| path.is_file() && !is_platform_game(path))?;
        Some(Program { name: name.into(), ..Program::at(GameKind::Go, &path, arguments) })
    };
    let known: [(_, _, &[_]); 3] = [
        ("GNU Go", "gnugo", &["--mode", "gtp"]),
        ("KataGo", "katago", &katago),
        ("Pachi", "pachi", &[]),
    ];
    known.into_iter().filter_map(find).collect()
}

/// Adds the rules to GNU Go's arguments. The player's own arguments come last, and so prevail.
pub fn told_the_rules(program: &Program, rules: Rules) -> Program {
    let is_gnu_go = program.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("gnugo"));
    let (Rules::Go(rules), true) = (rules, is_gnu_go) else { return program.clone() };
    let rules = rules.rule_set;
    let flags = [
        Some(if rules.counts_area() { "--chinese-rules" } else { "--japanese-rules" }),
        rules.superko().map(|superko| match superko {
            Superko::Positional => "--positional-superko",
            Superko::Situational => "--situational-superko",
        }),
        rules.allows_suicide().then_some("--allow-suicide"),
        (!rules.removes_dead_stones()).then_some("--capture-all-dead"),
    ];
    let arguments = flags.into_iter().flatten().map(String::from).chain(program.arguments.clone());
    Program { arguments: arguments.collect(), ..program.clone() }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_there_is_offered() {
        let folder = tempfile::tempdir().unwrap();
        for file in ["katago", "gnugo"] {
            std::fs::write(folder.path().join(file), "").unwrap();
        }
        let found =
            installed_in(&["/nowhere".into(), folder.path().into()], Some("a b.gz".as_ref()));
        assert_eq!(found.iter().map(|it| &it.name).collect::<Vec<_>>(), ["GNU Go", "KataGo"]);
        assert_eq!(found[0].path, folder.path().join("gnugo"));
        assert_eq!(found[1].arguments[..3], ["gtp", "-model", "a b.gz"]);
    }

    #[test]
    fn the_platform_game_is_passed_over_for_the_real_pachi() {
        let root = tempfile::tempdir().unwrap();
        let folders = ["usr/games", "links", "usr/local/bin"].map(|it| root.path().join(it));
        for folder in &folders {
            std::fs::create_dir_all(folder).unwrap();
        }
        let [game, link, engine] = folders.each_ref().map(|folder| folder.join("pachi"));
        std::fs::write(&game, "").unwrap();
        std::os::unix::fs::symlink(game, link).unwrap();
        assert_eq!(installed_in(&folders, None), []);
        std::fs::write(&engine, "").unwrap();
        assert_eq!(installed_in(&folders, None)[0].path, engine);
    }
}
