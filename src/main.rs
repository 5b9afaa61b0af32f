fn main() -> std::process::ExitCode {
    tengen::run()
}
