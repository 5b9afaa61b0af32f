//! `tengen gomocup` under the kind of name that Gomocup programs look for.

fn main() -> std::process::ExitCode {
    tengen::run_gomocup()
}
