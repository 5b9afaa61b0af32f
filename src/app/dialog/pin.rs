//! The pad on which a PIN is given or chosen.

use tr::tr;

use crate::app::context::Context;
use crate::app::lock::{Lock, WrongPin};
use crate::app::request::{Reply, Request};
use crate::store::settings::Pin;

pub struct PinPad {
    step: Step,
    typed: String,
    remark: String,
}

enum Step {
    Unlock,
    Choose,
    Confirm(Pin),
}

impl PinPad {
    pub const fn to_unlock() -> Self {
        Self::at(Step::Unlock, String::new())
    }

    pub const fn to_choose() -> Self {
        Self::at(Step::Choose, String::new())
    }

    pub fn title(&self) -> String {
        match self.step {
            Step::Unlock => tr!("Enter the PIN"),
            Step::Choose => tr!("Choose a PIN"),
            Step::Confirm(_) => tr!("Enter it again"),
        }
    }

    pub const fn digits(&self) -> usize {
        self.typed.len()
    }

    pub fn remark(&self) -> &str {
        &self.remark
    }

    /// Types a digit, or erases one for `None`.
    pub(super) fn press(&mut self, digit: Option<char>, cx: &mut Context) -> Reply {
        match digit {
            Some(digit) => self.typed.push(digit),
            None => _ = self.typed.pop(),
        }
        let Some(typed) = Pin::try_from(self.typed.clone()).ok().filter(Pin::is_set) else {
            return Reply::Stay(None);
        };
        *self = match &self.step {
            Step::Choose => Self::at(Step::Confirm(typed), String::new()),
            Step::Confirm(first) if *first != typed => {
                Self::at(Step::Choose, tr!("The two did not match"))
            }
            Step::Confirm(_) => {
                cx.change_settings(|settings| settings.pin = typed);
                set_misses(0, cx);
                cx.lock.set_open(true);
                return Reply::Close(None);
            }
            Step::Unlock => {
                let Err(wrong) = unlock(&typed, cx) else {
                    return Reply::close(Request::Unlocked);
                };
                Self::at(Step::Unlock, wrong.to_string())
            }
        };
        Reply::Stay(None)
    }

    const fn at(step: Step, remark: String) -> Self {
        Self { step, typed: String::new(), remark }
    }
}

fn unlock(typed: &Pin, cx: &mut Context) -> Result<(), WrongPin> {
    cx.lock.check_lockout(cx.now)?;
    let is_right = *typed == cx.settings().pin;
    let misses = if is_right { 0 } else { cx.settings().pin_misses.saturating_add(1) };
    set_misses(misses, cx);
    cx.lock.set_open(is_right);
    if is_right { Ok(()) } else { cx.lock.check_lockout(cx.now).and(Err(WrongPin::Missed)) }
}

/// Saves the count of wrong tries, and closes the lock.
fn set_misses(misses: u16, cx: &mut Context) {
    if misses != cx.settings().pin_misses {
        cx.change_settings(|settings| settings.pin_misses = misses);
    }
    cx.lock = Lock::new(misses, cx.now);
}
