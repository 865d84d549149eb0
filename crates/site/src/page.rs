//! What `web/page.js` does for the editor.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// In milliseconds.
    pub fn now() -> f64;

    /// With no contents, the file is gone.
    pub fn keep(path: &str, contents: Option<Vec<u8>>);

    /// Gives the path that the user's file now has, or nothing if they chose none.
    #[wasm_bindgen(js_name = chooseFile)]
    pub async fn choose_file(accepted: &str) -> JsValue;

    pub fn download(name: &str, contents: &[u8]);

    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(fragment: &str, about: &str);

    /// Gives the bytes, or nothing once the user has been told why not.
    #[wasm_bindgen(js_name = fetchPlayer)]
    pub async fn fetch_player() -> JsValue;

    /// Gives the text, or nothing once the user has been told why not.
    #[wasm_bindgen(js_name = readClipboard)]
    pub async fn read_clipboard() -> JsValue;

    /// Called when either changes. `game` is the path of its sheet.
    #[wasm_bindgen(js_name = noteGame)]
    pub fn note_game(game: &str, title: &str);
}

pub struct Page;

impl fastloop_editor::Page for Page {
    fn download(&self, name: &str, contents: &[u8]) {
        download(name, contents);
    }

    fn show_link(&self, fragment: &str, about: &str) {
        show_link(fragment, about);
    }
}
