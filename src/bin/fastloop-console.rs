//! `fastloop.com`, in the download for Windows. A shell does not wait for `fastloop.exe` beside it, which has no
//! console. It finds this first, which does, and so gets the output in order and the exit status.

use std::process::{Command, exit};

fn main() {
    // Ctrl+C reaches both programs, and the other may have a recording to finish.
    _ = ctrlc::set_handler(|| {});
    let run = |own: std::path::PathBuf| {
        Command::new(own.with_file_name("fastloop.exe")).args(std::env::args_os().skip(1)).status()
    };
    match std::env::current_exe().and_then(run) {
        Ok(status) => exit(status.code().unwrap_or(1)),
        Err(error) => {
            eprintln!(
                "error: fastloop.exe cannot be started: {error}\n  = help: Keep it in one folder with fastloop.com."
            );
            exit(1)
        }
    }
}
