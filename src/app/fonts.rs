use std::sync::Arc;

use slint::fontique_011::fontique::{Blob, GenericFamily};

use crate::paint::FONTS;

/// Menus do not inherit the window's font, so the fonts stand in for the generic families.
pub fn register() {
    let mut collection = slint::fontique_011::shared_collection();
    let added = FONTS
        .into_iter()
        .flat_map(|font| collection.register_fonts(Blob::new(Arc::new(font)), None));
    let mut families: Vec<_> = added.map(|(family, _)| family).collect();
    families.dedup();
    for generic in [GenericFamily::SansSerif, GenericFamily::SystemUi] {
        collection.set_generic_families(generic, families.iter().copied());
    }
}
