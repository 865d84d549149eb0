//! A game as one program: a copy of this one, then the game, the game's length and a mark.

use fastloop_player::shipped;
use fastloop_program::Program;
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::DiagnosticCode;
use flate2::Compression;
use flate2::read::GzEncoder;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

const MARK: &[u8; 16] = b"\0a fastloop game";
const TRAILER_BYTES: u64 = 8 + MARK.len() as u64;

pub fn program(game: &Loaded) -> Result<Vec<u8>, Problem> {
    let mut program = std::env::current_exe().and_then(std::fs::read).map_err(|error| {
        let message = format!("fastloop cannot read its own file, to copy it: {error}");
        Problem::new(DiagnosticCode::UnreadableFile, message, "If it has been moved or updated, start it again.")
    })?;
    if cfg!(windows) {
        ask_for_no_console(&mut program);
    }
    let game = shipped::encode(game.program(), &game.places());
    let length = GzEncoder::new(&game[..], Compression::default()).read_to_end(&mut program);
    program.extend((length.expect("reading from memory cannot fail") as u64).to_le_bytes());
    program.extend(MARK);
    Ok(program)
}

pub fn is_exported(file: &[u8]) -> bool {
    file.ends_with(MARK)
}

/// One field of a Windows program's header says whether it opens a console.
fn ask_for_no_console(program: &mut [u8]) {
    const HEADER_POINTER: usize = 0x3c;
    const SUBSYSTEM: usize = 0x5c;
    const WINDOWED: u16 = 2;
    let header = u32::from_le_bytes(*program[HEADER_POINTER..].first_chunk().expect("it has a header")) as usize;
    assert!(program[header..].starts_with(b"PE\0\0"), "it is a Windows program");
    program[header + SUBSYSTEM..][..2].copy_from_slice(&WINDOWED.to_le_bytes());
}

/// Whoever may read it may run it.
#[cfg(unix)]
pub fn let_run(path: &std::path::Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = path.metadata()?.permissions().mode();
    std::fs::set_permissions(path, PermissionsExt::from_mode(mode | ((mode & 0o444) >> 2)))
}

/// The game that this program carries, with the places of its clauses. `None` for fastloop itself.
pub fn carried() -> Option<Result<(Program, Vec<String>), Problem>> {
    let mut file = std::env::current_exe().and_then(File::open).ok()?;
    let end = file.seek(SeekFrom::End(-(TRAILER_BYTES as i64))).ok()?;
    let mut trailer = [0; TRAILER_BYTES as usize];
    file.read_exact(&mut trailer).ok()?;
    let length = u64::from_le_bytes(trailer.strip_suffix(MARK)?.try_into().ok()?);
    let game = end.checked_sub(length).and_then(|start| shipped::decode(&unpack(file, start).ok()?));
    Some(game.ok_or_else(|| {
        Problem::new(
            DiagnosticCode::UnreadableFile,
            "the game in this program is damaged",
            "Download or export it again.",
        )
    }))
}

fn unpack(mut file: File, start: u64) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(start))?;
    let mut game = Vec::new();
    flate2::read::GzDecoder::new(file).read_to_end(&mut game)?;
    Ok(game)
}
