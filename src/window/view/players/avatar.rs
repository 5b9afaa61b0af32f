use crate::paint::Colour;
use crate::players::Profile;
use crate::window::ui::Face;
use crate::window::view::pictures::to_slint;

const NOBODY: Colour = Colour([160, 166, 176]);

pub fn face(profile: &Profile) -> Face {
    named(&profile.label(), profile.colour)
}

/// The face of a guest, or of everyone.
pub fn nobody(name: &str) -> Face {
    named(name, NOBODY)
}

pub fn named(name: &str, colour: Colour) -> Face {
    let initial: String = name.trim().chars().take(1).flat_map(char::to_uppercase).collect();
    Face { name: name.into(), initial: initial.into(), colour: to_slint(colour), selected: false }
}
