//! Imports point one way, and each library stays in its place.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::project_files;

/// From the bottom up, as docs/development/architecture.md has them.
const LAYERS: [&[&str]; 10] = [
    &["atomic", "board", "language"],
    &["go", "gomoku", "input_method"],
    &["game"],
    &["engine", "formats", "paint", "rating"],
    &["players"],
    &["coach", "net", "protocol", "store"],
    &["arena"],
    &["app"],
    &["window"],
    &["bin", "cli", "lib", "main"],
];

fn layer(module: &str) -> usize {
    let found = LAYERS.iter().position(|layer| layer.contains(&module));
    found.unwrap_or_else(|| panic!("{module} is in no layer"))
}

type Path = Vec<String>;

/// The text of each module, without its unit tests.
fn sources() -> BTreeMap<Path, String> {
    let source = |file: std::path::PathBuf| {
        let within = file.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap().with_extension("");
        let names = within.iter().skip(1).map(|name| name.to_str().unwrap().to_owned());
        let text = fs::read_to_string(&file).unwrap();
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        (names.filter(|name| name != "mod").collect(), text)
    };
    project_files("src", "rs").into_iter().map(source).collect()
}

/// The paths that a module's `use` items name, from the root of the crate.
fn imports(module: &Path, text: &str) -> Vec<Path> {
    let items = text.split(';').filter_map(|item| {
        let line = item.lines().position(|line| {
            line.starts_with("use ") || line.starts_with("pub") && line.contains(" use ")
        })?;
        Some(item.lines().skip(line).collect::<String>().split_once("use ")?.1.to_owned())
    });
    let mut paths = Vec::new();
    for item in items {
        // The path so far, and its length at each open brace.
        let (mut path, mut braces) = (module.clone(), Vec::new());
        for part in item.split_inclusive([':', '{', '}', ',']) {
            let word = part.trim_end_matches([':', '{', '}', ',']).split_whitespace().next();
            match word {
                Some("crate") => path.clear(),
                Some("super") => _ = path.pop(),
                Some("self") | None => {}
                Some(name) => path.push(name.into()),
            }
            if word.is_some() && !part.ends_with(':') {
                paths.push(path.clone());
            }
            match part.chars().last() {
                Some('{') => braces.push(path.len()),
                Some('}') => _ = braces.pop(),
                Some(',') => path.truncate(*braces.last().unwrap()),
                _ => {}
            }
        }
    }
    paths
}

/// The module that defines a path's item, with re-exports followed.
fn definition(path: &Path, imported: &BTreeMap<Path, Vec<Path>>) -> Option<Path> {
    let length = (1..=path.len()).rev().find(|&length| imported.contains_key(&path[..length]))?;
    let module = path[..length].to_vec();
    let is_origin = |it: &&Path| it.last() == path.get(length) && *it != path;
    match imported[&module].iter().find(is_origin) {
        Some(origin) => definition(origin, imported),
        None => Some(module),
    }
}

#[test]
fn no_module_uses_one_above_it() {
    for (module, text) in sources() {
        let inline = text
            .split("crate::")
            .skip(1)
            .filter_map(|it| it.split(|it: char| !it.is_alphabetic() && it != '_').next());
        let listed = imports(&module, &text);
        for used in
            inline.chain(listed.iter().map(|path| path[0].as_str())).filter(|it| !it.is_empty())
        {
            assert!(layer(used) <= layer(&module[0]), "{} uses {used}", module.join("::"));
        }
    }
}

/// A module and its own parts may know each other.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let imported: BTreeMap<_, _> =
        sources().iter().map(|(module, text)| (module.clone(), imports(module, text))).collect();
    let needs = |(module, paths): (&Path, &Vec<Path>)| {
        let needed = paths.iter().filter_map(|path| definition(path, &imported));
        let others = needed.filter(|it| !it.starts_with(module) && !module.starts_with(it));
        (module.join("::"), others.map(|it| it.join("::")).collect())
    };
    let mut left: BTreeMap<String, BTreeSet<String>> = imported.iter().map(needs).collect();
    assert!(left["app::dispatch::commands"].contains("app::effect"), "re-exports are not followed");
    // What needs nothing that is left, or is needed by nothing, is in no circle.
    while let Some(free) = left.keys().find(|&module| {
        !left[module].iter().any(|it| left.contains_key(it))
            || !left.values().any(|needed| needed.contains(module))
    }) {
        left.remove(&free.clone());
    }
    let circles = left.iter().map(|(module, needed)| {
        format!(
            "{module}: {:?}\n",
            Vec::from_iter(needed.iter().filter(|&it| left.contains_key(it)))
        )
    });
    assert!(left.is_empty(), "{}", circles.collect::<String>());
}

#[test]
fn only_the_window_knows_slint() {
    for (module, text) in sources() {
        assert!(module[0] == "window" || !text.contains("slint::"), "{}", module.join("::"));
    }
}

#[test]
fn only_game_and_formats_spell_sgf_keys() {
    let keys = "AB AE AW BM BR DT EV GN HA KM PB PC PL PW RE RU SZ TE WR";
    for (module, text) in sources() {
        let spelled = keys.split(' ').find(|key| text.contains(&format!("\"{key}\"")));
        let may_spell = ["game", "formats"].contains(&module[0].as_str());
        assert!(may_spell || spelled.is_none(), "{} spells {spelled:?}", module.join("::"));
    }
}
