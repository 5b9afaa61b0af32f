use std::sync::Arc;

use slint::fontique_011::fontique::{Blob, GenericFamily};

/// In the order in which they are asked for a character.
const FONTS: [&[u8]; 4] = [
    include_bytes!("../../assets/fonts/inter-regular.otf"),
    include_bytes!("../../assets/fonts/inter-bold.otf"),
    include_bytes!("../../assets/fonts/noto-sans-sc-regular.otf"),
    include_bytes!("../../assets/fonts/noto-sans-sc-bold.otf"),
];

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
