//! Zip files.

use crate::{File, Limits, Refusal, names};
use std::io::{Cursor, Read, Write};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

pub const LIMITS: Limits = Limits { files: 10_000, bytes: 256 << 20 };

/// The same files always give the same bytes. Their names must differ.
pub fn pack(files: &[File]) -> Vec<u8> {
    pack_by(CompressionMethod::Deflated, files)
}

pub(crate) fn pack_by(method: CompressionMethod, files: &[File]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(method).last_modified_time(DateTime::DEFAULT);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(name, options).expect("the names differ");
        writer.write_all(contents).expect("writing to memory cannot fail");
    }
    writer.finish().expect("writing to memory cannot fail").into_inner()
}

/// All its files, or none.
pub fn unpack(bytes: &[u8], limits: Limits) -> Result<Vec<File>, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(refusal)?;
    let mut files = Vec::new();
    let mut room = limits.bytes;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(refusal)?;
        let Some(name) = names::tidy(&entry.name().map_err(refusal)?)? else { continue };
        if entry.is_symlink() {
            return Err(names::refuse(&name));
        }
        if files.len() == limits.files {
            return Err(Refusal::TooManyFiles(limits.files));
        }
        let size = entry.size();
        room = room.checked_sub(size).ok_or(Refusal::TooLarge(limits.bytes))?;
        // The size that it states may be a lie.
        let mut contents = Vec::new();
        if entry.take(size + 1).read_to_end(&mut contents).ok() != Some(size as usize) {
            return Err(Refusal::Damaged);
        }
        files.push((name, contents));
    }
    names::check_distinct(&files)?;
    Ok(files)
}

fn refusal(error: ZipError) -> Refusal {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::InvalidPassword | ZipError::CompressionMethodNotSupported(_) => {
            Refusal::Unsupported
        }
        _ => Refusal::Damaged,
    }
}
