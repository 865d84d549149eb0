//! Builds the web player into a file, for `scripts/build-player.sh`.

use fastloop_player::workshop;
use std::ops::ControlFlow;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, lock, output] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("name Cargo.lock, and the file to write".into());
    };
    let player = workshop::build(&std::fs::read_to_string(lock)?, &mut |step| {
        eprintln!("{}", step.line);
        ControlFlow::Continue(())
    });
    Ok(std::fs::write(output, player.map_err(|failure| format!("{}. {}", failure.message, failure.help))?)?)
}
