//! An export as a download. The player is fetched only then, so that the editor starts sooner.

use crate::page;
use eframe::web_sys::js_sys::Uint8Array;
use fastloop_archive::zip;
use fastloop_editor::{Form, Parcel};
use fastloop_session::Problem;
use std::path::{Path, PathBuf};
use wasm_bindgen::JsCast;

pub fn export(Parcel { form, game }: &Parcel, _: &Path) -> Result<PathBuf, Problem> {
    let is_zip = *form == Form::Zip;
    let name = format!("{}{}", game.file_stem(), if is_zip { "-web.zip" } else { ".html" });
    let (game, path) = (game.clone(), PathBuf::from(&name));
    wasm_bindgen_futures::spawn_local(async move {
        let Ok(player) = page::fetch_player().await.dyn_into::<Uint8Array>() else { return };
        let text = fastloop_player::page::write(game.program(), &game.places(), &player.to_vec()).into_bytes();
        page::download(&name, &if is_zip { zip::pack(&[("index.html".into(), text)]) } else { text });
    });
    Ok(path)
}
