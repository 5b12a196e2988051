//! The `tictape` program.

fn main() -> std::process::ExitCode {
    tictape::cli::run()
}
