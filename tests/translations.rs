//! Every text has a translation, and the embedded fonts can draw all of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found =
        paths.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

fn project_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let found = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), extension);
    assert!(!found.is_empty());
    found
}

/// The string literal that follows each `marker`.
fn literals_after<'a>(text: &'a str, marker: &'a str) -> impl Iterator<Item = String> + 'a {
    text.split(marker)
        .skip(1)
        .filter_map(|rest| Some(rest.trim_start().strip_prefix('"')?.split('"').next()?.into()))
}

fn texts() -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    for (folder, extension, marker) in [("ui", "slint", "@tr("), ("src", "rs", "tr!(")] {
        for file in project_files(folder, extension) {
            texts.extend(literals_after(
                &fs::read_to_string(file).unwrap().replace("include_str!(", ""),
                marker,
            ));
        }
    }
    texts
}

fn catalogues() -> Vec<BTreeMap<String, String>> {
    let entries = |file| {
        let text = fs::read_to_string(file).unwrap();
        literals_after(&text, "\nmsgid ").zip(literals_after(&text, "\nmsgstr ")).skip(1).collect()
    };
    let files = project_files("ui/lang", "po");
    assert_eq!(files.len(), 3);
    files.into_iter().map(entries).collect()
}

#[test]
fn each_catalogue_translates_exactly_the_texts_in_use() {
    for catalogue in catalogues() {
        let translated: BTreeSet<String> = catalogue.keys().cloned().collect();
        assert_eq!(Vec::from_iter(texts().symmetric_difference(&translated)), [""; 0]);
        for (text, translation) in catalogue {
            assert!(!translation.is_empty(), "{text}");
            assert_eq!(text.matches('{').count(), translation.matches('{').count(), "{text}");
        }
    }
}

#[test]
fn both_weights_have_every_character() {
    let translations = catalogues().into_iter().flat_map(BTreeMap::into_values);
    let all: String = texts()
        .into_iter()
        .chain(translations)
        .chain(["✓×·–简体中文王李张日本語渋한국어김⌘⇧".into()])
        .collect();
    for weight in ["regular", "bold"] {
        let of_weight = project_files("assets/fonts", "otf")
            .into_iter()
            .filter(|it| it.to_string_lossy().ends_with(&format!("{weight}.otf")));
        let fonts: Vec<_> = of_weight.map(|file| fs::read(file).unwrap()).collect();
        let faces: Vec<_> =
            fonts.iter().map(|bytes| ttf_parser::Face::parse(bytes, 0).unwrap()).collect();
        let missing: String = all
            .chars()
            .filter(|&it| faces.iter().all(|face| face.glyph_index(it).is_none()))
            .collect();
        assert_eq!(missing, "", "{weight}");
    }
}
