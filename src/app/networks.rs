//! Choosing a KataGo network for the computer's strongest level.

use std::path::PathBuf;

use tr::tr;

use super::state::App;
use super::view;
use crate::engine::go::network::Network;
use crate::store::file_name;

impl App {
    /// It is read once now, so that a file that will not do is refused here and not in a game.
    pub fn use_network(&mut self, path: PathBuf) {
        view::settings::show_network_remark(&self.window, &tr!("Reading {}…", file_name(&path)));
        self.in_background(move || {
            let checked = Network::open(&path).map(drop);
            move |app: &mut Self| {
                let text = path.to_str().ok_or_else(|| tr!("its path is not valid Unicode"));
                match checked.map_err(|error| error.to_string()).and(text) {
                    Ok(text) => app.set_network(text.into()),
                    Err(cause) => view::settings::show_network_remark(
                        &app.window,
                        &tr!("{} cannot be used: {}.", file_name(&path), cause),
                    ),
                }
            }
        });
    }

    /// An empty path stands for the built-in network.
    pub fn set_network(&mut self, path: String) {
        view::settings::show_network_remark(&self.window, "");
        self.settings.go.network = path;
        self.apply_settings();
        self.save_settings();
    }
}
