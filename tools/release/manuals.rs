//! Writes the manual pages and shell completions into a `share` folder.

use std::path::PathBuf;
use std::{fs, io};

use clap::Parser;
use clap_complete::Shell;

#[derive(Parser)]
struct Arguments {
    share: PathBuf,
}

fn main() -> io::Result<()> {
    let share = Arguments::parse().share;
    let folder = |name| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    for mut command in tengen::command_lines() {
        clap_mangen::generate_to(command.clone(), folder("man/man1")?)?;
        let name = command.get_name().to_owned();
        for (shell, place) in [
            (Shell::Bash, "bash-completion/completions"),
            (Shell::Fish, "fish/vendor_completions.d"),
            (Shell::Zsh, "zsh/vendor-completions"),
        ] {
            clap_complete::generate_to(shell, &mut command, &name, folder(place)?)?;
        }
    }
    Ok(())
}
