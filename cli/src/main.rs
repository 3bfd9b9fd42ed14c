//! `ptxtool`: round-trips, checks, formats and explores PTX modules.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(ptxtool::run(std::env::args_os()))
}
