//! The well-known engines: where they are installed, and what they need to be told.

use std::env;
use std::path::{Path, PathBuf};

use crate::engine::Program;
use crate::game::{GameKind, Rules};
use crate::go::Superko;

/// Where Debian installs GNU Go. This folder is not on every PATH.
const GAMES: &str = "/usr/games";
const EMPTY_FILE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };
const MODEL: &str = "-model";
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

pub fn is_katago(program: &Path) -> bool {
    program.file_name().is_some_and(|it| it.to_string_lossy().to_lowercase().contains("katago"))
}

pub fn katago_network(arguments: &[String]) -> Option<&str> {
    arguments.iter().skip_while(|it| *it != MODEL).nth(1).map(String::as_str)
}

/// KataGo's arguments with another network, or with none if that is empty. No arguments at all
/// become those that spare it a configuration file.
pub fn with_katago_network(mut arguments: Vec<String>, network: &str) -> Vec<String> {
    if arguments.is_empty() {
        let usual = ["gtp", "-config", EMPTY_FILE, "-override-config", KATAGO_SETTINGS];
        arguments.extend(usual.map(String::from));
    }
    let old = arguments.iter().position(|it| it == MODEL);
    let old = old.map_or(1..1, |at| at..arguments.len().min(at + 2));
    let new = [MODEL, network].into_iter().filter(|_| !network.is_empty());
    arguments.splice(old, new.map(String::from));
    arguments
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

fn installed_in(folders: &[PathBuf], network: Option<&Path>) -> Vec<Program> {
    let katago = with_katago_network(Vec::new(), &network.unwrap_or("".as_ref()).to_string_lossy());
    let katago: Vec<_> = katago.iter().map(String::as_str).collect();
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
    fn another_network_leaves_the_other_arguments_alone() {
        let own = ["gtp", "-config", "my.cfg", "-model", "old.gz"].map(String::from).to_vec();
        let changed = with_katago_network(own, "new one.gz");
        assert_eq!(changed, ["gtp", "-config", "my.cfg", "-model", "new one.gz"]);
        assert_eq!(katago_network(&changed), Some("new one.gz"));
        assert_eq!(with_katago_network(changed, ""), ["gtp", "-config", "my.cfg"]);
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
