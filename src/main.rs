//! The `gridflood` command.

fn main() -> std::process::ExitCode {
    gridflood::cli::run()
}
