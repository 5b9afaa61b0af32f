//! What Slint needs of a platform: a window, and a way for other threads to reach its thread.

use std::cell::RefCell;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::rc::Rc;
use std::sync::{Arc, mpsc};

use rustix::event::{EventfdFlags, eventfd};
use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{Clipboard, EventLoopProxy, Platform, WindowAdapter};
use slint::{EventLoopError, PlatformError};

struct Backend {
    window: Rc<MinimalSoftwareWindow>,
    proxy: Proxy,
    clipboard: RefCell<String>,
}

#[derive(Clone)]
struct Proxy {
    messages: mpsc::Sender<Message>,
    signal: Arc<OwnedFd>,
}

enum Message {
    Run(Box<dyn FnOnce() + Send>),
    Quit,
}

/// What other threads have asked for. It is readable while anything waits.
pub struct Inbox {
    messages: mpsc::Receiver<Message>,
    signal: Arc<OwnedFd>,
}

/// Makes this Slint's platform. The caller runs the event loop.
pub fn install() -> Result<(Rc<MinimalSoftwareWindow>, Inbox), PlatformError> {
    let signal = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK);
    let signal = Arc::new(signal.map_err(|error| error.to_string())?);
    let (sender, messages) = mpsc::channel();
    let window = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
    let backend = Backend {
        window: Rc::clone(&window),
        proxy: Proxy { messages: sender, signal: Arc::clone(&signal) },
        clipboard: RefCell::default(),
    };
    slint::platform::set_platform(Box::new(backend)).map_err(PlatformError::SetPlatformError)?;
    Ok((window, Inbox { messages, signal }))
}

impl Platform for Backend {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.window.clone())
    }

    fn new_event_loop_proxy(&self) -> Option<Box<dyn EventLoopProxy>> {
        Some(Box::new(self.proxy.clone()))
    }

    fn set_clipboard_text(&self, text: &str, clipboard: Clipboard) {
        if clipboard == Clipboard::DefaultClipboard {
            self.clipboard.replace(text.into());
        }
    }

    fn clipboard_text(&self, clipboard: Clipboard) -> Option<String> {
        (clipboard == Clipboard::DefaultClipboard).then(|| self.clipboard.borrow().clone())
    }
}

impl Proxy {
    fn send(&self, message: Message) -> Result<(), EventLoopError> {
        self.messages.send(message).map_err(|_| EventLoopError::EventLoopTerminated)?;
        // It fails only if the count is full, and the loop is then woken anyway.
        _ = rustix::io::write(&self.signal, &1_u64.to_ne_bytes());
        Ok(())
    }
}

impl EventLoopProxy for Proxy {
    fn quit_event_loop(&self) -> Result<(), EventLoopError> {
        self.send(Message::Quit)
    }

    fn invoke_from_event_loop(&self, call: Box<dyn FnOnce() + Send>) -> Result<(), EventLoopError> {
        self.send(Message::Run(call))
    }
}

impl Inbox {
    /// Does what has been asked for so far, and tells whether to go on.
    pub fn serve(&self) -> bool {
        _ = rustix::io::read(&self.signal, &mut [0; 8]);
        // What comes meanwhile waits for the next round, so that a busy thread cannot stop frames.
        for message in Vec::from_iter(self.messages.try_iter()) {
            match message {
                Message::Run(call) => call(),
                Message::Quit => return false,
            }
        }
        true
    }
}

impl AsFd for Inbox {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.signal.as_fd()
    }
}
