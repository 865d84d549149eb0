//! Handing a map's files to the `tiled` crate, once they are known to be within the limits.
//!
//! The crate believes the sizes that a file states, and unpacks layers with no bound.

use crate::assets;
use base64::Engine;
use fastloop_host::Files;
use fastloop_syntax::{Diagnostic, DiagnosticCode, MAX_NESTING, Span};
use indexmap::IndexMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use xml::attribute::OwnedAttribute;
use xml::reader::XmlEvent;

const FILE_BYTES: u64 = 64 << 20;
const MOST_CELLS: u64 = 16_000_000;
const MOST_TILES: u64 = 1_000_000;
/// The crate reads a file again only under another spelling, or in a cycle of templates.
const MOST_READS: u32 = 8;

struct Reader<'a> {
    files: &'a dyn Files,
    assets: &'a mut Vec<PathBuf>,
    span: Span,
    reads: IndexMap<PathBuf, u32>,
    cells: u64,
    tiles: u64,
    unused: Vec<String>,
    failure: Option<Diagnostic>,
}

/// Also gives the settings that the map has, but that the crate does not read.
pub(super) fn load(
    path: &Path,
    span: Span,
    files: &dyn Files,
    assets: &mut Vec<PathBuf>,
) -> Result<(tiled::Map, Vec<String>), Diagnostic> {
    let reader =
        Reader { files, assets, span, reads: IndexMap::new(), cells: 0, tiles: 0, unused: Vec::new(), failure: None };
    let mut loader = tiled::Loader::with_reader(reader);
    let outcome = assets::without_panicking(|| loader.load_tmx_map(path));
    let (_, reader) = loader.into_inner();
    match (outcome, reader.failure) {
        (_, Some(failure)) => Err(failure),
        (Some(Ok(map)), _) => Ok((map, reader.unused)),
        (Some(Err(error)), _) => Err(unreadable(path, span, &error.to_string())),
        (None, _) => Err(unreadable(path, span, "it is damaged")),
    }
}

fn unreadable(path: &Path, span: Span, reason: &str) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::InvalidMap, span, format!("{} cannot be read: {reason}", path.display())).help(
        "Save the map from Tiled as a .tmx file and its tilesets as .tsx, with the tile layer format CSV or Base64.",
    )
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let checked = assets::read(path, FILE_BYTES, self.span, self.files, self.assets).and_then(|bytes| {
            self.check(path, &bytes).map_err(|reason| unreadable(path, self.span, &reason)).map(|()| bytes)
        });
        checked.map(Cursor::new).map_err(|failure| {
            self.failure = Some(failure);
            io::ErrorKind::InvalidData.into()
        })
    }
}

fn attribute<'a>(attributes: &'a [OwnedAttribute], name: &str) -> &'a str {
    attributes.iter().find(|each| each.name.local_name == name).map_or("", |each| &each.value)
}

impl Reader<'_> {
    fn check(&mut self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        let reads = self.reads.entry(self.files.identity(path)).or_default();
        *reads += 1;
        if *reads > MOST_READS {
            return Err("it leads back to itself".into());
        } else if bytes.trim_ascii_start().starts_with(b"{") {
            return Err("it is in Tiled's JSON format".into());
        }
        let (mut depth, mut is_infinite, mut layer, mut format) = (0, false, String::new(), Vec::new());
        // How many tiles the next text must hold.
        let mut awaited = None;
        for event in xml::EventReader::new(bytes) {
            match event.map_err(|error| format!("its XML is damaged at {error}"))? {
                XmlEvent::StartElement { name, attributes, .. } => {
                    depth += 1;
                    if depth > MAX_NESTING {
                        return Err("its parts are nested past the limit of 100".into());
                    }
                    self.note_unused(&attributes);
                    let number = |name| attribute(&attributes, name).parse::<u32>().map_or(0, u64::from);
                    match name.local_name.as_str() {
                        "map" => is_infinite = number("infinite") == 1,
                        "tileset" => self.tiles += number("tilecount"),
                        "layer" => {
                            layer = attribute(&attributes, "name").to_owned();
                            awaited = (!is_infinite).then(|| number("width") * number("height"));
                        }
                        "chunk" => awaited = Some(number("width") * number("height")),
                        "data" => format = attributes.clone(),
                        _ => {}
                    }
                    if matches!(name.local_name.as_str(), "data" | "chunk") {
                        self.cells = self.cells.saturating_add(awaited.unwrap_or(0));
                    }
                    if self.cells > MOST_CELLS {
                        return Err("its layers are past the limit of 16 million cells".into());
                    } else if self.tiles > MOST_TILES {
                        return Err("its tilesets are past the limit of 1 million tiles".into());
                    }
                }
                XmlEvent::Characters(text) if !format.is_empty() => {
                    let wanted = awaited.take().unwrap_or(0);
                    if count_tiles(&text, &format, wanted).is_none_or(|count| count != wanted) {
                        return Err(format!("the layer \"{layer}\" is damaged: it should hold {wanted} cells"));
                    }
                }
                XmlEvent::EndElement { name } => {
                    depth -= 1;
                    if name.local_name == "data" {
                        format.clear();
                        if awaited.take().is_some_and(|wanted| wanted > 0) {
                            return Err(format!("the layer \"{layer}\" is empty, or in Tiled's old XML format"));
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn note_unused(&mut self, attributes: &[OwnedAttribute]) {
        let usual: [(&str, &[&str]); 6] = [
            ("objectalignment", &["unspecified", "bottomleft"]),
            ("tilerendersize", &["tile"]),
            ("renderorder", &["right-down"]),
            ("parallaxoriginx", &["0"]),
            ("parallaxoriginy", &["0"]),
            ("mode", &["normal"]),
        ];
        for (name, understood) in usual {
            let value = attribute(attributes, name);
            if !value.is_empty() && !understood.contains(&value) {
                self.unused.push(format!("the setting {name}=\"{value}\""));
            }
        }
    }
}

/// Stops unpacking soon after `wanted`. `None` if the text is damaged.
fn count_tiles(text: &str, format: &[OwnedAttribute], wanted: u64) -> Option<u64> {
    if attribute(format, "encoding") == "csv" {
        return Some(text.split(',').count() as u64);
    }
    let packed = base64::engine::general_purpose::STANDARD.decode(text.trim()).ok()?;
    let unpacked: Box<dyn Read> = match attribute(format, "compression") {
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..]).ok()?),
        _ => Box::new(&packed[..]),
    };
    Some(io::copy(&mut unpacked.take(4 * wanted + 4), &mut io::sink()).ok()? / 4)
}
