//! Every text has a translation, and the embedded fonts can draw all of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::project_files;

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
    assert_eq!(files.len(), 4);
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
    let course = project_files("assets/course", "toml").into_iter();
    let all: String = texts()
        .into_iter()
        .chain(translations)
        .chain(course.map(|file| fs::read_to_string(file).unwrap().replace('\n', "")))
        .chain(["✓×·–简体中文繁體吳王李张日本語渋한국어김⌘⇧".into()])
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

#[test]
fn every_font_has_the_same_line_height_so_that_mixed_text_is_not_clipped() {
    let metrics = project_files("assets/fonts", "otf").into_iter().map(|file| {
        let bytes = fs::read(file).unwrap();
        let face = ttf_parser::Face::parse(&bytes, 0).unwrap();
        [face.ascender(), face.descender()]
            .map(|it| (100.0 * f32::from(it) / f32::from(face.units_per_em())).round() as i32)
    });
    assert_eq!(BTreeSet::from_iter(metrics).len(), 1);
}

#[test]
fn no_two_menus_have_the_same_name() {
    let menus = ["Game", "File", "Study", "View", "Help"];
    let places = ["Play", "Learn", "Analyse", "Library", "Players", "Settings"];
    for catalogue in catalogues() {
        let names: BTreeSet<_> = menus.iter().chain(&places).map(|&it| &catalogue[it]).collect();
        assert_eq!(names.len(), menus.len() + places.len());
    }
}
