//! An open menu. `app::menus` says what each kind lists.

use std::rc::Rc;

use crate::store::library::Entry;

#[derive(Clone, Debug)]
pub enum MenuKind {
    Game,
    File,
    Study,
    View,
    Help,

    Recent,
    Steps,
    Search,
    Book,
    BoardSize,
    Background,
    Turn,
    WindowSize,

    /// The rarer actions on what the board shows.
    More,
    Board,
    Tree,
    Entry(Rc<Entry>),
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub kind: MenuKind,
    pub submenu: Option<MenuKind>,
}

impl MenuKind {
    pub const BAR: [Self; 5] = [Self::Game, Self::File, Self::Study, Self::View, Self::Help];

    /// Whether both are the same menu, whatever they were opened on.
    pub fn is(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}
