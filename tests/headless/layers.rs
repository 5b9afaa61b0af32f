//! Imports point one way.

use std::fs;

use crate::support::project_files;

/// From the bottom up, as docs/development/architecture.md has them.
const LAYERS: [&[&str]; 9] = [
    &["atomic", "board", "language"],
    &["go", "gomoku"],
    &["game"],
    &["engine", "formats", "paint"],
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

/// The modules that a path begins with, as in `game::Move` or `{go, gomoku}`.
fn modules(path: &str) -> Vec<&str> {
    let paths = path.strip_prefix('{').map_or(vec![path], |list| {
        list.split_once('}').unwrap().0.split(',').map(str::trim).collect()
    });
    paths.into_iter().filter_map(|it| it.split(|it: char| !it.is_alphabetic()).next()).collect()
}

#[test]
fn no_module_uses_one_above_it() {
    for file in project_files("src", "rs") {
        let within = file.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap().with_extension("");
        let own = within.iter().nth(1).unwrap().to_str().unwrap();
        let text = fs::read_to_string(&file).unwrap();
        for used in text.split("crate::").skip(1).flat_map(modules) {
            assert!(layer(used) <= layer(own), "{} uses {used}", file.display());
        }
    }
}
