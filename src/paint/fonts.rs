/// Regular then bold, for each family in the order in which they are asked for a character.
///
/// Each use of a constant could embed the files again.
pub static FONTS: [&[u8]; 4] = [
    include_bytes!("../../assets/fonts/inter-regular.otf"),
    include_bytes!("../../assets/fonts/inter-bold.otf"),
    include_bytes!("../../assets/fonts/noto-sans-sc-regular.otf"),
    include_bytes!("../../assets/fonts/noto-sans-sc-bold.otf"),
];
