//! A game in the part of an address after `#`, which a browser sends to no server.
//!
//! It reads `frame=120&step=7&game=DATA`, where the first two may be left out. `DATA` is a zip file whose files are
//! stored plainly, deflated as a whole, in the base64 of URLs. So small files share what they have in common.

use crate::{File, Limits, Refusal, zip};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use std::io::Read;

/// In characters. Safari opens no address of more than about 80,000.
pub const LONGEST: usize = 64_000;
/// `bytes` counts the zip file's own lists too.
pub const LIMITS: Limits = Limits { files: 500, bytes: 4 << 20 };

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub files: Vec<File>,
    pub frame: Option<u64>,
    pub step: Option<u64>,
}

impl Link {
    /// It refuses what [`Link::read`] would.
    pub fn write(&self) -> Result<String, Refusal> {
        if self.files.iter().map(|(_, contents)| contents.len() as u64).sum::<u64>() > LIMITS.bytes {
            return Err(Refusal::TooLarge(LIMITS.bytes));
        }
        let archive = zip::pack_by(::zip::CompressionMethod::Stored, &self.files);
        let mut deflated = Vec::new();
        DeflateEncoder::new(&*archive, Compression::best()).read_to_end(&mut deflated).expect("memory can be read");
        let field = |name, number: Option<u64>| number.map(|number| format!("{name}={number}&")).unwrap_or_default();
        let (frame, step) = (field("frame", self.frame), field("step", self.step));
        let text = format!("{frame}{step}game={}", BASE64_URL_SAFE_NO_PAD.encode(deflated));
        Link::read(&text).map(|_| text)
    }

    /// Fields that it does not know are passed over, as forums add their own.
    pub fn read(text: &str) -> Result<Link, Refusal> {
        if text.len() > LONGEST {
            return Err(Refusal::LongLink);
        }
        let field = |name: &str| text.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let number = |name| field(name).map(str::parse).transpose().map_err(|_| Refusal::BrokenLink);
        // The end of a sentence often gets into a link.
        let data = field("game").ok_or(Refusal::BrokenLink)?.trim_end_matches(['.', ',', ')']);
        let deflated = BASE64_URL_SAFE_NO_PAD.decode(data).map_err(|_| Refusal::BrokenLink)?;
        let mut archive = Vec::new();
        let mut inflated = DeflateDecoder::new(&*deflated).take(LIMITS.bytes + 1);
        if inflated.read_to_end(&mut archive).map_err(|_| Refusal::BrokenLink)? as u64 > LIMITS.bytes {
            return Err(Refusal::TooLarge(LIMITS.bytes));
        }
        let files = match zip::unpack(&archive, LIMITS) {
            Err(Refusal::Damaged | Refusal::Unsupported) => return Err(Refusal::BrokenLink),
            outcome => outcome?,
        };
        Ok(Link { files, frame: number("frame")?, step: number("step")? })
    }
}
