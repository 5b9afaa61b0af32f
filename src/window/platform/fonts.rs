use std::sync::Arc;

use slint::fontique_011::fontique::{Blob, FamilyId, GenericFamily};

use crate::language::Language;
use crate::paint::{Family, families};

/// The embedded fonts, as Slint knows them.
pub struct Fonts(Vec<(&'static Family, FamilyId)>);

impl Fonts {
    pub fn register() -> Self {
        let mut collection = slint::fontique_011::shared_collection();
        let mut add = |font: &'static [u8]| {
            let added = collection.register_fonts(Blob::new(Arc::new(font)), None);
            added.first().map(|&(id, _)| id)
        };
        let register =
            |family: &'static Family| Some((family, add(family.regular).and(add(family.bold))?));
        let fonts = Self(families(Language::English).into_iter().filter_map(register).collect());
        fonts.prefer(Language::English);
        fonts
    }

    /// Menus do not inherit the window's font, so the fonts stand in for the generic families.
    pub fn prefer(&self, language: Language) {
        let id = |family| self.0.iter().find(|it| std::ptr::eq(it.0, family)).map(|it| it.1);
        let mut collection = slint::fontique_011::shared_collection();
        for generic in [GenericFamily::SansSerif, GenericFamily::SystemUi] {
            collection.set_generic_families(
                generic,
                families(language).into_iter().filter_map(|it| id(it)),
            );
        }
    }
}
