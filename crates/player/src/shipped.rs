//! A game as it is sent out, in a page or in a program: compiled, and with none of its text.

use fastloop_program::Program;
use fastloop_runtime::Fault;

/// `places` has one for each clause, such as `game.sheet:12`.
pub fn encode(program: &Program, places: &[String]) -> Vec<u8> {
    postcard::to_allocvec(&(program, places)).expect("a program is plain data")
}

pub fn decode(bytes: &[u8]) -> Option<(Program, Vec<String>)> {
    postcard::from_bytes(bytes).ok()
}

/// What a player can pass on to the game's author.
pub fn explain(fault: Fault, places: &[String]) -> String {
    match fault.clause {
        Some(clause) => format!("{fault}, at {}", places[clause.index()]),
        None => format!("{fault}, as a level starts"),
    }
}
