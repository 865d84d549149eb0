//! What the program carries to get people started: its manual, and its games as titled pictures.

mod gallery;
mod library;
mod manual;
mod markdown;

pub use gallery::Gallery;
pub use library::{FIRST_GAME, library_of};
pub use manual::Manual;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use fastloop_host::Files;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The pictures of the library's pages, each decoded when it first shows.
#[derive(Default)]
struct Illustrations(HashMap<PathBuf, Option<TextureHandle>>);

impl Illustrations {
    fn get(&mut self, context: &Context, files: &dyn Files, path: &Path) -> Option<&TextureHandle> {
        let load = || {
            let image = image::load_from_memory(&files.read(path, u64::MAX).ok()?).ok()?.into_rgba8();
            let image = ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image);
            let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
            Some(context.load_texture(path.display().to_string(), image, options))
        };
        self.0.entry(path.to_owned()).or_insert_with(load).as_ref()
    }
}
