//! How a view or the platform reaches the app.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Instant;

use crate::app::{App, Input};

#[derive(Clone)]
pub struct Sender {
    app: Weak<RefCell<App>>,
    deliver: Rc<dyn Fn(Input)>,
    clock: Rc<dyn Fn() -> Instant>,
}

impl Sender {
    pub fn new(
        app: &Rc<RefCell<App>>,
        deliver: Rc<dyn Fn(Input)>,
        clock: Rc<dyn Fn() -> Instant>,
    ) -> Self {
        Self { app: Rc::downgrade(app), deliver, clock }
    }

    /// Delivers an input. The views are up to date when this returns.
    pub fn send(&self, input: impl Into<Input>) {
        (self.deliver)(input.into());
    }

    /// Sends the input that `make` finds for the app as it is now, or else only draws it again.
    pub fn send_for<I: Into<Input>>(&self, make: impl FnOnce(&App) -> Option<I>) {
        self.send(self.read(make).flatten().map_or(Input::Wake, Into::into));
    }

    /// Reads from the app. `None` once the window has closed.
    pub fn read<T>(&self, read: impl FnOnce(&App) -> T) -> Option<T> {
        self.app.upgrade().map(|app| read(&app.borrow()))
    }

    pub fn now(&self) -> Instant {
        (self.clock)()
    }
}

/// A callback of the markup that sends an input. With `app` and `window` among its parameters, it
/// may read both, and yields an `Option`.
macro_rules! sending {
    ($sender:expr, $main:expr, |$app:pat_param, $window:pat_param $(, $argument:ident)*| $input:expr) => {{
        let (sender, main) = ($sender.clone(), slint::ComponentHandle::as_weak($main));
        move |$($argument),*| {
            let Some(main) = main.upgrade() else { return };
            let $window = &main;
            sender.send_for(|$app| $input);
        }
    }};
    ($sender:expr, || $input:expr) => {{
        let sender = $sender.clone();
        move || sender.send($input)
    }};
    ($sender:expr, |$($argument:ident),+| $input:expr) => {{
        let sender = $sender.clone();
        move |$($argument),+| sender.send($input)
    }};
}

pub(super) use sending;
