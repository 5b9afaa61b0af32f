//! Work on another thread that is called off once nobody waits for it.

use std::sync::Arc;

use super::state::{App, Courier};
use crate::engine::Urge;
use crate::language::Language;

/// Dropping it cancels the work, and whatever that has sent and the app has not yet seen.
pub struct Errand(Arc<Urge>);

pub struct Runner {
    pub urge: Arc<Urge>,
    courier: Courier,
}

impl Runner {
    pub fn send(&self, sequel: impl FnOnce(&mut App) + Send + 'static) {
        let urge = Arc::clone(&self.urge);
        self.courier.send(move |app| {
            if !urge.is_cancelled() {
                sequel(app);
            }
        });
    }
}

impl App {
    pub fn errand(&self, work: impl FnOnce(&Runner) + Send + 'static) -> Errand {
        let runner = Runner { urge: Arc::default(), courier: self.courier() };
        let errand = Errand(Arc::clone(&runner.urge));
        let language = Language::selected();
        std::thread::spawn(move || {
            language.select();
            work(&runner);
        });
        errand
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
