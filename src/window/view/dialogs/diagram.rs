use image::imageops;
use slint::{ComponentHandle, Image};

use crate::app::DialogInput;
use crate::app::dialog::diagram::{DiagramEditor, DiagramInput};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{DiagramAdapter, MainWindow, Overlay};
use crate::window::view::pictures::image;
use crate::window::view::rows::{changed, index};

pub struct DiagramView {
    /// Which preview is shown, and at what side.
    shown: Option<(u64, u32)>,
}

impl DiagramView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let (adapter, input) = (window.global::<DiagramAdapter>(), DialogInput::Diagram);
        adapter.on_number(sending!(sender, |is_on| input(DiagramInput::Numbered(is_on))));
        adapter.on_choose_first(sending!(sender, |it| input(DiagramInput::FirstMove(index(it)))));
        adapter.on_choose_last(sending!(sender, |it| input(DiagramInput::LastMove(index(it)))));
        adapter.on_crop(sending!(sender, |is_on| input(DiagramInput::Cropped(is_on))));
        adapter.on_print(sending!(sender, |is_on| input(DiagramInput::ForPrint(is_on))));
        adapter.on_caption_typed(sending!(sender, |it| input(DiagramInput::Caption(it.into()))));
        Self { shown: None }
    }

    pub fn render(&mut self, window: &MainWindow, editor: &DiagramEditor, is_new: bool) -> Overlay {
        let (adapter, diagram) = (window.global::<DiagramAdapter>(), editor.diagram());
        adapter.set_is_numbered(diagram.numbered_from.is_some());
        adapter.set_first(diagram.numbered_from.unwrap_or(1) as i32);
        adapter.set_last(diagram.position.move_count() as i32);
        adapter.set_moves(editor.moves() as i32);
        adapter.set_is_cropped(editor.is_cropped());
        adapter.set_is_for_print(diagram.is_for_print);
        adapter.set_caption(diagram.caption.as_str().into());

        let side = (adapter.get_preview_side() * window.window().scale_factor()) as u32;
        let (preview, count) = editor.preview();
        if changed(&mut self.shown, (count, side)) || is_new {
            adapter.set_preview(preview.map_or_else(Image::default, |it| {
                let fitted = |length: u32| (length * side / it.width().max(it.height())).max(1);
                image(&imageops::thumbnail(it, fitted(it.width()), fitted(it.height())))
            }));
        }
        Overlay::Diagram
    }
}
