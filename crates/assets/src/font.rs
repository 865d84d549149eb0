//! TrueType and OpenType files, and the two that are built in.

use crate::cache::Fingerprint;
use crate::loader::Asset;
use crate::pixels::Room;
use crate::refusal::Flaw;
use crate::{Loader, Refusal};
use fastloop_program::limits::FONT_BYTES;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub static SANS: LazyLock<Arc<[u8]>> = LazyLock::new(|| include_bytes!("../fonts/Roboto-Medium.ttf")[..].into());
pub static SANS_BOLD: LazyLock<Arc<[u8]>> = LazyLock::new(|| include_bytes!("../fonts/Roboto-Black.ttf")[..].into());

/// A font whose letters can be found and drawn. Of a collection, the first counts.
pub struct FontFile {
    pub bytes: Arc<[u8]>,
}

impl Loader<'_> {
    pub fn font(&mut self, path: &Path) -> Result<Arc<FontFile>, Refusal> {
        self.load(path)
    }
}

impl Asset for FontFile {
    const FILE_BYTES: u64 = FONT_BYTES;
    const VERB: &str = "used as a font";

    fn decode(bytes: Vec<u8>, _: Fingerprint, _: Room) -> Result<FontFile, Flaw> {
        check(&bytes)?;
        Ok(FontFile { bytes: bytes.into() })
    }

    fn bytes(&self, file_length: usize) -> usize {
        file_length
    }
}

fn check(bytes: &[u8]) -> Result<(), Flaw> {
    let another = "Choose a .ttf or .otf file.";
    if bytes.starts_with(b"wOF") {
        return Err(Flaw::unusable("it is a WOFF file, packed for the web", "Download the font as TTF or OTF."));
    }
    if bytes.starts_with(b"PK") {
        return Err(Flaw::unusable("it is a ZIP file", "Unpack it, and choose a .ttf or .otf file from inside."));
    }
    let Ok(font) = FontRef::from_index(bytes, 0) else {
        return Err(Flaw::unusable("it is not a TrueType or OpenType font", another));
    };
    let is_whole = font.table_directory().table_records().iter().all(|table| font.table_data(table.tag()).is_some());
    if !is_whole || !font.head().is_ok_and(|head| head.units_per_em() > 0) {
        return Err(Flaw::unusable("the file is cut short or damaged", "Copy or download it again."));
    }
    if font.outline_glyphs().format().is_none() {
        return Err(Flaw::unusable("its letters are pictures, not outlines", another));
    }
    if !font.charmap().has_map() {
        return Err(Flaw::unusable("it does not say which letters it has", another));
    }
    Ok(())
}
