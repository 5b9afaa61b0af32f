use slint::ComponentHandle;

use crate::app::dialog::about_device::{AboutDevice, DeviceInput};
use crate::app::{App, Dialog, DialogInput};
use crate::window::sender::{Sender, sending};
use crate::window::ui::{DeviceAdapter, Fact, MainWindow, Overlay};
use crate::window::view::rows::{Rows, connected, sync};

pub struct AboutDeviceView(Rows<Fact>);

impl AboutDeviceView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<DeviceAdapter>();
        adapter.on_test_sound(sending!(sender, || DialogInput::Device(DeviceInput::TestSound)));
        adapter.on_test_touch(sending!(sender, || DialogInput::Device(DeviceInput::TestTouch)));
        adapter
            .on_touched(sending!(sender, |miss| DialogInput::Device(DeviceInput::Touched(miss))));
        Self(connected(|rows| adapter.set_facts(rows)))
    }

    pub fn render(&self, about: &AboutDevice) -> Overlay {
        let fact = |(name, text): (String, String)| Fact { name: name.into(), text: text.into() };
        sync(&self.0, about.facts().into_iter().map(fact).collect());
        Overlay::AboutDevice
    }
}

/// The test lies over the sheet, and ends with it.
pub fn render_touch_test(window: &MainWindow, app: &App) {
    let target = match app.dialogs().top() {
        Some(Dialog::AboutDevice(about)) => about.target(),
        _ => None,
    };
    let adapter = window.global::<DeviceAdapter>();
    adapter.set_is_testing(target.is_some());
    adapter.set_target(target.unwrap_or_default());
}
