//! Finding text that does not fit. Slint's testing API tells no text's own size, so this reads the
//! item tree through the interface of the generated code, which the pinned version keeps as it is.

use std::ops::ControlFlow;

use slint::private_unstable_api::re_exports::{
    ComplexText, ItemRc, Orientation, SimpleText, TextWrap, WindowInner,
};

/// The visible texts that need more room than they have.
pub fn cut_texts(window: &slint::Window) -> Vec<String> {
    let inner = WindowInner::from_pub(window);
    let (adapter, mut found) = (inner.window_adapter(), Vec::new());
    ItemRc::new_root(inner.component()).visit_descendants(|item| {
        let simple = item.downcast::<SimpleText>().map(|it| (it.as_pin_ref().text(), false));
        let complex = item
            .downcast::<ComplexText>()
            .map(|it| (it.as_pin_ref().text(), it.as_pin_ref().wrap() != TextWrap::NoWrap));
        if let Some((text, wraps)) = simple.or(complex)
            && !text.is_empty()
            && item.is_visible()
        {
            let size = item.geometry().size;
            let (direction, across, room) = match wraps {
                true => (Orientation::Vertical, size.width, size.height),
                false => (Orientation::Horizontal, -1.0, size.width),
            };
            if item.borrow().as_ref().layout_info(direction, across, &adapter, item).preferred
                > room + 1.0
            {
                found.push(text.into());
            }
        }
        ControlFlow::<()>::Continue(())
    });
    found
}
