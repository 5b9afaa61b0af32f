//! Choosing what a diagram shows, before it is saved.

use image::RgbaImage;

use crate::app::context::Context;
use crate::app::jobs::{self, Job};
use crate::game::Study;
use crate::paint::Diagram;

pub struct DiagramEditor {
    diagram: Diagram,
    /// The line that the moves are chosen from. A demonstration has none.
    line: Option<Study>,
    is_cropped: bool,
    preview: Option<RgbaImage>,
    painting: Option<Job<Option<RgbaImage>>>,
    previews: u64,
}

#[derive(Clone, Debug)]
pub enum DiagramInput {
    Numbered(bool),
    FirstMove(usize),
    LastMove(usize),
    Cropped(bool),
    ForPrint(bool),
    Caption(String),
}

impl DiagramEditor {
    pub fn new(diagram: Diagram, line: Option<Study>, cx: &Context) -> Self {
        let (preview, painting) = (None, None);
        let mut editor = Self { diagram, line, is_cropped: false, preview, painting, previews: 0 };
        editor.repaint(cx);
        editor
    }

    pub const fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    pub const fn is_cropped(&self) -> bool {
        self.is_cropped
    }

    /// The last move that may be chosen.
    pub fn moves(&self) -> usize {
        self.line.as_ref().map_or(self.diagram.position.move_count(), Study::moves_in_line)
    }

    /// The latest picture, and how many there have been.
    pub const fn preview(&self) -> (Option<&RgbaImage>, u64) {
        (self.preview.as_ref(), self.previews)
    }

    pub(super) fn update(&mut self, input: DiagramInput, cx: &Context) {
        let diagram = &mut self.diagram;
        match input {
            DiagramInput::Numbered(is_on) => diagram.numbered_from = is_on.then_some(1),
            DiagramInput::FirstMove(first) => diagram.numbered_from = Some(first),
            DiagramInput::LastMove(last) => {
                if let Some(line) = &mut self.line {
                    line.go_to_move(last);
                    (diagram.position, diagram.markup) = (line.position().clone(), line.markup());
                }
            }
            DiagramInput::Cropped(is_on) => self.is_cropped = is_on,
            DiagramInput::ForPrint(is_on) => diagram.is_for_print = is_on,
            DiagramInput::Caption(text) => diagram.caption = text,
        }
        let last = diagram.position.move_count().max(1);
        diagram.numbered_from = diagram.numbered_from.map(|first| first.clamp(1, last));
        diagram.crop = diagram.part_of_interest().filter(|_| self.is_cropped);
        self.repaint(cx);
    }

    pub(super) fn poll(&mut self) {
        if let Some(preview) = jobs::finished(&mut self.painting) {
            self.preview = preview;
            self.previews += 1;
        }
    }

    fn repaint(&mut self, cx: &Context) {
        let diagram = self.diagram.clone();
        self.painting = Some(cx.jobs.spawn(move |_| diagram.paint()));
    }
}
